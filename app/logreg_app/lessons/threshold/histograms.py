"""Each class's probabilities, back to back, so that the threshold cuts them into four outcomes."""

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, legend, palette, table
from logreg_app.lessons.threshold.matrix import Words, agreeing
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import amount
from logreg_core.calibration import group_by_probability
from logreg_core.metrics import Outcomes

_EDGES = np.arange(11) / 10
_LEFT, _RIGHT = -0.02, 1.02
_TOP = 1.6  # times the tallest bar, which leaves a line for its count and one for the outcomes


def _brief(cases: float) -> str:
    """Narrow enough for a bar on a phone."""
    for size, letter in (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"):
        if cases >= size:
            return f"{float(f'{cases / size:.2g}'):g}{letter}"
    return amount(cases)


class Histograms:
    def __init__(self, threshold: kit.Parameter, words: Words) -> None:
        self._words = words
        self._legend = kit.Slot("histograms-legend", "span.legend")
        self.chart = chart = kit.Chart(
            "histograms",
            "Each class's probabilities",
            kit.Box(_LEFT, _RIGHT, -_TOP, _TOP),
            ("probability", ""),
            legend=self._legend,
            grid=False,
        )
        chart.ticks("y", None)
        self._alerts = chart.blocks(palette.faded(palette.EDGE, 0.16), name="alerts")
        self._bars = [chart.blocks(palette.class_color(k), name=f"class{k}") for k in (0, 1)]
        chart.line(palette.EDGE, 1, x=[0, 1], y=[0, 0])
        self._line = chart.line(name="line")
        self._heights = [
            chart.labels(palette.MUTED, anchor, (0, down))
            for anchor, down in (("top_center", 4), ("bottom_center", -3))
        ]
        self._grip = chart.labels(boxed=True, name="grip")
        self._outcomes = chart.labels(anchor=None, boxed=True, name="outcomes")
        keys = "The left and right arrow keys move the threshold."
        chart.on_gesture(lambda gesture: gesture.slide(threshold), keys, drags=True)
        self._scenario: Scenario | None = None

    def _take(self, scenario: Scenario, snapshot: Snapshot) -> None:
        self._scenario, classes = scenario, list(map(formats.shortened, scenario.data.classes))
        groups = group_by_probability(scenario.data.y, snapshot.p, _EDGES, scenario.data.counts)
        self._counts = counts = np.array([groups.cases - groups.positives, groups.positives])
        heights = counts / counts.max() * [[-1], [1]]
        for bars, tops in zip(self._bars, heights, strict=True):
            bars.show(left=_EDGES[:-1] + 0.004, right=_EDGES[1:] - 0.004, bottom=0 * tops, top=tops)
        for labels, tops, cases in zip(self._heights, heights, counts, strict=True):
            at = np.flatnonzero(cases)
            texts = list(map(_brief, cases[at]))
            labels.show(x=(_EDGES[at] + _EDGES[at + 1]) / 2, y=tops[at], text=texts)
        titles = f"probability of {classes[1]}", ""
        self.chart.set_axes(self.chart.box, titles)
        keys = (
            legend.marker_key("square", palette.class_color(k), f"{classes[k]}, {where}")
            for k, where in ((1, "above"), (0, "below"))
        )
        called = legend.marker_key("square", "var(--rule)", self._words.calls[1])
        self._legend.show(kit.join([*keys, called]))

    def draw(self, scenario: Scenario, snapshot: Snapshot, counts: Outcomes) -> None:
        if scenario is not self._scenario:
            self._take(scenario, snapshot)
        threshold = snapshot.threshold
        self._alerts.show(left=threshold, right=_RIGHT, bottom=-_TOP, top=_TOP)
        self._line.show(x=[threshold] * 2, y=[-_TOP, _TOP])
        self._grip.show(x=threshold, y=0.85, text="◂ ▸")
        corners = self._words.corners
        texts = [f"{amount(counts[k])} {agreeing(counts[k], corners[k])}" for k in (2, 3, 0, 1)]
        self._outcomes.show(
            x=[_LEFT, _RIGHT] * 2,
            y=[_TOP, _TOP, -_TOP, -_TOP],
            text=texts,
            anchor=["top_left", "top_right", "bottom_left", "bottom_right"],
        )
        self.chart.describe(
            f"The threshold is at {formats.exact(threshold)}: {', '.join(texts)}.",
            lambda: table(
                ["probability up to", *scenario.data.classes],
                ([*map(formats.plain, row)] for row in zip(_EDGES[1:], *self._counts, strict=True)),
            ),
        )
