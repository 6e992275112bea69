"""Fitting customers drawn from known weights, to see the weights come back."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.scenarios.logins import LARGEST_SEED
from logreg_core.arrays import Floats
from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS, customers
from logreg_core.inference import summarize
from logreg_core.solver import solve

_FEWEST, _MOST = 50, 5000
_SIZES = np.geomspace(_FEWEST, _MOST, 13).round().astype(int)
_NAMES = ("months", "tickets", "autopay", "bias")
_TRUTH = np.array([*CHURN_WEIGHTS, CHURN_BIAS])
_COLORS = (*map(palette.class_color, (4, 5, 2)), palette.EDGE)
_ASIDE = np.array([0, 0, -0.014, 0.014])  # or the margins of autopay and the bias would be one bar

_customers = lru_cache(maxsize=16)(customers)


@lru_cache(maxsize=512)
def fitted(count: int, seed: int) -> tuple[Floats, Floats]:
    """The weights and bias from the first so many customers, and two standard errors of each."""
    data = _customers(_MOST, seed)
    data = replace(data, X=data.X[:count], y=data.y[:count])
    best = solve(data.X, data.y)
    if best.status != "converged":
        return best.model.flat, np.full(4, np.inf)
    return best.model.flat, 2 * summarize(data, best.model).standard_errors[0]


class Recovery(param.Parameterized):
    customers = param.Integer(500, bounds=(_FEWEST, _MOST), label="customers")
    seed = param.Integer(0, bounds=(0, LARGEST_SEED))

    def _redraw(self) -> None:
        self.seed = (self.seed + 1) % LARGEST_SEED

    def scene(self) -> kit.Scene:
        self._drawn: object = None
        left, right = np.log10([_FEWEST, _MOST])
        self.chart = chart = kit.Chart(
            "recovery",
            "Fitted weights by sample size",
            kit.Box(left - 0.05, right + 0.52, -2.6, 1.6),
            ("customers in the sample", "fitted weight"),
            legend=join(
                [
                    legend.line_key("ink", "fitted"),
                    legend.line_key("ink", "true weight", True),
                    legend.marker_key("square", "var(--rule)", "margin"),
                ]
            ),
            grid=False,
        )
        chart.ticks("x", {float(np.log10(n)): f"{n:,}" for n in (50, 200, 1000, 5000)})
        self.cursor = chart.line(palette.RULE, 14)
        shades = (
            {"fill_color": color, "fill_alpha": 0.16, "line_color": None} for color in _COLORS
        )
        self.bands = [
            kit.Layer(chart, "Patch", shade, ("x", "y"), name=f"{name}-band")
            for name, shade in zip(_NAMES, shades, strict=True)
        ]
        for truth, color in zip(_TRUTH, _COLORS, strict=True):
            chart.line(color, 1.5, (6, 4), x=[left - 1, right], y=[truth, truth])
        self.lines = [chart.line(color) for color in _COLORS]
        self.whiskers = [
            chart.line(color, 3, name=f"{name}-margin")
            for name, color in zip(_NAMES, _COLORS, strict=True)
        ]
        self.dots = [
            chart.dots(color, 14, palette.class_marker(k)) for k, color in enumerate(_COLORS)
        ]
        nudged = _TRUTH + np.array([0, 0, 0.07, -0.07])  # autopay and the bias nearly coincide
        chart.labels(
            anchor="center_left", offset=(12, 0), x=[right] * 4, y=nudged, text=list(_NAMES)
        )
        self.estimates, self.status = (
            kit.Slot("estimates", "div"),
            kit.Slot("recovery-status", "p.status"),
        )
        panel = [
            kit.slider(self.param.customers, log=True),
            kit.row(
                kit.box(self.param.seed), kit.Button("redraw", "Draw new customers", self._redraw)
            ),
            self.estimates,
            self.status,
        ]
        lede = "Hide the weights, and let the data give them back."
        return kit.Scene("Where weights come from", lede, [chart], panel, short_title="Learning")

    def numbers(self) -> dict[str, str]:
        margins = {
            count: fitted(count, 0)[1][_NAMES.index("tickets")] for count in (250, 1000, 4000)
        }
        return {f"margin_{count}": formats.number(margin) for count, margin in margins.items()}

    def _draw_chart(self, x: Floats, path: Floats, margins: Floats, now: int) -> None:
        self.cursor.show(x=[x[now]] * 2, y=[-9, 9])
        known = np.isfinite(margins.sum(axis=1))  # a separated sample has no margins
        for k, at in enumerate(x[now] + _ASIDE):
            low, high = path[:, k] - margins[:, k], path[:, k] + margins[:, k]
            self.lines[k].show(x=x, y=path[:, k])
            self.dots[k].show(x=at, y=path[now, k])
            self.bands[k].show(
                x=np.append(x[known], x[known][::-1]), y=np.append(low[known], high[known][::-1])
            )
            ends = [low[now], high[now]] if known[now] else []
            self.whiskers[k].show(x=[at] * len(ends), y=ends)

    def draw(self) -> None:
        if self._drawn == (self.customers, self.seed):
            return
        self._drawn = self.customers, self.seed
        sizes = sorted({*_SIZES.tolist(), self.customers})
        path, spreads = np.array([fitted(size, self.seed) for size in sizes]).transpose(1, 0, 2)
        values, margins = fitted(self.customers, self.seed)
        self._draw_chart(np.log10(sizes), path, spreads, sizes.index(self.customers))
        rows = [
            [name, formats.number(truth), formats.number(value), f"± {formats.number(margin)}"]
            for name, truth, value, margin in zip(_NAMES, _TRUTH, values, margins, strict=True)
        ]
        self.estimates.show(table(["weight", "true", "fitted", "margin"], rows, "ruled"))
        within = np.count_nonzero(np.abs(values - _TRUTH) <= margins)
        summary = (
            f"From {self.customers:,} synthetic customers, {within} of the 4 are within their "
            "margin of the truth. Each should be, about 19 times in 20."
        )
        if np.isinf(margins).any():
            summary = "These customers are separated, so no weights are best."
        self.status.show(summary)
        self.chart.describe(summary, lambda: _listing(sizes, path, spreads))


def _listing(sizes: list[int], path: Floats, margins: Floats) -> object:
    rows = (
        [size, *(f"{formats.number(w)} ± {formats.number(m)}" for w, m in zip(*fit, strict=True))]
        for size, *fit in zip(sizes, path, margins, strict=True)
    )
    return table(["customers", *_NAMES], rows)
