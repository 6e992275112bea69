"""Data with a single feature, drawn as an S-curve."""

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, palette, table
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import point_keys
from logreg_app.views.points import Points, Spots

_MARKER = 10


class OneFeature:
    def __init__(self) -> None:
        self._legend = kit.Slot("single-legend", "span.legend")
        self.chart = chart = kit.Chart(
            "single", "Probability by feature", kit.Box(0, 1, 0, 1), ("x", "p"), legend=self._legend
        )
        self._threshold = chart.line(palette.GUIDE, 2, (6, 4))
        self._curve, self._curves = chart.line(width=3.5, name="curve"), chart.lines(3.5)
        self._mistakes = chart.rings(name="mistakes")
        self._picked = chart.rings(palette.GUIDE, 4, name="picked")
        chart.adding_data = True
        self._points = Points(chart, _MARKER)
        self._scenario: Scenario | None = None

    def _take(self, scenario: Scenario) -> None:
        data, self._scenario = scenario.data, scenario
        self.spots = Spots(np.column_stack([data.X[:, 0], data.y]), data)
        self._box = box_around(self.spots.points, 0.07)._replace(bottom=-0.08, top=1.08)
        title = f"p({data.classes[1]})" if len(data.classes) == 2 else "probability of each class"
        self.chart.set_axes(self._box, (data.features[0], title))
        self._legend.show(point_keys(scenario, self.spots))
        self._points.show(self.spots, self._box)
        self.chart.offer_points(len(data.classes) == 2)

    def draw_points(self, scenario: Scenario) -> None:
        """The data alone."""
        if scenario is not self._scenario:
            self._take(scenario)
        for layer in self._threshold, self._curve, self._curves, self._mistakes, self._picked:
            layer.clear()
        data = scenario.data
        rows = zip(self.spots.points[:, 0], data.y[self.spots.first_rows], strict=True)
        cells = [[formats.plain(x), data.classes[label]] for x, label in rows]
        summary = f"The rows by {data.features[0]} and by class, with no model."
        self.chart.describe(summary, lambda: table([data.features[0], "class"], cells))

    def mark(self, snapshot: Snapshot, picked: int | None) -> None:
        rows, data = [] if picked is None else [picked], snapshot.data
        self._picked.show(x=data.X[rows, 0], y=data.y[rows], size=[26] * len(rows))

    def draw(self, scenario: Scenario, snapshot: Snapshot) -> None:
        if scenario is not self._scenario:
            self._take(scenario)
        data, model, box, spots = scenario.data, snapshot.model, self._box, self.spots
        x = np.linspace(box.left, box.right, 200)
        p = model.probabilities(model.scores(x[:, np.newaxis])).reshape(len(x), -1)
        if model.binary:
            self._curves.clear()
            self._curve.show(x=x, y=p[:, 0])
            self._threshold.show(x=[box.left, box.right], y=[snapshot.threshold] * 2)
        else:
            self._curve.clear()
            self._threshold.clear()
            colors = list(map(palette.class_color, range(p.shape[1])))
            self._curves.show(x=[x.tolist()] * len(colors), y=p.T.round(4).tolist(), color=colors)
            # There is no 0 and 1, so each row rides on its own class's curve.
            spots.points[:, 1] = snapshot.p[spots.first_rows, data.y[spots.first_rows]]
            self._points.show(spots, box)
        wrong = spots.mostly(snapshot.wrong)
        across, up = spots.points[wrong].T
        self._mistakes.show(x=across, y=up, size=_MARKER * (1.1 * spots.sizes[wrong] + 0.7))

        headers = [data.features[0], *(f"p({name})" for name in data.classes[-p.shape[1] :])]
        self.chart.describe(
            f"Probability by {data.features[0]}. Accuracy {formats.percent(snapshot.accuracy)}.",
            lambda: table(
                headers,
                ([formats.plain(x[i]), *map(formats.chance, p[i])] for i in range(0, 200, 10)),
            ),
        )
