"""What one step of training does, by the textbook's rule."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.kit.question import Template
from logreg_app.lessons.descent import questions
from logreg_app.lessons.descent.plan import Plan, login_plan
from logreg_app.lessons.descent.pulls import Pulls
from logreg_app.lessons.descent.speed import Speed
from logreg_app.lessons.descent.terrain import Terrain
from logreg_app.lessons.descent.words import words
from logreg_app.lessons.descent.worksheet import (
    gradient_table,
    latest_step,
    update_lines,
    weight_text,
)
from logreg_app.training.pacer import Pacer
from logreg_app.training.run_link import RunLink
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.training import LossCurve, Scores, progress, training_buttons
from logreg_app.views.weight_sliders import WeightSliders

_VIEWS = {"Map": "map", "Landscape": "landscape", "Speed": "speed"}


class Descent(kit.Lesson):
    sample: Any = param.Selector(objects={"All 200": "all", "Five": "five"}, label="Logins")
    view: Any = param.Selector(objects=_VIEWS, label="Picture")

    def __init__(self, plan: Plan | None = None) -> None:
        super().__init__()
        self.plan = plan = plan or login_plan()
        self.run = run = plan.run(plan.rates[False])
        run.param.rate.softbounds = questions.SLIDER_RATES  # a table's own come with `draw`
        self.pacer: Pacer = Pacer(run)
        pacer = self.pacer
        self.link, self.weights = RunLink(run), WeightSliders(run, self.snapshot, plan.everything)
        self.weights.fewest_places = 3  # as in the update lines
        self.pulls, self.terrain = Pulls(plan), Terrain(run, self.weights, plan)
        self.speed = Speed(run, plan)
        self.scores, self.curve = Scores(pacer), LossCurve(run, pacer)

    @param.depends("sample", watch=True)
    def _take_sample(self) -> None:
        scenario = self.plan.five if self.sample == "five" else self.plan.everything
        self.pulls.scenario = self.weights.scenario = scenario
        self.run.use_data(scenario.data, self.run.now.model)

    def _standardizing(self) -> kit.Parameter:
        """What the checkbox sets."""
        return self.run.param.standardize

    def settings(self) -> list[kit.Parameter]:
        run, weights = self.run.param, kit.declared(self.weights)
        training = run.rate, run.standardize, *weights, self.link.param.run
        return [self.param.sample, *training, self.param.view, self.pulls.param.pick]

    def scenes(self) -> list[kit.Scene]:
        self._table = kit.Slot("worksheet", "div.worksheet")
        self._update = kit.Slot("update", "div.worked.update")
        self._status = kit.Slot("status", "p.status")
        self._charts = self.pulls.chart, self.terrain.chart, self.speed.chart
        choices = (kit.choice(self.param[name], titled=False) for name in ("view", "sample"))
        notes = tag("div.workings", self._update, self.pulls.caption)
        picture = [tag("div.row.choices", *choices), *self._charts, self._table, notes]
        rate = kit.slider(self.run.param.rate, label="learning rate", log=True, text=formats.exact)
        restore = tag("button", "Restore all defaults", type="button", name="restore")
        panel = [
            tag("div.sliders", self.weights.sliders, rate),
            training_buttons(self.pacer),
            self.scores.readouts,
            self._status,
            self.curve.chart,
            self.curve.scrubber,
            kit.more_options(kit.control(self._standardizing()), kit.row(restore)),
        ]
        lede = "Press Step, and check its arithmetic."
        return [kit.Scene("One step downhill", lede, picture, panel)]

    def numbers(self) -> dict[str, str]:
        return words(self.plan)

    def questions(self) -> Mapping[str, Template]:
        return questions.templates(self.run, self.plan.everything.data)

    def snapshot(self) -> Snapshot:
        return self.run.snapshot(self.pacer.lag)

    def draw(self) -> None:
        run, snapshot, running = self.run, self.snapshot(), self.pacer.running
        scenario, step = self.pulls.scenario, latest_step(run, self.plan.powers)
        shown = self.screen.in_step or {self.view, *["worksheet"] * (self.sample == "five")}
        for piece in (*self._charts, self._table):
            piece.show_if(piece.name in shown)
        self.pulls.caption.show_if(self.pulls.pick or "pull" in shown or shown == {"map"})

        if "map" in shown:
            self.pulls.draw(snapshot, None if running else run.previous())
        if "landscape" in shown:
            self.terrain.draw(snapshot, running)
        if "speed" in shown:
            self.speed.draw()
        if "worksheet" in shown:
            rows = self.plan.rows if self.sample == "all" else np.arange(len(self.plan.rows))
            self._table.show(gradient_table(step, scenario, rows.tolist()))
        self._update.show(update_lines(step))
        self.weights.draw()
        self.curve.draw(snapshot, None if run.separated else run.goal.loss)
        scores, pull = self.scores.draw(snapshot), self.pulls.explain(snapshot)
        self._status.show(status := self._standing(snapshot))
        *w, b = map(weight_text, snapshot.model.flat.tolist(), self.plan.powers)
        weights = ", ".join(f"w{index} is {text}" for index, text in enumerate(w, 1))
        self.announce(f"{pull} {weights} and b is {b}. {scores} {status}".strip())

    def _standing(self, snapshot: Snapshot) -> str:
        run, before = self.run, self.run.previous()
        if run.finished or run.separated or self.pacer.running:
            split = f"No weights are best here.{self.screen.advice('Press Step.', 'step')}"
            return progress(run, self.pacer, self.screen) or split * run.separated
        best = f"The lowest possible log loss is {formats.number(run.goal.loss, 3)}."
        if before is None:
            return f"{best}{self.screen.advice('Press Step.', 'step')}"
        was, now = Snapshot(run.data, before).loss, snapshot.loss
        places = next((n for n in (3, 4, 5, 6) if np.round(was, n) != np.round(now, n)), 0)
        if not places:
            return f"That step barely changed the loss. {best}"
        change = f"the loss from {formats.number(was, places)} to {formats.number(now, places)}."
        if now > was:
            return f"That step overshot, and raised {change}"
        return f"That step lowered {change} {best}"
