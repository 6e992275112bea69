"""The shaded scatter plot that every lesson with two features draws on."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.plurals import counted
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.line_labels import LineLabels
from logreg_app.views.points import MOST_SPOTS, Points, Spots
from logreg_core.arrays import Floats
from logreg_core.boundary import boundary, region
from logreg_core.classifier import Model

# The browser smooths between pixels, so few are needed. Softmax sends four bytes for each.
_SHADE_PIXELS, _BLEND_PIXELS = (64, 88), (40, 52)
_LEVELS = 255
_SHADES = [palette.shade(level / (_LEVELS - 1)) for level in range(_LEVELS)]
_CLASS_RGB = np.array([list(bytes.fromhex(palette.class_color(k)[1:])) for k in range(20)], float)
_LINES: dict[str, tuple[str, float, tuple[int, ...]]] = {
    "ghost": (palette.MUTED, 2, (7, 5)),
    "guide": (palette.GUIDE, 3, (9, 5)),
    "line": (palette.INK, 3, ()),
}


@lru_cache(maxsize=16)
def _pixel_centers(box: kit.Box, shape: tuple[int, int]) -> Floats:
    down, across = ((np.arange(count) + 0.5) / count for count in shape)
    x, y = np.meshgrid(
        box.left + across * (box.right - box.left), box.bottom + down * (box.top - box.bottom)
    )
    return np.asfortranarray(np.column_stack([x.ravel(), y.ravel()]))


def _shading(model: Model, box: kit.Box) -> NDArray[np.uint8]:
    p = model.probabilities(model.scores(_pixel_centers(box, _SHADE_PIXELS)))
    return (p * (_LEVELS - 1) + 0.5).astype(np.uint8).reshape(_SHADE_PIXELS)


def _blending(model: Model, box: kit.Box) -> NDArray[Any]:
    """Each pixel takes the likely classes' color, and fades as the model loses confidence."""
    p = model.probabilities(model.scores(_pixel_centers(box, _BLEND_PIXELS)))
    count = p.shape[1]
    emphasis = np.square(np.square(p))
    pixels = np.empty((len(p), 4), np.uint8)
    colors = np.resize(_CLASS_RGB, (count, 3))
    pixels[:, :3] = emphasis @ colors / emphasis.sum(axis=1, keepdims=True)
    confidence = (p.max(axis=1) * count - 1) / (count - 1)
    pixels[:, 3] = 255 * palette.DEEPEST_SHADE * np.square(confidence)
    return pixels.view("<u4").reshape(_BLEND_PIXELS)


def point_keys(scenario: Scenario, spots: Spots, rings: bool = True) -> Markup:
    classes = legend.class_keys(scenario.class_names or scenario.data.classes)
    mixed = legend.stack_key() if spots.mixed.any() else ""
    return join([classes, mixed, legend.mistake_key() if rings else ""])


class Map:
    """With more than two features it is a slice, the others held still."""

    def __init__(
        self,
        title: str,
        marker_size: float = 11,
        *,
        small: bool = False,
        aside: object = "",
        numbered_axes: bool = False,
        rings: bool = True,
        more_layers: Callable[[kit.Chart], object] = lambda chart: None,
    ) -> None:
        """`aside` joins the legend, which a small map does without.

        `more_layers` adds some that go over the model and under the points. `rings` are those
        around the mistakes.
        """
        self._legend = None if small else kit.Slot("map-legend", "span.legend")
        key = join([self._legend, aside]) if self._legend else ""
        self.chart = chart = kit.Chart(
            "map", title, kit.Box(0, 1, 0, 1), ("x", "y"), legend=key, small=small, grid=False
        )
        self._shade, self._blend = chart.image(_SHADES, name="shade"), chart.image(None)
        self._mistakes = chart.rings(name="mistakes")
        self._lines = {name: chart.line(*stroke, name=name) for name, stroke in _LINES.items()}
        self._picked = chart.rings(palette.GUIDE, 4, name="picked")
        self._line_labels = {
            name: chart.labels(color, anchor=None, boxed=True, name=f"{name}-label")
            for name, (color, _, _) in _LINES.items()
        }
        more_layers(chart)
        self._model_layers = list(chart.layers)
        chart.hold_still()
        self._points = Points(chart, marker_size)
        chart.adding_data = False  # what a lesson adds on top may tell of the model
        self._size, self._numbered_axes, self._rings = marker_size, numbered_axes, rings
        self._scenario: Scenario | None = None

    def _take(self, scenario: Scenario) -> None:
        data, self._axes = scenario.data, list(scenario.axes)
        self._scenario, self.spots = scenario, Spots(scenario.points, data)
        room = 0.05 * self.spots.sizes.max() ** 0.9
        self.box = scenario.fixed_box or box_around(self.spots.points, room)
        self._held_at = np.zeros(len(data.features))
        self._held_at[:] = 0 if scenario.held_at is None else scenario.held_at
        self._held_at[self._axes] = 0
        self._labels = LineLabels(self.spots.points, self.box)
        self._points.show(self.spots, self.box)
        titles = [data.features[axis] for axis in self._axes]
        if self._numbered_axes:
            titles = [f"{title} (x{i})" for title, i in zip(titles, "₁₂", strict=True)]
        self.chart.set_axes(self.box, titles)
        if self._legend:
            bar = legend.color_bar(data.classes[1]) if len(data.classes) == 2 else ""
            self._legend.show(join([point_keys(scenario, self.spots, self._rings), bar]))

    def sliced(self, model: Model) -> Model:
        """The model as it acts on the two features in view."""
        return Model(model.w[self._axes], model.scores(self._held_at))

    def use(self, scenario: Scenario) -> None:
        if scenario is not self._scenario:
            self._take(scenario)

    def draw_points(self, scenario: Scenario) -> None:
        """The data alone, with no model."""
        self.use(scenario)
        for layer in self._model_layers:
            layer.clear()
        if self._legend:
            self._legend.set_attributes(data_bare=True)
        data = scenario.data
        features = [data.features[axis] for axis in self._axes]
        self.chart.describe(
            f"{data.cases:,} points by {' and '.join(features)}, with no model.",
            lambda: table(
                [scenario.noun, *features, "truth"],
                (
                    [scenario.number_of(row), *map(formats.plain, point), data.classes[data.y[row]]]
                    for row, point in zip(
                        self.spots.rows.tolist(), scenario.points[self.spots.rows], strict=True
                    )
                ),
            ),
        )

    def draw(
        self,
        scenario: Scenario,
        snapshot: Snapshot,
        picked: int | None = None,
        keep_clear: Iterable[Floats] = (),
    ) -> None:
        """No label will cover a place in `keep_clear`."""
        self.use(scenario)
        self._labels.clear(keep_clear)
        if self._legend:
            self._legend.set_attributes(data_bare=False)
        model, spots = self.sliced(snapshot.model), self.spots
        if model.binary:
            self._blend.clear()
            self._shade.show_image(_shading(model, self.box), self.box)
            # The bold line is always the one that decides.
            threshold, moved = snapshot.threshold, snapshot.threshold != 0.5
            label = f"threshold {formats.exact(threshold)}" if moved else "p = 0.5"
            self.draw_line("line", snapshot.model, label, threshold)
            self.draw_line("guide", snapshot.model if moved else None, "p = 0.5")
        else:
            self._shade.clear()
            self._blend.show_image(_blending(model, self.box), self.box)
            self._draw_borders(model)
            self.draw_line("guide", None)
        wrong = spots.mostly(snapshot.wrong & self._rings)
        x, y = spots.points[wrong].T
        self._mistakes.show(x=x, y=y, size=self._size * (1.1 * spots.sizes[wrong] + 0.7))
        x, y = scenario.points[[] if picked is None else [picked]].T
        self._picked.show(x=x, y=y, size=[self._size * spots.sizes.max() + 16] * len(x))
        across, up = (scenario.data.features[axis] for axis in self._axes)
        self.chart.describe(
            f"{scenario.data.cases:,} points by {across} and {up}, shaded by probability. "
            f"{counted(snapshot.mistakes, 'mistake')}: "
            f"accuracy {formats.percent(snapshot.accuracy)}, "
            f"log loss {formats.number(snapshot.loss, 3)}.",
            lambda: self._table(scenario, snapshot),
        )

    def draw_line(
        self, name: str, model: Model | None, label: str = "", threshold: float = 0.5
    ) -> None:
        """Draws the "line", "ghost" or "guide" line, or clears it."""
        ends = None
        if model and model.binary:
            w, b = self.sliced(model)
            ends = boundary(w, float(b), self.box, threshold)
        if ends is None:
            self._lines[name].clear()
            self._line_labels[name].clear()
            return
        self._lines[name].show(x=ends[:, 0], y=ends[:, 1])
        x, y, anchor = self._labels.place(name, ends, label)
        self._line_labels[name].show(x=x, y=y, text=label, anchor=[anchor])

    def _draw_borders(self, model: Model) -> None:
        box, pieces, b = self.box, [], np.asarray(model.b)
        for winner in range(len(b)):
            corners = region(model.w, b, box, winner).tolist()
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                along_side = start[0] == end[0] and start[0] in (box.left, box.right)
                along_end = start[1] == end[1] and start[1] in (box.bottom, box.top)
                if not (along_side or along_end):
                    pieces += [start, end, [np.nan, np.nan]]
        x, y = np.array(pieces).reshape(-1, 2).T
        self._lines["line"].show(x=x, y=y)
        self._line_labels["line"].clear()

    def missing_line(self, snapshot: Snapshot) -> str:
        """Why no line is drawn, or "" if one is."""
        model, threshold = self.sliced(snapshot.model), snapshot.threshold
        if not model.binary or boundary(model.w, float(model.b), self.box, threshold) is not None:
            return ""
        z = model.scores(self.box.corners)
        if not model.w.any():
            p = formats.equals_chance(float(model.probabilities(z)[0]))
            return f"No line: with both weights at 0, p {p} everywhere."
        called = snapshot.data.classes[model.decide(z, threshold).max()]
        return f"The line is off the plot: everything in view is called {called}."

    def _table(self, scenario: Scenario, snapshot: Snapshot) -> Markup:
        data, binary = scenario.data, snapshot.model.binary
        p = snapshot.p if binary else snapshot.p.max(axis=1)
        rows = (
            [
                scenario.number_of(row),
                *map(formats.plain, scenario.points[row]),
                *([] if data.counts is None else [formats.plain(data.counts[row])]),
                data.classes[data.y[row]],
                formats.chance(p[row]),
                data.classes[snapshot.predicted[row]],
            ]
            for row in self.spots.rows[: MOST_SPOTS + len(data.classes)].tolist()
        )
        features = [data.features[axis] for axis in self._axes]
        chance = f"p({data.classes[1] if binary else 'prediction'})"
        cases = [] if data.counts is None else ["cases"]
        return table([scenario.noun, *features, *cases, "truth", chance, "prediction"], rows)
