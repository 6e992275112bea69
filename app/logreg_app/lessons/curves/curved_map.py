"""The map, for a model whose boundary bends."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.curves.studies import Study, how_many
from logreg_app.plurals import counted
from logreg_app.scenarios.in_view import as_plane
from logreg_app.scenarios.scenario import box_around
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import point_keys
from logreg_app.views.points import Points, Spots
from logreg_core.contour import contour
from logreg_core.model import sigmoid
from logreg_core.polynomial import Term, scores_on_grid

_ACROSS, _UP = 144, 104  # the grid that the shading and the boundary share
_SHADES = [palette.shade(level / 254) for level in range(255)]
_FEW = 100  # training cases; with more, the held-out ones would only crowd the plot
MOST_HELD = 200  # markers
_HELD_KEY = kit.tag("span.key.held", kit.tag("i"), kit.tag("i"), "held out")


def shows_held(study: Study) -> bool:
    """Counted rows have their held-out cases in the same places as the others."""
    data = study.scenario.data
    return data.cases <= _FEW and data.counts is None


class CurvedMap:
    def __init__(self, marker_size: float) -> None:
        self._size = marker_size
        self._legend = kit.Slot("map-legend", "span.legend")
        self.chart = chart = kit.Chart(
            "map", "The boundary", kit.Box(0, 1, 0, 1), ("x", "y"), legend=self._legend, grid=False
        )
        self._shade = chart.image(_SHADES, name="shade")
        self._mistakes = chart.rings(name="mistakes")
        self._line = chart.line(name="line")
        self._curve = chart.line(palette.MUTED, 2.5, name="s-curve")  # of a single feature
        chart.hold_still()
        self._held = []
        for label, ink in enumerate((palette.NEGATIVE_INK, palette.POSITIVE_INK)):
            hollow = chart.dots(palette.PAPER, 7, palette.class_marker(label), name=f"held-{label}")
            hollow.style |= {"line_color": ink, "line_width": 1.5}
            self._held.append(hollow)
        self._points = Points(chart, marker_size)
        self._study: Study | None = None
        self.has_boundary = False

    def _take(self, study: Study) -> None:
        scenario = as_plane(study.scenario)
        data, self._single = scenario.data, scenario is not study.scenario
        self._study, self._spots = study, Spots(scenario.points, data)
        box = scenario.fixed_box or box_around(scenario.points, 0.05)
        self._x = np.linspace(box.left, box.right, _ACROSS)
        self._y = np.linspace(box.bottom, box.top, _UP)
        # Half a pixel wider all around, which puts each pixel's center on the grid.
        dx, dy = (float(each[1] - each[0]) / 2 for each in (self._x, self._y))
        self._image_box = kit.Box(box.left - dx, box.right + dx, box.bottom - dy, box.top + dy)
        self._points.show(self._spots, box)
        up = f"y, and p({formats.shortened(data.classes[1])})" if self._single else data.features[1]
        self.chart.set_axes(box, (data.features[0], up))
        held = as_plane(replace(study.scenario, data=study.held)).data
        shown = np.arange(len(held.y)) % math.ceil(len(held.y) / MOST_HELD) == 0
        for label, layer in enumerate(self._held):
            x, y = held.X[(held.y == label) & shown & shows_held(study)].T
            layer.show(x=x, y=y)
        keys = [
            point_keys(scenario, self._spots, rings=False),
            _HELD_KEY if shows_held(study) else "",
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
            for i, values in ((0, self._x), (-1, self._y))
        )
        z = scores_on_grid(trained.model, terms, x1, 0 * self._y if self._single else x2)
        if self._single:
            self._curve.show(x=self._x, y=sigmoid(z[0]))
        self._shade.show_image((254 * sigmoid(z) + 0.5).astype(np.uint8), self._image_box)
        x, y = contour(z, self._x, self._y).T
        self._line.show(x=x, y=y)
        self.has_boundary, curves = bool(len(x)), int(np.isnan(x).sum())
        wrong = self._spots.mostly(trained.wrong)
        x, y = self._spots.points[wrong].T
        self._mistakes.show(x=x, y=y, size=self._size * (1.1 * self._spots.sizes[wrong] + 0.7))
        shape = "is straight" if sum(terms[-1]) == 1 else f"has {counted(curves, 'piece')}"
        features = " and ".join(study.held.features)
        self.chart.describe(
            f"{how_many(trained.data, study.scenario.noun)} by {features}, "
            f"shaded by probability. The boundary {shape if curves else 'is not in view'}. "
            f"{counted(trained.mistakes, 'mistake')} in training, and {held.mistakes:,} among "
            f"{formats.plain(held.data.cases)} held out.",
            lambda: _table(study, trained, held),
        )


def _table(study: Study, trained: Snapshot, held: Snapshot) -> Markup:
    scenario, classes = study.scenario, study.held.classes
    halves = (
        ("training", scenario.data, trained, scenario.row_numbers),
        ("held out", study.held, held, study.held_numbers),
    )
    rows = (
        [
            f"{half} {row + 1 if numbers is None else numbers[row]}",
            *map(formats.plain, data.X[row]),
            *([] if data.counts is None else [formats.plain(data.counts[row])]),
            classes[data.y[row]],
            formats.chance(scored.p[row]),
            classes[scored.predicted[row]],
        ]
        for half, data, scored, numbers in halves
        for row in range(len(data.y))
    )
    features = [*scenario.data.features, *["cases"] * (scenario.data.counts is not None)]
    return table([scenario.noun, *features, "truth", f"p({classes[1]})", "prediction"], rows)
