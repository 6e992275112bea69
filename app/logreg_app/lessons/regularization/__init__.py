"""A penalty on large weights, and what it buys on data that the model has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.regularization import questions
from logreg_app.lessons.regularization.fits import POWERS, halves, path_of
from logreg_app.scenarios.logins import LARGEST_SEED
from logreg_app.training.pacer import Pacer
from logreg_app.training.penalties import PenaltyChoice
from logreg_app.training.run import Run
from logreg_app.training.run_link import RunLink
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.bars import weight_columns
from logreg_app.views.map import Map
from logreg_app.views.options import penalty_controls
from logreg_app.views.training import (
    LossCurve,
    StepCount,
    progress,
    training_buttons,
    way_to_exact_fit,
)
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.penalty import Penalty
from logreg_core.solver import solve


def _chart_by_C(name: str, title: str, axis: str, *keys: object) -> kit.Chart:
    chart = kit.Chart(name, title, kit.Box(-3, 3, 0, 1), ("C", axis), legend=join(keys), small=True)
    chart.ticks("x", {power: formats.plain(10.0**power) for power in (-3, -1, 1, 3)})
    return chart


def _table_by_C(headers: Sequence[str], rows: Floats) -> object:
    pairs = zip(POWERS, rows, strict=True)
    return table(
        ["C", *headers], ([f"{10**at:.3g}", *map(formats.number, row)] for at, row in pairs)
    )


class Regularization(kit.Lesson):
    data: Any = param.Selector(objects={"Small and noisy": "noisy", "Separable": "separable"})
    seed = param.Integer(0, bounds=(0, LARGEST_SEED))

    def __init__(self) -> None:
        super().__init__()
        self.choice = PenaltyChoice()
        self.run = Run(
            halves(self.data, self.seed)[0].data, None, rate=2, penalty=self.choice.chosen
        )
        self.pacer: Pacer = Pacer(self.run)
        self.choice.param.watch(
            lambda *_: self.run.use_penalty(self.choice.chosen, self.pacer.running),
            ["penalty", "C"],
        )
        # Worked out now, once for each process, so that choosing one repaints at once.
        for kind, penalty in product(self.param.data.objects, ("l2", "l1", None)):
            path_of(kind, 0, penalty)

    @param.depends("data", "seed", watch=True)
    def _change_data(self) -> None:
        self.run.use_data(halves(self.data, self.seed)[0].data)

    def settings(self) -> list[kit.Parameter]:
        return [
            *kit.declared(self, self.choice),
            self.run.param.rate,
            *kit.declared(RunLink(self.run)),
        ]

    def scenes(self) -> list[kit.Scene]:
        self.slice = kit.Slot("slice", "span.aside.of-model")
        self.map = Map("Training logins", aside=self.slice)
        self.noise_key = kit.Slot("noise-key", "span", legend.line_key("edge", "noise"))
        real = legend.line_key("ink", "real weights")
        self.path = _chart_by_C("path", "Weights by C", "weight", real, self.noise_key)
        keys = (
            legend.line_key("ink", "held out"),
            legend.line_key("edge", "training", True),
        )
        self.losses = _chart_by_C("losses", "Loss by C", "log loss", *keys)
        self.cursors = [chart.line(palette.GUIDE, 2, (5, 4)) for chart in (self.path, self.losses)]
        self.useless, self.useful = self.path.line(palette.EDGE, 1.2), self.path.line()
        self.training_line = self.losses.line(palette.EDGE, 2.5, (6, 3))
        self.held_out_line = self.losses.line()
        self.bars, self.status = kit.Slot("weights", "div.columns"), kit.Slot("status", "p.status")
        self.training_loss = kit.Readout("log-loss", "training loss")
        self.held_out_loss = kit.Readout("held-out", "held-out loss")
        self.curve = LossCurve(self.run, self.pacer)
        rate, seed = kit.slider(self.run.param.rate, log=True), kit.box(self.param.seed)
        panel = [
            kit.control(self.param.data),
            penalty_controls(self.choice),
            kit.hideable("weights", "Weights", self.bars),
            kit.readouts(self.training_loss, self.held_out_loss, StepCount(self.pacer)),
            training_buttons(self.pacer),
            self.status,
            kit.more_options(rate, self.curve.chart, self.curve.scrubber, seed),
        ]
        lede = "Smaller C, stronger penalty, smaller weights."
        return [
            kit.Scene(
                "Keeping a model modest", lede, [self.map.chart], panel, [self.path, self.losses]
            )
        ]

    def numbers(self) -> dict[str, str]:
        (scenario, held), free = halves("noisy", 0), path_of("noisy", 0, None)
        train, w, losses = scenario.data, free.weights[0], path_of("noisy", 0, "l2").held_out_loss
        return {
            "train": str(train.cases),
            "held": str(held.cases),
            "useless": str(len(w) - 2),
            "loudest": formats.number(max(w[2:], key=abs)),
            "risk": formats.number(w[1]),
            "free_training": formats.number(free.training_loss[0], 3),
            "free_held_out": formats.number(free.held_out_loss[0], 3),
            "coin": formats.number(Snapshot(held, Model.zeros(len(w), 2)).loss, 3),
            "best_C": formats.plain(10 ** POWERS[losses.argmin()]),
            "best_loss": formats.number(losses.min(), 3),
            "zeros": str(np.count_nonzero(solve(train.X, train.y, Penalty("l1", 0.1)).w == 0)),
        }

    def questions(self) -> Mapping[str, kit.Template]:
        return {
            "charge": questions.charge,
            "both-losses": questions.both_losses,
            "keep": partial(questions.keep_features, self),
        }

    def snapshot(self) -> Snapshot:
        return self.run.snapshot(self.pacer.lag)

    def draw(self) -> None:
        snapshot, (scenario, held) = self.snapshot(), halves(self.data, self.seed)
        w = snapshot.model.w
        self.map.draw(scenario, snapshot)
        self.slice.show("A slice with the noise at 0; rings use all the features." * (len(w) > 2))
        self.noise_key.show_if(len(w) > 2)
        self.bars.show(weight_columns(w, held.features, real=2))
        training, held_out = (
            formats.number(s.loss, 3) for s in (snapshot, replace(snapshot, data=held))
        )
        self.training_loss.show(training)
        self.held_out_loss.show(held_out)
        self._draw_path()
        self.curve.draw(snapshot)
        status = self._status(w)
        self.status.show(status)
        self.announce(f"Training loss {training}, held-out loss {held_out}. {status}")

    def _draw_path(self) -> None:
        penalty = self.choice.chosen
        path = path_of(self.data, self.seed, penalty.kind)
        low, high = min(path.weights.min(), 0), max(path.weights.max(), 0.1)
        self.path.set_axes(
            kit.Box(-3.1, 3.1, low - 0.06 * (high - low), high + 0.06 * (high - low))
        )
        self.losses.set_axes(kit.Box(-3.1, 3.1, 0, 1.06 * max(0.75, path.held_out_loss.max())))
        # A NaN after each weight's line lets one layer draw them all.
        lines = np.vstack([path.weights, np.full(path.weights.shape[1], np.nan)]).T
        for layer, chosen in (self.useful, lines[:2]), (self.useless, lines[2:]):
            layer.show(x=np.tile(np.append(POWERS, np.nan), len(chosen)), y=chosen.ravel())
        self.training_line.show(x=POWERS, y=path.training_loss)
        self.held_out_line.show(x=POWERS, y=path.held_out_loss)
        at = [float(np.log10(penalty.C))] * 2 if penalty.kind else []
        for cursor in self.cursors:
            cursor.show(x=at, y=[-999, 999] if at else [])

        lowest = f"{10 ** POWERS[path.held_out_loss.argmin()]:.2g}"
        unused = "" if penalty.kind else "With no penalty, C changes nothing."
        self.path.describe(
            unused or "Weights grow with C.",
            lambda: _table_by_C(self.run.data.features, path.weights),
        )
        self.losses.describe(
            unused or f"Training loss falls as C grows; held-out loss is lowest near C = {lowest}.",
            lambda: _table_by_C(("training", "held out"), np.column_stack(path[1:])),
        )

    def _status(self, w: Floats) -> str:
        run, screen = self.run, self.screen
        if run.steps or run.halted or (run.optimal and not run.shows_exact_fit):
            return progress(run, self.pacer, screen)
        if run.separated:
            who = "these logins" if run.goal.solution.complete else "some of these logins"
            advice = screen.advice("Press Train to watch them grow.", "train")
            return f"No best weights exist: {who} can be split perfectly, as here.{advice}"
        if not run.shows_exact_fit:
            return "Training starts from these weights."
        zeros = f"{np.count_nonzero(w == 0)} of {len(w)} weights are exactly 0."
        return f"The exact fit: {zeros}{way_to_exact_fit(run, screen)}"
