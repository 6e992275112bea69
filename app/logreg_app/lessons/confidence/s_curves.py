"""Each resample's fit, as an S-curve along the one column whose weight is being studied."""

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.confidence.samples import Samples, Subject
from logreg_app.plurals import counted
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_app.views.points import Points, Spots
from logreg_core.arrays import Floats
from logreg_core.datasets import Dataset
from logreg_core.model import sigmoid

_PLACES = 60  # along a curve


class SCurves:
    def __init__(self, scenario: Scenario, averages: Floats) -> None:
        self._data, self._averages = scenario.data, averages
        self._legend = kit.Slot("lines-legend", "span.legend")
        self.chart = chart = kit.Chart(
            "lines",
            "The curve fitted to each resample",
            kit.Box(0, 1, 0, 1),
            ("x", "p"),
            legend=self._legend,
            grid=False,
        )
        self._earlier = chart.line(palette.EDGE, 1.3, name="earlier")
        self._latest = chart.line(name="latest")
        self._points = Points(chart, 8)
        self._shown: object = None

    def _take(self, drawn: Samples, subject: Subject) -> None:
        """The points are the table's own. Only a resample has a die."""
        data, feature = self._data, subject.feature
        rolled = feature == len(data.features)
        if self._shown == (shown := drawn if rolled else feature):
            return
        if rolled:
            data = Dataset(drawn.X, drawn.y, data.features, data.classes)
        self._shown, along = shown, data.X[:, feature]
        spots = Spots(np.column_stack([along, data.y]), data)
        self._box = box_around(spots.points, 0.07)._replace(bottom=-0.13, top=1.13)
        self._points.show(spots, self._box)
        self._titles = subject.name, f"p({formats.shortened(data.classes[1])})"
        self.chart.set_axes(self._box, self._titles)

    def draw(self, drawn: Samples, subject: Subject) -> None:
        self._take(drawn, subject)
        feature, weights, number = subject.feature, drawn.fits.weights, drawn.numbers[-1]
        held = np.append(self._averages, [0] * (weights.shape[1] - len(self._averages) - 1) + [1])
        held[feature] = 0
        fitted = drawn.fits.standard_errors[:, feature] > 0
        x = np.append(np.linspace(self._box.left, self._box.right, _PLACES), np.nan)
        p = np.full((len(weights), len(x)), np.nan)
        z = np.outer(weights[fitted, feature], x[:-1]) + (weights[fitted] @ held)[:, np.newaxis]
        p[fitted, :-1] = sigmoid(z)
        earlier = p[:-1][fitted[:-1]]
        self._earlier.show(x=np.tile(x, len(earlier)), y=earlier.ravel())
        self._latest.show(x=x[:-1], y=p[-1, :-1])
        name = f"resample {number:,}" if number else "the table"
        keys = [legend.class_keys(self._data.classes), legend.line_key("ink", name)]
        keys += [legend.line_key("edge", "earlier")] * bool(len(earlier))
        others = [kit.tag("span.key.aside", "other columns at their averages")] * (len(held) > 2)
        self._legend.show(join([*keys, *others]))
        listing = [*zip(x[:-1:5], p[-1, :-1:5], strict=True)] if fitted[-1] else []
        self.chart.describe(
            f"Probability by {subject.name}, as fitted to {name}, and "
            f"{counted(len(earlier), 'curve')} from earlier resamples.",
            lambda: table(
                self._titles, ([formats.plain(at), formats.chance(up)] for at, up in listing)
            ),
        )
