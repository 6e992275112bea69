"""The shaded scatter plot that every lesson with two features draws on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from logreg_app.models.snapshot import Snapshot
from logreg_app.plurals import counted
from logreg_app.views import figures, legend, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.line_labels import LineLabels
from logreg_app.views.markup import join, table
from logreg_app.views.points import draw_points
from logreg_core.arrays import Bias, Floats, Indices
from logreg_core.boundary import Box, boundary, region
from logreg_core.datasets import HIGHEST_RISK, MOST_FAILED_LOGINS, Dataset
from logreg_core.model import classes_from_scores, probability, score
from logreg_core.softmax import softmax

LOGIN_BOX = Box(-0.6, MOST_FAILED_LOGINS + 0.6, -0.5, HIGHEST_RISK + 0.5)

# The browser smooths between pixels, so few are needed. Softmax sends four bytes for each.
_SHADE_PIXELS, _BLEND_PIXELS = (64, 88), (40, 52)
_LEVELS = 255
_CLASS_RGB = np.array([list(bytes.fromhex(palette.class_color(k)[1:])) for k in range(20)], float)


class _Stroke(NamedTuple):
    color: str
    width: float
    dash: tuple[int, ...]


_LINES = {
    "ghost": _Stroke(palette.MUTED, 2, (7, 5)),
    "guide": _Stroke(palette.GUIDE, 3, (9, 5)),
    "line": _Stroke(palette.INK, 3, ()),
}


def map_chart(
    box: Box, titles: Sequence[str], marker_size: float = 11, small: bool = False
) -> Chart:
    chart = Chart("map", box, (titles[0], titles[1]), small=small, grid=False)
    chart.image("shade", [palette.shade(level / (_LEVELS - 1)) for level in range(_LEVELS)])
    chart.image("blend", None)
    chart.rings("mistakes", palette.INK, 1.8 * marker_size, 1.2)
    for name, stroke in _LINES.items():
        chart.line(name, stroke.color, stroke.width, stroke.dash)
    chart.rings("picked", palette.GUIDE, marker_size + 16, 4)
    for name, stroke in _LINES.items():
        chart.labels(f"{name}-label", stroke.color, anchor=None, boxed=True)
    chart.hold_still()
    chart.dots("points", size=marker_size)
    chart.labels("stacks", anchor="center_left", offset=(11, 0))
    return chart


def map_legend(classes: Sequence[str], names: Sequence[str] | None = None) -> Markup:
    bar = legend.color_bar(classes[1]) if len(classes) == 2 else ""
    return join([legend.class_keys(names or classes), legend.mistake_key(), bar])


@lru_cache(maxsize=16)
def _pixel_centers(box: Box, shape: tuple[int, int]) -> Floats:
    down, across = ((np.arange(count) + 0.5) / count for count in shape)
    x, y = np.meshgrid(
        box.left + across * (box.right - box.left), box.bottom + down * (box.top - box.bottom)
    )
    return np.asfortranarray(np.column_stack([x.ravel(), y.ravel()]))


def _shading(w: Floats, b: float, box: Box) -> NDArray[np.uint8]:
    p = probability(_pixel_centers(box, _SHADE_PIXELS), w, b)
    return (p * (_LEVELS - 1) + 0.5).astype(np.uint8).reshape(_SHADE_PIXELS)


def _blending(w: Floats, b: Bias, box: Box) -> NDArray[Any]:
    """Each pixel takes the likely classes' color, and fades as the model loses confidence."""
    p = softmax(np.asfortranarray(score(_pixel_centers(box, _BLEND_PIXELS), w, b)))
    count = p.shape[1]
    emphasis = np.square(np.square(p))
    pixels = np.empty((len(p), 4), np.uint8)
    pixels[:, :3] = emphasis @ _CLASS_RGB[:count] / emphasis.sum(axis=1, keepdims=True)
    confidence = (p.max(axis=1) * count - 1) / (count - 1)
    pixels[:, 3] = 255 * palette.DEEPEST_SHADE * np.square(confidence)
    return pixels.view("<u4").reshape(_BLEND_PIXELS)


class MapView:
    """Draws one data set. With more than two features it is a slice, the others held still."""

    def __init__(
        self,
        data: Dataset,
        box: Box,
        axes: tuple[int, int] = (0, 1),
        held_at: Floats | None = None,
        rows: Indices | None = None,
    ) -> None:
        self.data, self.box, self.axes = data, box, list(axes)
        self.rows = np.arange(len(data.y)) if rows is None else rows  # those that are drawn
        self.points = data.X[self.rows][:, self.axes]
        self._held_at = np.zeros(data.X.shape[1]) if held_at is None else held_at.copy()
        self._held_at[self.axes] = 0
        self._still = Frame()
        draw_points(self._still, "map.points", "map.stacks", self.points, data.y[self.rows])
        self._labels = LineLabels(self.points, box)

    def _sliced(self, w: Floats, b: Bias) -> tuple[Floats, Any]:
        return w[self.axes], score(self._held_at, w, b)

    def draw(self, frame: Frame, snapshot: Snapshot, picked: int | None = None) -> None:
        frame.entries.update(self._still.entries)
        self._labels.clear()
        w, b = self._sliced(snapshot.w, snapshot.b)
        frame.image("map.shade", _shading(w, b, self.box) if snapshot.binary else None, self.box)
        frame.image("map.blend", None if snapshot.binary else _blending(w, b, self.box), self.box)
        if snapshot.binary:
            self.draw_line(frame, "line", (snapshot.w, snapshot.b), "p = 0.5")
        else:
            self._draw_borders(frame, w, b)
        wrong = self.points[(snapshot.predicted != self.data.y)[self.rows]]
        frame.layer("map.mistakes", x=wrong[:, 0], y=wrong[:, 1])
        chosen = self.data.X[[] if picked is None else [picked]][:, self.axes]
        frame.layer("map.picked", x=chosen[:, 0], y=chosen[:, 1])
        frame.describe("map", self._summary(snapshot), lambda: self._table(snapshot))

    def draw_line(
        self,
        frame: Frame,
        name: str,
        weights: tuple[Floats, Bias] | None,
        label: str = "",
        threshold: float = 0.5,
    ) -> None:
        """Draws the "line", "ghost" or "guide" line, or clears it."""
        ends = weights and boundary(*self._sliced(*weights), self.box, threshold)
        if ends is None:
            frame.layer(f"map.{name}", x=[], y=[])
            frame.layer(f"map.{name}-label", x=[], y=[], text=[], anchor=[])
            return
        frame.layer(f"map.{name}", x=ends[:, 0], y=ends[:, 1])
        x, y, anchor = self._labels.place(name, ends, label)
        frame.layer(f"map.{name}-label", x=[x], y=[y], text=[label], anchor=[anchor])

    def draw_threshold(self, frame: Frame, snapshot: Snapshot) -> None:
        """The line where decisions flip, if that is not the 0.5 line."""
        weights = (
            None if snapshot.threshold == 0.5 or not snapshot.binary else (snapshot.w, snapshot.b)
        )
        label = f"threshold {snapshot.threshold:.3g}"
        self.draw_line(frame, "guide", weights, label, snapshot.threshold)

    def _draw_borders(self, frame: Frame, w: Floats, b: Floats) -> None:
        self.draw_line(frame, "line", None)
        box, pieces = self.box, []
        for winner in range(len(b)):
            corners = region(w, b, box, winner).tolist()
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                along_side = start[0] == end[0] and start[0] in (box.left, box.right)
                along_end = start[1] == end[1] and start[1] in (box.bottom, box.top)
                if not (along_side or along_end):
                    pieces += [start, end, [np.nan, np.nan]]
        x, y = np.array(pieces).reshape(-1, 2).T
        frame.layer("map.line", x=x, y=y)

    def missing_line(self, snapshot: Snapshot) -> str:
        """Why no line is drawn, or "" if one is."""
        w, b = self._sliced(snapshot.w, snapshot.b)
        if not snapshot.binary or boundary(w, b, self.box, snapshot.threshold) is not None:
            return ""
        if not w.any():
            p = figures.equals_chance(float(probability(np.zeros(2), w, b)))
            return f"No line: with both weights at 0, p {p} everywhere."
        side = classes_from_scores(score(self.box.corners, w, b), snapshot.threshold).max()
        return f"The line is off the plot: everything in view is called {self.data.classes[side]}."

    def _summary(self, snapshot: Snapshot) -> str:
        x_name, y_name = (self.data.features[axis] for axis in self.axes)
        return (
            f"{len(self.data.y):,} points by {x_name} and {y_name}, shaded by probability. "
            f"{counted(snapshot.mistakes, 'mistake')}: "
            f"accuracy {figures.percent(snapshot.accuracy)}, "
            f"log loss {figures.number(snapshot.loss, 3)}."
        )

    def _table(self, snapshot: Snapshot) -> Markup:
        names = self.data.classes
        chance_of = names[1] if snapshot.binary else "prediction"
        p = snapshot.p if snapshot.binary else snapshot.p.max(axis=1)
        features = [self.data.features[axis] for axis in self.axes]
        rows = (
            [
                row + 1,
                *map(figures.plain, point),
                names[self.data.y[row]],
                figures.chance(p[row]),
                names[snapshot.predicted[row]],
            ]
            for row, point in zip(self.rows.tolist(), self.points, strict=True)
        )
        return table(["row", *features, "truth", f"p({chance_of})", "prediction"], rows)
