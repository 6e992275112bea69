"""The map, sliders and training for a table, in its own names and units."""

import math

import numpy as np
from markupsafe import Markup

from logreg_app.lessons.your_data import one_feature
from logreg_app.models.fitted_trainer import FittedTrainer
from logreg_app.models.pointing import ARROWS, Gesture, neighbor, touched
from logreg_app.models.settings import Actions, Setting, Settings, parse_within
from logreg_app.models.snapshot import Snapshot
from logreg_app.models.weights import one_weight
from logreg_app.plurals import counted
from logreg_app.reports import is_zero_or_one
from logreg_app.views import arithmetic, controls, figures, legend, training
from logreg_app.views.frame import Frame
from logreg_app.views.map import MapView, map_chart, map_legend
from logreg_app.views.markup import join, tag
from logreg_app.views.penalty_options import penalty_words
from logreg_app.views.scene import Plot, Scene
from logreg_core.boundary import Box
from logreg_core.split import stratified_split

_MOST_DRAWN = 600
_NOTCHES = 500  # on each half of a slider


def _span(best: float, center: float, spread: float) -> tuple[float, float, float]:
    """A slider's low, high and step: around 0, unless one notch would fling the line away."""
    reach = figures.round_up(max(1.5 * abs(best), 1 / spread))
    if abs(center) * reach / _NOTCHES < 1:
        return -reach, reach, reach / _NOTCHES
    step = figures.round_up(0.1 / abs(center))
    middle = round(best / step) * step
    return middle - _NOTCHES * step, middle + _NOTCHES * step, step


class Lab:
    def __init__(self, trainer: FittedTrainer) -> None:
        self.trainer = trainer
        self.start_over()

    def start_over(self) -> None:
        """Shows the two features that move the score most, preferring measurements to 0/1s."""
        data, w = self.trainer.data, self.trainer.goal.solution.w
        self.rows = np.arange(len(data.y))
        if len(data.y) > _MOST_DRAWN:
            self.rows = stratified_split(data.y, _MOST_DRAWN / len(data.y))[1]
        influence = np.abs(w).reshape(len(w), -1).max(axis=1) * self.trainer.scaling.spread
        measured = ~is_zero_or_one(data.X[self.rows])
        first, *others = np.lexsort((influence, measured))[::-1].tolist()
        columns = [name.partition("=")[0] for name in data.features]
        second = min(others, key=lambda j: columns[j] == columns[first], default=first)
        self._look_along(min(first, second), max(first, second))

    def _look_along(self, across: int, up: int) -> None:
        data = self.trainer.data
        self.axes = across, up
        self.picked: int | None = None  # a place among the rows that are drawn
        shown = data.X[self.rows][:, self.axes]
        low, high = shown.min(axis=0), shown.max(axis=0)
        room = np.where(is_zero_or_one(shown), 0.3, 0.05)  # 0/1s need it for counts
        margin = room * np.where(high > low, high - low, self.trainer.scaling.spread[[across, up]])
        margin = np.maximum(margin, 1e-12 * np.abs(high))  # or rounding would swallow it
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        box = Box(left, right, bottom, top)
        self.map = MapView(data, box, self.axes, self.trainer.scaling.center, self.rows)

    def _set_axis(self, axis: int, text: str) -> None:
        chosen = int(parse_within(text, 1, len(self.trainer.data.features), whole=True)) - 1
        other = self.axes[axis] if chosen == self.axes[1 - axis] else self.axes[1 - axis]
        self._look_along(*((other, chosen) if axis else (chosen, other)))

    def settings(self) -> Settings:
        return {
            "across": Setting(
                lambda: str(self.axes[0] + 1), lambda text: self._set_axis(0, text), follows=True
            ),
            "up": Setting(
                lambda: str(self.axes[1] + 1), lambda text: self._set_axis(1, text), follows=True
            ),
            "w1": one_weight(self.trainer, lambda: self.axes[0])._replace(in_link=False),
            "w2": one_weight(self.trainer, lambda: self.axes[1])._replace(in_link=False),
            "b": one_weight(self.trainer, lambda: -1)._replace(in_link=False),
        }

    def actions(self) -> Actions:
        return {"map": lambda event: self._pick(Gesture(**event))}

    def _pick(self, gesture: Gesture) -> None:
        if gesture.kind in ARROWS:
            self.picked = neighbor(self.map.points, self.picked, gesture.kind)
        else:
            self.picked = touched(self.map.points, gesture) if gesture.by_pointer else None

    def scene(self, opener: Markup) -> Scene:
        keys = [controls.slot(f"{name}-legend", "span.legend") for name in ("map", "single")]
        picture = [
            Plot(
                map_chart(Box(0, 1, 0, 1), ("x", "y"), 9),
                "Your table",
                keys[0],
                "Arrow keys pick a row.",
            ),
            Plot(one_feature.chart(), "Your table, by its one feature", keys[1]),
            tag(
                "div.row.pair",
                controls.menu("across", "Slice across", {}),
                controls.menu("up", "and up", {}),
                data_bind="slicing",
            ),
            controls.slot("example", "p.example"),
        ]
        w1, w2, b = (
            tag("div", controls.slider(name, name, -1, 1, 0.01), data_bind=f"{name}-row")
            for name in arithmetic.WEIGHT_NAMES
        )
        threshold = controls.slider("threshold", "threshold", 0, 1, 0.01)
        panel = [
            opener,
            tag("div.sliders", w1, w2, b, threshold, data_bind="by-hand"),
            training.buttons(),
            training.readouts(),
            training.status_line(),
            training.loss_curve(),
            controls.more_options(training.rate_slider(), training.scrubber()),
        ]
        return Scene(
            "Your own table", "Drop a CSV or Excel file here, or paste a table.", picture, panel
        )

    def draw(self, frame: Frame, threshold: float, rows_dropped: int) -> None:
        trainer, data = self.trainer, self.trainer.data
        snapshot, count = trainer.snapshot(threshold), len(data.features)
        frame.show("map-figure", count > 1)
        frame.show("single-figure", count == 1)
        frame.show("slicing", count > 2)
        options = [[str(number), name] for number, name in enumerate(data.features, 1)]
        for name, axis in zip(("across", "up"), self.axes, strict=True):
            frame.control(name, str(axis + 1), options=options)
        if count == 1:
            one_feature.draw(frame, snapshot, self.rows, self.map.box)
            frame.html(
                "single-legend", join([legend.class_keys(data.classes), legend.mistake_key()])
            )
        else:
            self._draw_map(frame, snapshot)
        frame.show("by-hand", snapshot.binary)
        if snapshot.binary:
            self._draw_sliders(frame, snapshot)
        frame.html("example", self._caption(snapshot, rows_dropped))
        training.draw_buttons(frame, trainer)
        training.draw_scores(frame, snapshot)
        training.draw_curve(frame, trainer, snapshot, trainer.goal.loss)
        training.draw_status(frame, self._status(snapshot), snapshot)

    def _draw_map(self, frame: Frame, snapshot: Snapshot) -> None:
        names, start = snapshot.data.features, self.trainer.history.start
        frame.axes("map", self.map.box, (names[self.axes[0]], names[self.axes[1]]))
        frame.html("map-legend", map_legend(snapshot.data.classes))
        self.map.draw(frame, snapshot, None if self.picked is None else int(self.rows[self.picked]))
        self.map.draw_threshold(frame, snapshot)
        ghost = (start.w, start.b) if self.trainer.steps and snapshot.binary else None
        self.map.draw_line(frame, "ghost", ghost, "your line")

    def _draw_sliders(self, frame: Frame, snapshot: Snapshot) -> None:
        best, (center, spread) = self.trainer.goal.solution, self.trainer.scaling
        frame.show("w2-row", len(snapshot.w) > 1)
        sliders = [
            (
                f"w{i}",
                snapshot.data.features[j],
                snapshot.w[j],
                _span(best.w[j], center[j], spread[j]),
            )
            for i, j in enumerate(self.axes, 1)
        ]
        sliders.append(("b", "bias", snapshot.b, _span(float(best.b), 0, 0.2)))
        for name, title, value, (low, high, step) in sliders:
            places = max(math.ceil(-math.log10(step)), 1)
            text = figures.weight(float(value), places) if places < 7 else f"{value:.3g}"
            frame.control(name, float(value), text=text, min=low, max=high, step=step)
            frame.text(f"{name}-label", title)

    def _caption(self, snapshot: Snapshot, rows_dropped: int) -> Markup | str:
        data = snapshot.data
        if self.picked is not None and len(data.features) > 1:
            row = int(self.rows[self.picked])
            if snapshot.binary and len(data.features) == 2:
                return arithmetic.worked_example(snapshot, row)
            truth, called = data.classes[data.y[row]], data.classes[snapshot.predicted[row]]
            loss = figures.number(snapshot.losses[row], 3)
            return tag("span", f"This row is {truth}, and is called {called}. Its loss is {loss}.")
        total, others = f"{len(data.y):,} rows", len(data.features) - 2
        sentences = [f"All {total} are drawn."]
        if len(self.rows) < len(data.y):
            sentences = [
                f"A sample of {len(self.rows):,} is drawn; all {total} are fitted and scored."
            ]
        if rows_dropped:
            sentences.append(f"{rows_dropped:,} more with gaps are left out.")
        if others > 0:
            sentences.append(
                f"The shading is a slice, with {counted(others, 'other feature')} held at "
                "the "
                "average. Rings use every feature."
            )
        return " ".join(sentences)

    def _status(self, snapshot: Snapshot) -> str:
        trainer = self.trainer
        if trainer.shows_exact_fit and trainer.separated:
            return "These classes can be split exactly, so no weights are best. Choose L2 below."
        if trainer.shows_exact_fit:
            penalty = penalty_words(trainer.penalty)
            return f"The exact fit, with {penalty}. Train walks to it from zero weights."
        gap = figures.gap(snapshot.loss, trainer.goal.loss)
        missing = self.map.missing_line(snapshot) if len(snapshot.w) > 1 else ""
        return (
            training.progress(trainer)
            or missing
            or f"Log loss differs from the exact fit’s by {gap}. Reset returns to it."
        )
