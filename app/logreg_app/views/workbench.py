"""The lab itself, for any data: the picture, the sliders, training and the readouts."""

from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.kit.gesture import ARROWS, neighbor, touched
from logreg_app.parameters import LARGEST_NUMBER
from logreg_app.plurals import counted
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.own_gradient import OwnGradient
from logreg_app.training.pacer import Pacer
from logreg_app.training.run import Run
from logreg_app.training.run_link import RunLink
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.arithmetic import worked_example
from logreg_app.views.line_handles import KEYS, LineHandles
from logreg_app.views.map import Map
from logreg_app.views.one_feature import OneFeature
from logreg_app.views.options import penalty_words
from logreg_app.views.training import (
    LossCurve,
    Scores,
    progress,
    training_buttons,
    way_to_exact_fit,
)
from logreg_app.views.weight_sliders import WeightSliders
from logreg_core.classifier import Model


def _axis(axis: int, label: str) -> Any:
    return kit.derived(
        param.Selector,
        lambda self: self.scenario.data.features[self.scenario.axes[axis]],
        lambda self, feature: self.look_along(axis, feature),
        numbered=True,
        label=label,
    )


class Workbench(param.Parameterized):
    """A lesson arranges its parts in a scene, or takes `picture` and `panel` as they are."""

    threshold = param.Number(0.5, bounds=(0, 1), step=0.01, label="threshold")
    best = param.Boolean(False, label="Show the best fit")
    across, up = _axis(0, "Slice across"), _axis(1, "and up")

    def __init__(self, scenario: Scenario, run: Run, *, any_shape: bool = False) -> None:
        """With `any_shape` it is ready for one feature, or for more than two."""
        super().__init__()
        self.run, self.pacer, self.link = run, Pacer(run), RunLink(run)
        self.weights = WeightSliders(run, self.snapshot, scenario)
        self.show(scenario)

        noun = scenario.noun
        self.line = LineHandles(self._move_line)
        self.map = Map(
            f"{noun.capitalize()}s",
            9 if any_shape else 11,
            numbered_axes=True,
            more_layers=self.line.add_to,
        )
        self.editing = False  # while it is, a drag moves a point and not the line
        self.model_shown = True
        self._keys = f"Arrow keys pick a {noun}."
        self.map.chart.on_gesture(self._respond, self._keys)
        self._single = OneFeature() if any_shape else None
        self._slicing = kit.Slot(
            "slicing", "div.row.pair", kit.menu(self.param.across), kit.menu(self.param.up)
        )
        self.example = kit.Slot("example", "p.example")
        others = [self._single.chart, self._slicing] if self._single else []
        self.picture = [self.map.chart, *others, self.example]

        self.scores, self.curve = Scores(self.pacer), LossCurve(run, self.pacer)
        self.status = kit.Slot("status", "p.status")
        self.rate_slider = kit.slider(run.param.rate, log=True)

    def panel(self) -> list[object]:
        """The usual arrangement, to go above More options."""
        buttons = training_buttons(self.pacer, kit.control(self.param.best))
        weights, curve = self.weights, self.curve
        top = weights.equation, weights.sliders, buttons, self.scores.readouts
        return [*top, self.status, curve.chart, curve.scrubber]

    def show(self, scenario: Scenario) -> None:
        """The run must be on the same data."""
        self.scenario = self.weights.scenario = scenario
        self.picked: int | None = None  # a row of the data
        self._picked_before: int | None = None
        self.param.across.objects = self.param.up.objects = list(scenario.data.features)

    def look_along(self, axis: int, feature: str) -> None:
        axes, chosen = list(self.scenario.axes), self.scenario.data.features.index(feature)
        if chosen == axes[1 - axis]:
            axes[1 - axis] = axes[axis]
        axes[axis] = chosen
        self.show(self.scenario.along(*axes))

    def moves_line(self, gesture: kit.Gesture) -> bool:
        """Offers it to the line. If the line does not take it, it is meant for a point."""
        if gesture.kind == "press":
            self._picked_before = self.picked
        taken = self.line.respond(gesture, self.map.spots.points)
        if gesture.kind == "press" and self.line.is_held:
            self.pacer.pause()
        elif gesture.kind == "drag" and taken:  # so its press was not a pick after all
            self.picked = self._picked_before
        return taken

    def _move_line(self, in_view: Model) -> None:
        """A slice's other weights stay as they are."""
        model, axes = self.run.now.model, list(self.scenario.axes)
        w = model.w.copy()
        w[axes] = in_view.w
        moved = Model(w, float(in_view.b - self.map.sliced(Model(w, 0.0)).b))
        if np.abs(moved.flat).max() <= LARGEST_NUMBER:
            self.run.restart(moved)

    def _respond(self, gesture: kit.Gesture) -> None:
        if self.moves_line(gesture) or gesture.kind == "drag":
            return
        spots, rows = self.map.spots, self.map.spots.first_rows.tolist()
        if gesture.kind in ARROWS:
            before = rows.index(self.picked) if self.picked in rows else None
            spot: int | None = neighbor(spots.points, before, gesture.kind)
        else:
            spot = touched(spots.points, gesture) if gesture.by_pointer else None
        self.picked = None if spot is None else rows[spot]

    def snapshot(self) -> Snapshot:
        return self.run.snapshot(self.pacer.lag)

    @property
    def best_loss(self) -> float:
        goal = self.run.goal
        return 0.0 if self.run.separated and goal.solution.complete else goal.loss

    def draw(self) -> str:
        """Returns what a screen reader should say."""
        run, snapshot = self.run, self.snapshot().at(self.threshold)
        features = len(run.data.features)
        if self._single:
            self.map.chart.show_if(features > 1)
            self._single.chart.show_if(features == 1)
            self._slicing.show_if(features > 2)
        if self._single and features == 1:
            if self.model_shown:
                self._single.draw(self.scenario, snapshot)
                self._single.mark(snapshot, self.picked)
            else:
                self._single.draw_points(self.scenario)
            self.line.put_away()
            drawn, missing_line = len(self._single.spots.rows), ""
        else:
            self._draw_map(snapshot)
            drawn, missing_line = len(self.map.spots.rows), self.map.missing_line(snapshot)
        self.weights.draw()
        self.curve.draw(snapshot, self.best_loss if self.best or not run.opening else None)
        scores, status = self.scores.draw(snapshot), self._status(snapshot, missing_line)
        self.status.show(status)
        if self.picked is None or not self.model_shown:
            self.example.show(self._caption(drawn))
            return f"{scores} {status}"
        example = worked_example(snapshot, self.picked)
        self.example.show(example)
        return f"{example.striptags()} {status}"

    def _draw_map(self, snapshot: Snapshot) -> None:
        run, chart = self.run, self.map.chart
        self.map.use(self.scenario)
        if snapshot.model.binary and self.model_shown and self.weights.free and not self.editing:
            self.line.draw(self.map.sliced(snapshot.model), self.map.box, snapshot.threshold)
        else:
            self.line.put_away()
        chart.allow_drags(self.editing, f"{self._keys} {KEYS * self.line.is_shown}")
        if not self.model_shown:
            self.map.draw_points(self.scenario)
            return
        self.map.draw(self.scenario, snapshot, self.picked, self.line.places)
        self.map.draw_line("ghost", run.start if run.steps else None, self._start_name)
        if self.best:
            label = "a perfect split" if run.separated else "best fit"
            self.map.draw_line("guide", run.goal.solution.model, label)

    def _caption(self, drawn: int) -> str:
        data, sentences = self.scenario.data, [self.scenario.caption]
        if not self.model_shown:
            return "The data alone, before any model."
        if self.line.is_shown:
            sentences.append("Drag the line to slide it, or a round handle to turn it.")
        if drawn < len(data.y):
            sentences.append(
                f"A sample of {drawn:,} is drawn; all {len(data.y):,} rows are fitted and scored."
            )
        if len(data.features) > 2:
            others = counted(len(data.features) - 2, "other feature")
            sentences.append(
                f"The shading is a slice, with {others} held at the average. "
                "Rings use every feature."
            )
        return " ".join(filter(None, sentences))

    def _status(self, snapshot: Snapshot, missing_line: str) -> str:
        run, own, screen = self.run, self.run.gradient, self.status.placed()
        if run.shows_exact_fit and run.separated:
            who = "These classes" if run.goal.solution.complete else "Some rows"
            advice = screen.advice("Choose a penalty.", "penalty")
            return f"{who} can be split exactly, so no weights are best.{advice}"
        if run.shows_exact_fit:
            return (
                f"The exact fit, with {penalty_words(run.penalty)}.{way_to_exact_fit(run, screen)}"
            )
        if isinstance(own, OwnGradient) and own.problem and (run.halted or run.steps):
            return own.problem
        sentences = progress(run, self.pacer, screen), missing_line, self._standing(snapshot)
        if said := " ".join(filter(None, sentences)):
            return said
        if not run.opening:
            gap = formats.gap(snapshot.loss, self.best_loss)
            return f"Log loss differs from the exact fit’s by {gap}."
        advice = screen.advice("Drag a slider, or press Train.", "w1", "train") * run.start.binary
        advice = advice or screen.advice("Press Train.", "train")
        return f"{counted(snapshot.mistakes, 'mistake')}.{advice}"

    def _standing(self, snapshot: Snapshot) -> str:
        run = self.run
        if self.best and not run.optimal:
            floor = "Loss can approach" if run.separated else "The best log loss is"
            gap = formats.gap(snapshot.loss, self.best_loss)
            return f"{floor} {formats.number(self.best_loss, 3)}; you are {gap} above it."
        if isinstance(run.gradient, OwnGradient):
            return (
                "Your gradient agrees with the true one."
                if run.steps
                else "Step and Train use your gradient."
            )
        if not (run.opening and run.steps):
            return ""
        first, now = (formats.number(at.loss, 3) for at in (run.history.checkpoints[0], snapshot))
        return f"{self._start_name.capitalize()}: {first}. Trained: {now}."

    @property
    def _start_name(self) -> str:
        if self.run.from_training:
            return "earlier line"
        return "your line" if self.run.start.binary and len(self.run.start.w) > 1 else "at first"
