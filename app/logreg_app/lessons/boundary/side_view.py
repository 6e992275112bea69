"""The map from the side: every example at its score on the S-curve, above a bar for its loss."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, palette, table
from logreg_app.kit.gesture import ARROWS, touched
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.workbench import Workbench
from logreg_core.arrays import Floats, Indices
from logreg_core.model import sigmoid

_FLOOR, _CEILING, _TALLEST = -1.2, -0.4, 5  # the bars' strip, and the loss that fills it
_LEAST_REACH = 5
_MOST_OF_A_CLASS = 500  # that are drawn
_BEND = np.linspace(-7, 7, 57)  # beyond this, the curve is flat to the eye
_XY = ("x", "y")


def _box(reach: float) -> kit.Box:
    # A long last tick needs room, or Bokeh pushes it inward, onto its neighbor.
    end = reach * (1.03 if reach < 1e6 else 1.18)
    return kit.Box(-end, end, _FLOOR, 1.12)


def _bar_tops(losses: Floats) -> Floats:
    return _FLOOR + np.minimum(losses / _TALLEST, 1) * (_CEILING - _FLOOR)


def _sample(snapshot: Snapshot) -> Indices:
    """Of a long table, rows from all through each class, and the one with the largest loss."""
    if len(y := snapshot.data.y) <= 2 * _MOST_OF_A_CLASS:
        return np.arange(len(y))
    classes = (np.flatnonzero(y == label) for label in (0, 1))
    spaced = [rows[:: 1 + len(rows) // _MOST_OF_A_CLASS] for rows in classes]
    return np.unique(np.concatenate([*spaced, [snapshot.losses.argmax()]]))


class SideView:
    def __init__(self, bench: Workbench, pick: Callable[[int | None], None]) -> None:
        self._bench, self._pick, noun = bench, pick, bench.scenario.noun
        title = f"From the side: each {noun}’s probability and loss"
        self.chart = chart = kit.Chart("sideview", title, _box(_LEAST_REACH), ("score z", ""))
        self._keys = kit.Slot("sideview-legend", "span.legend")
        chart.on_paper(legend=self._keys)
        chart.on_gesture(self._respond, f"Arrow keys pick a {noun}, in order of score.")
        chart.ticks(
            "y", {1: "p = 1", 0.5: "0.5", 0: "0", _CEILING: f"loss {_TALLEST}+", _FLOOR: "0"}
        )
        chart.line(palette.INK, 1.5, (4, 4), x=[0, 0], y=[_FLOOR, 1.12])
        self._curve = chart.line(palette.INK, 2, name="curve")
        self._bars = [self._bar_layer(palette.class_color(k), 2, f"bars{k}") for k in (0, 1)]
        self._dots = [  # the lower layer is larger, so that it shows where the two overlap
            chart.dots(palette.class_color(k), (13, 7)[k], palette.class_marker(k), name=f"dots{k}")
            for k in (0, 1)
        ]
        self._picked_bar = self._bar_layer(palette.GUIDE, 5, "picked-bar")
        self._picked = chart.rings(palette.GUIDE, 4, name="picked")
        self._label = chart.labels(palette.GUIDE, "bottom_center", (0, -4), boxed=True, name="loss")
        self._drawn: object = None

    def _bar_layer(self, color: str, width: float, name: str) -> kit.Layer:
        style = {"x0": "x", "x1": "x", "y0": _FLOOR, "y1": "y"}
        style |= {"line_color": color, "line_width": width}
        return kit.Layer(self.chart, "Segment", style, _XY, name=name)

    def _respond(self, gesture: kit.Gesture) -> None:
        snapshot, picked = self._bench.snapshot(), self._bench.picked
        if gesture.kind in ARROWS:
            order = snapshot.z.argsort(kind="stable").tolist()
            place = len(order) // 2 if picked is None else order.index(picked)
            self._pick(order[(place + sum(ARROWS[gesture.kind])) % len(order)])
        elif gesture.kind == "press":
            heights = snapshot.p
            if gesture.y < _CEILING / 2:  # anywhere along a bar
                heights = np.minimum(_bar_tops(snapshot.losses), gesture.y)
            self._pick(touched(np.column_stack([snapshot.z, heights]), gesture))
        elif gesture.kind == "Escape":
            self._pick(None)

    def draw(self, wanted: bool) -> None:
        self.chart.show_if(wanted)
        snapshot, picked = self._bench.snapshot(), self._bench.picked
        if not wanted or self._drawn == (snapshot, picked):
            return
        self._drawn = snapshot, picked
        self._keys.show(kit.legend.class_keys(snapshot.data.classes))
        z, tops = snapshot.z, _bar_tops(snapshot.losses)
        box = _box(formats.round_up(max(np.abs(z).max(), _LEAST_REACH)))
        self.chart.set_axes(box)
        along = np.concatenate([[box.left], _BEND.clip(box.left, box.right), [box.right]])
        self._curve.show(x=along, y=sigmoid(along))
        drawn = _sample(snapshot)
        for label in (0, 1):
            rows = drawn[snapshot.data.y[drawn] == label]
            self._dots[label].show(x=z[rows], y=snapshot.p[rows])
            self._bars[label].show(x=z[rows], y=tops[rows])
        one = [] if picked is None else [picked]
        self._picked.show(x=z[one], y=snapshot.p[one], size=[20] * len(one))
        self._picked_bar.show(x=z[one], y=tops[one])
        texts = [f"loss {formats.number(loss, 3)}" for loss in snapshot.losses[one]]
        self._label.show(x=z[one], y=tops[one], text=texts)
        self.chart.describe(
            f"Scores run from {formats.number(z.min())} to {formats.number(z.max())}. The largest "
            f"loss is {formats.number(snapshot.losses.max(), 3)}, "
            f"and the mean is {formats.number(snapshot.loss, 3)}.",
            lambda: self._table(snapshot),
        )

    def _table(self, snapshot: Snapshot) -> Markup:
        scenario, drawn = self._bench.scenario, _sample(snapshot)
        rows = (
            [
                scenario.number_of(row),
                scenario.data.classes[scenario.data.y[row]],
                formats.number(snapshot.z[row], 3),
                formats.chance(snapshot.p[row]),
                formats.number(snapshot.losses[row], 3),
            ]
            for row in drawn[snapshot.z[drawn].argsort(kind="stable")].tolist()
        )
        return table([scenario.noun, "truth", "z", "p", "loss"], rows)
