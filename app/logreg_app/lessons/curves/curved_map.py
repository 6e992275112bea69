"""The map, for a model whose boundary bends."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.curves.studies import Study
from logreg_app.plurals import counted
from logreg_app.scenarios.scenario import box_around
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.points import Points, Spots
from logreg_core.contour import contour
from logreg_core.model import sigmoid
from logreg_core.polynomial import Term, scores_on_grid

_ACROSS, _UP = 144, 104  # the grid that the shading and the boundary share
_SHADES = [palette.shade(level / 254) for level in range(255)]
_MARKER = 11
_FEW = 100  # training cases; with more, the held-out ones would only crowd the plot
_HELD_KEY = kit.tag("span.key.held", kit.tag("i"), kit.tag("i"), "held out")


class CurvedMap:
    def __init__(self) -> None:
        self._legend = kit.Slot("map-legend", "span.legend")
        self.chart = chart = kit.Chart(
            "map", "The boundary", kit.Box(0, 1, 0, 1), ("x", "y"), legend=self._legend, grid=False
        )
        self._shade = chart.image(_SHADES, name="shade")
        self._mistakes = chart.rings(name="mistakes")
        self._line = chart.line(name="line")
        chart.hold_still()
        self._held = []
        for label, ink in enumerate((palette.NEGATIVE_INK, palette.POSITIVE_INK)):
            hollow = chart.dots(palette.PAPER, 7, palette.class_marker(label), name=f"held-{label}")
            hollow.style |= {"line_color": ink, "line_width": 1.5}
            self._held.append(hollow)
        self._points = Points(chart, _MARKER)
        self._study: Study | None = None
        self.has_boundary = False

    def _take(self, study: Study) -> None:
        scenario, data = study.scenario, study.scenario.data
        self._study, self._spots = study, Spots(scenario.points, data)
        box = scenario.fixed_box or box_around(scenario.points, 0.05)
        self._x = np.linspace(box.left, box.right, _ACROSS)
        self._y = np.linspace(box.bottom, box.top, _UP)
        # Half a pixel wider all around, which puts each pixel's center on the grid.
        dx, dy = (float(each[1] - each[0]) / 2 for each in (self._x, self._y))
        self._image_box = kit.Box(box.left - dx, box.right + dx, box.bottom - dy, box.top + dy)
        self._points.show(self._spots, box)
        self.chart.set_axes(box, [data.features[axis] for axis in scenario.axes])
        shows_held = data.cases <= _FEW
        for label, layer in enumerate(self._held):
            x, y = study.held.X[(study.held.y == label) & shows_held][:, scenario.axes].T
            layer.show(x=x, y=y)
        keys = [
            legend.class_keys(scenario.class_names or data.classes),
            _HELD_KEY if shows_held else "",
            legend.mistake_key(),
            kit.tag("span.of-model", legend.line_key("ink", "p = 0.5")),
            legend.color_bar(data.classes[1]),
        ]
        self._legend.show(join(keys))

    def draw(self, study: Study, terms: Sequence[Term], trained: Snapshot, held: Snapshot) -> None:
        if study is not self._study:
            self._take(study)
        x1, x2 = (
            (values - study.middle[i]) / study.reach[i]
            for i, values in enumerate((self._x, self._y))
        )
        z = scores_on_grid(trained.model, terms, x1, x2)
        self._shade.show_image((254 * sigmoid(z) + 0.5).astype(np.uint8), self._image_box)
        x, y = contour(z, self._x, self._y).T
        self._line.show(x=x, y=y)
        self.has_boundary, curves = bool(len(x)), int(np.isnan(x).sum())
        wrong = self._spots.mostly(trained.wrong)
        x, y = self._spots.points[wrong].T
        self._mistakes.show(x=x, y=y, size=_MARKER * (1.1 * self._spots.sizes[wrong] + 0.7))
        across, up = (study.scenario.data.features[axis] for axis in study.scenario.axes)
        shape = "is straight" if len(terms) == 2 else f"has {counted(curves, 'piece')}"
        self.chart.describe(
            f"{counted(int(trained.data.cases), study.scenario.noun)} by {across} and {up}, "
            f"shaded by probability. The boundary {shape if curves else 'is not in view'}. "
            f"{counted(trained.mistakes, 'mistake')} in training, and {held.mistakes} among "
            f"{held.data.cases} held out.",
            lambda: _table(study, trained, held),
        )


def _table(study: Study, trained: Snapshot, held: Snapshot) -> Markup:
    scenario, classes = study.scenario, study.held.classes
    halves = ("training", scenario.data, trained), ("held out", study.held, held)
    rows = (
        [
            f"{half} {row + 1}",
            *map(formats.plain, data.X[row, scenario.axes]),
            classes[data.y[row]],
            formats.chance(scored.p[row]),
            classes[scored.predicted[row]],
        ]
        for half, data, scored in halves
        for row in range(len(data.y))
    )
    features = [scenario.data.features[axis] for axis in scenario.axes]
    return table([scenario.noun, *features, "truth", f"p({classes[1]})", "prediction"], rows)
