"""A p-value as an area: the weights that luck alone would give a useless feature."""

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, legend, palette
from logreg_app.lessons.confidence.samples import Estimate
from logreg_core.arrays import Floats

_REACH = 4.0  # standard errors, past which the bell is flat to the eye


def _bell(z: Floats) -> Floats:
    return np.exp(-(z**2) / 2)


class Luck:
    def __init__(self) -> None:
        self.chart = chart = kit.Chart(
            "luck",
            "What luck gives a useless feature",
            kit.Box(-_REACH, _REACH, 0, 1.3),
            ("fitted weight, in standard errors from 0", ""),
            legend=kit.join(
                [
                    legend.line_key("ink", "a useless feature's fits"),
                    legend.marker_key("square", "var(--guide)", "p-value"),
                ]
            ),
            grid=False,
        )
        chart.ticks("y", None)
        fill = {"fill_color": palette.GUIDE, "fill_alpha": 0.45, "line_color": None}
        self._tails = kit.Layer(chart, "Patch", fill, ("x", "y"), name="tails")
        z = np.linspace(-_REACH, _REACH, 81)
        chart.line(width=2.5, x=z.tolist(), y=_bell(z).tolist())
        self._mark = chart.line(palette.GUIDE, 3, name="mark")
        self._label = chart.labels(palette.GUIDE, "bottom_center", boxed=True)

    def draw(self, estimate: Estimate | None) -> None:
        if not estimate:
            self._tails.clear()
            self._mark.clear()
            self._label.show(x=0, y=1.1, text="no best weights, so no p-value")
            self.chart.describe("No weights are best for this sample, so it has no p-value.")
            return
        z = estimate.weight / estimate.error
        tail = np.linspace(min(abs(z), _REACH), _REACH, 30)
        x, y = np.append(tail[0], tail), np.append(0, _bell(tail))
        self._tails.show(x=np.append(-x[::-1], x), y=np.append(y[::-1], y))
        words, at = f"this fit: {formats.number(z)}", min(max(z, -_REACH), _REACH)
        if at == z:
            self._mark.show(x=[z, z], y=[0, 1.1])
            self._label.show(x=z, y=1.1, text=words)
        else:
            self._mark.clear()
            self._label.show(x=at, y=0.1, text=f"{words} →" if z > 0 else f"← {words}")
        self.chart.describe(
            f"A bell curve around 0. This fit is {formats.number(abs(z))} standard errors from 0, "
            f"and the two tails beyond that have an area of {formats.chance(estimate.p_value)}."
        )
