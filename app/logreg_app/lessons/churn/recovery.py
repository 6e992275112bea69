"""Fitting customers drawn from known weights, to see the weights come back."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import param

from logreg_app.models.logins import LARGEST_SEED
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.models.weights import flatten
from logreg_app.views import controls, figures, legend, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, table
from logreg_app.views.scene import Plot, Scene
from logreg_core.arrays import Floats
from logreg_core.boundary import Box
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
        return flatten(best.w, best.b), np.full(4, np.inf)
    return flatten(best.w, best.b), 2 * summarize(data, best.model).standard_errors[0]


class Recovery(param.Parameterized):
    customers = param.Integer(default=500, bounds=(_FEWEST, _MOST))
    seed = param.Integer(default=0, bounds=(0, LARGEST_SEED))

    def settings(self) -> Settings:
        return settings_of(self, "customers", "seed")

    def actions(self) -> Actions:
        return {"redraw": lambda _: self.param.update(seed=(self.seed + 1) % LARGEST_SEED)}

    def scene(self) -> Scene:
        left, right = np.log10([_FEWEST, _MOST])
        chart = Chart(
            "recovery",
            Box(left - 0.05, right + 0.42, -2.6, 1.6),
            ("customers in the sample", "fitted weight"),
            grid=False,
        )
        chart.ticks("x", {float(np.log10(n)): f"{n:,}" for n in (50, 200, 1000, 5000)})
        chart.line("now", palette.RULE, 14)
        for name, truth, color in zip(_NAMES, _TRUTH, _COLORS, strict=True):
            chart.line(f"{name}-truth", color, 1.5, (6, 4), x=[left - 1, right], y=[truth, truth])
            chart.line(name, color, 3)
        for label, (name, color) in enumerate(zip(_NAMES, _COLORS, strict=True)):
            chart.dots(f"{name}-now", color, 14, palette.class_marker(label))
        nudged = _TRUTH + np.array([0, 0, 0.07, -0.07])  # autopay and the bias nearly coincide
        chart.labels(
            "names",
            anchor="center_left",
            offset=(12, 0),
            x=[right] * 4,
            y=nudged,
            text=list(_NAMES),
        )
        key = join(
            [legend.line_key("ink", "fitted"), legend.line_key("ink", "true weight", dashed=True)]
        )
        panel = [
            controls.slider("customers", "customers", _FEWEST, _MOST, 0.02, log=True),
            controls.row(
                controls.field("seed", "Seed"), controls.button("redraw", "Draw new customers")
            ),
            controls.slot("estimates", "div"),
            controls.slot("recovery-status", "p.status"),
        ]
        lede = "Hide the weights, and let the data give them back."
        return Scene(
            "Where weights come from",
            lede,
            [Plot(chart, "Fitted weights by sample size", key)],
            panel,
        )

    def draw(self, frame: Frame) -> None:
        sizes = np.union1d(_SIZES, [self.customers]).tolist()
        path = np.array([fitted(size, self.seed)[0] for size in sizes])
        values, margins = fitted(self.customers, self.seed)
        at = float(np.log10(self.customers))
        frame.layer("recovery.now", x=[at, at], y=[-9, 9])
        for index, name in enumerate(_NAMES):
            frame.layer(f"recovery.{name}", x=np.log10(sizes), y=path[:, index])
            frame.layer(f"recovery.{name}-now", x=[at], y=[float(values[index])])
        rows = [
            [name, figures.number(truth), figures.number(value), f"± {figures.number(margin)}"]
            for name, truth, value, margin in zip(_NAMES, _TRUTH, values, margins, strict=True)
        ]
        frame.html("estimates", table(["weight", "true", "fitted", "margin"], rows, "ruled"))
        within = int((np.abs(values - _TRUTH) <= margins).sum())
        summary = (
            f"From {self.customers:,} synthetic customers, {within} of the 4 are within their "
            "margin "
            "of the truth. Each should be, about 19 times in 20."
        )
        frame.text("recovery-status", summary)
        listing = ([size, *map(figures.number, row)] for size, row in zip(sizes, path, strict=True))
        frame.describe("recovery", summary, lambda: table(["customers", *_NAMES], listing))
