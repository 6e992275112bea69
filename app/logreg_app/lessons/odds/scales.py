"""Probability, odds and log-odds as three rulers, one above the other."""

import math
from typing import Any

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds

EDGE = 5.9  # in log-odds
_RULERS: dict[str, dict[float, str]] = {
    "probability": {float(logit(p)): f"{p:.0%}" for p in (0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99)},
    "odds": {math.log(o): formats.plain(o) for o in (0.01, 0.1, 0.3, 1, 3, 10, 100)},
    "log-odds": {z: formats.plain(z) for z in range(-4, 5)},
}
_ROWS = [0, -1, -2]


def short(value: float) -> str:
    if 1e-4 <= value < 1e6:
        return formats.plain(formats.significant(value, 3))
    return formats.digits(value, 2)


def three_ways(z: float) -> list[str]:
    return [formats.percents(float(sigmoid(z)))[0], short(float(odds(z))), formats.number(z)]


class Scales:
    def __init__(self, noun: str) -> None:
        yours = legend.marker_key("circle", "var(--guide)", f"your {noun}")
        self._after = kit.Slot(
            "after-key", "span", legend.marker_key("square", "var(--ink)", "after the change")
        )
        key, box = join([yours, self._after]), kit.Box(-EDGE, EDGE, -2.5, 0.75)
        self.chart = chart = kit.Chart(
            "scales", "Three scales for one chance", box, legend=key, grid=False
        )
        chart.ticks("x", None)
        chart.ticks("y", None)
        self._shift = chart.blocks(palette.faded(palette.GUIDE, 0.15))
        for row, ticks in zip(_ROWS, _RULERS.values(), strict=True):
            marks = np.array([[(z, row), (z, row - 0.08), (np.nan, np.nan)] for z in ticks])
            x, y = np.vstack([marks.reshape(-1, 2), [(-EDGE, row), (EDGE, row)]]).T
            chart.line(palette.EDGE, 2, x=x, y=y)
            places: dict[str, Any] = {"x": list(ticks), "y": [row - 0.08] * len(ticks)}
            chart.labels(palette.MUTED, "top_center", (0, 3), text=list(ticks.values()), **places)
        self._names = chart.labels(anchor=None, offset=(0, -6))
        self._dots = chart.dots(palette.GUIDE, 14), chart.dots(palette.INK, 14, "square")
        colors = palette.GUIDE, palette.INK
        self._labels = [chart.labels(color, None, (0, -11), boxed=True) for color in colors]

    def draw(self, start: float, w: float, with_change: bool) -> None:
        self._shift.show(left=start, right=start + w, bottom=-2, top=0)
        # The rulers' names keep to the end that the values leave free.
        edge, anchor = (EDGE, "bottom_right") if start + w / 2 < -0.5 else (-EDGE, "bottom_left")
        self._names.show(x=[edge] * 3, y=_ROWS, text=list(_RULERS), anchor=[anchor] * 3)
        ends = (start, w > 0), (start + w, w < 0)
        for dots, labels, (z, on_left) in zip(self._dots, self._labels, ends, strict=True):
            at, texts = min(max(z, -EDGE), EDGE), three_ways(z)
            dots.show(x=[z] * 3, y=_ROWS)
            if at != z:  # off the end of the rulers
                on_left = z > 0
                texts = [f"{text} →" if on_left else f"← {text}" for text in texts]
            nudge, anchor = (-0.06, "bottom_right") if on_left else (0.06, "bottom_left")
            labels.show(x=[at + nudge] * 3, y=_ROWS, text=texts, anchor=[anchor] * 3)
        self._after.show_if(with_change)
        if not with_change:
            for layer in self._shift, self._dots[1], self._labels[1]:
                layer.clear()
