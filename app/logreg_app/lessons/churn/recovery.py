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
_COLORS = (palette.NEGATIVE, palette.POSITIVE, palette.class_color(2), palette.EDGE)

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
        left, right = np.log10([_FEWEST, _MOST])
        self.chart = chart = kit.Chart(
            "recovery",
            "Fitted weights by sample size",
            kit.Box(left - 0.05, right + 0.52, -2.6, 1.6),
            ("customers in the sample", "fitted weight"),
            legend=join(
                [legend.line_key("ink", "fitted"), legend.line_key("ink", "true weight", True)]
            ),
            grid=False,
        )
        chart.ticks("x", {float(np.log10(n)): f"{n:,}" for n in (50, 200, 1000, 5000)})
        self.cursor = chart.line(palette.RULE, 14)
        for truth, color in zip(_TRUTH, _COLORS, strict=True):
            chart.line(color, 1.5, (6, 4), x=[left - 1, right], y=[truth, truth])
        self.lines = [chart.line(color) for color in _COLORS]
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

    def draw(self) -> None:
        sizes = np.union1d(_SIZES, [self.customers]).tolist()
        path = np.array([fitted(size, self.seed)[0] for size in sizes])
        values, margins = fitted(self.customers, self.seed)
        at = float(np.log10(self.customers))
        self.cursor.show(x=[at, at], y=[-9, 9])
        for line, dot, weights, value in zip(self.lines, self.dots, path.T, values, strict=True):
            line.show(x=np.log10(sizes), y=weights)
            dot.show(x=at, y=value)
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
        listing = ([size, *map(formats.number, fit)] for size, fit in zip(sizes, path, strict=True))
        self.chart.describe(summary, lambda: table(["customers", *_NAMES], listing))
