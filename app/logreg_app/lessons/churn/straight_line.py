"""Ordinary regression on a yes-or-no question, and where it goes wrong."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, symbol, table, tag
from logreg_app.views.points import Points, Spots
from logreg_core.arrays import Floats
from logreg_core.datasets import ten_customers
from logreg_core.least_squares import least_squares
from logreg_core.model import score, sigmoid
from logreg_core.solver import solve


class _Feature(NamedTuple):
    column: int
    most: int
    title: str


_FEATURES = {
    "months": _Feature(0, 48, "months as a customer"),
    "tickets": _Feature(1, 10, "support tickets in the last 90 days"),
}
_DATA = ten_customers()
_LOW, _HIGH = -0.65, 1.95


@cache
def _fit(feature: str, curve: str) -> tuple[Floats, float]:
    X = _DATA.X[:, [_FEATURES[feature].column]]
    if curve == "line":
        return least_squares(X, _DATA.y)
    best = solve(X, _DATA.y)
    return best.w, float(best.b)


def _predict(feature: str, curve: str, x: Floats) -> Floats:
    z = score(x[:, np.newaxis], *_fit(feature, curve))
    return z if curve == "line" else sigmoid(z)


def _at(feature: str, curve: str, x: float) -> float:
    return float(_predict(feature, curve, np.array([x]))[0])


class StraightLine(param.Parameterized):
    feature: Any = param.Selector(
        objects={"Months": "months", "Tickets": "tickets"}, label="Predict from"
    )
    curve: Any = param.Selector(
        objects={"A straight line": "line", "A sigmoid": "sigmoid"}, label="Fit"
    )
    at_months = param.Integer(36, bounds=(0, _FEATURES["months"].most), label="Predict at months")
    at_tickets = param.Integer(8, bounds=(0, _FEATURES["tickets"].most), label="Predict at tickets")

    def scene(self) -> kit.Scene:
        self._drawn: object = None
        key = join(
            [
                legend.class_keys(["stayed (0)", "churned (1)"]),
                tag("span.of-model", legend.line_key("ink", "best fit")),
            ]
        )
        self.chart = chart = kit.Chart(
            "fit", "Ten customers", kit.Box(0, 1, _LOW, _HIGH), ("x", "y"), legend=key
        )
        shade = palette.faded(palette.EDGE, 0.17)
        chart.blocks(shade, left=[-99, -99], right=[99, 99], bottom=[-9, 1], top=[0, 9])
        warnings = ["above 1: not a probability", "below 0: not a probability"]
        chart.labels(palette.MUTED, "center_left", x=[0, 0], y=[1.75, -0.45], text=warnings)
        self.straight, self.fit = chart.line(palette.EDGE, 1.5, (5, 5)), chart.line(width=3.5)
        self.guides = chart.line(palette.GUIDE, 2, (6, 4))
        self.probe = chart.dots(palette.GUIDE, 24, "diamond")
        chart.hold_still()
        self.customers = Points(chart, 16)
        self.sliders = {
            name: kit.slider(self.param[f"at_{name}"], label=name) for name in _FEATURES
        }
        self.worked, self.status = (
            kit.Slot("fit-worked", "p.worked.lines"),
            kit.Slot("fit-status", "p.status"),
        )
        self.prediction = kit.Readout("prediction", "predicted chance")
        self.possible = kit.Readout("possible", "a possible one?")
        rows = [
            [name, *map(formats.plain, _DATA.X[:, feature.column])]
            for name, feature in _FEATURES.items()
        ]
        listing = table(
            ["customer", *range(1, 11)], [*rows, ["churned", *_DATA.y.tolist()]], "tight.ruled"
        )
        panel = [
            kit.control(self.param.feature),
            kit.control(self.param.curve),
            *self.sliders.values(),
            self.worked,
            kit.readouts(self.prediction, self.possible),
            self.status,
            tag("div.roomy-only", listing),
        ]
        lede = "Ten customers, and a first try that goes wrong."
        return kit.Scene("Who will cancel?", lede, [chart], panel, short_title="A line fails")

    def numbers(self) -> dict[str, str]:
        asked = {"new": ("months", 1), "loyal": ("months", 36), "unhappy": ("tickets", 8)}
        return {
            name: formats.number(_at(feature, "line", x)) for name, (feature, x) in asked.items()
        }

    def draw(self) -> None:
        feature, x = _FEATURES[self.feature], getattr(self, f"at_{self.feature}")
        inputs = self.feature, self.curve, x, set(self.chart.placed().left_out)
        if inputs == self._drawn:
            return
        self._drawn = inputs
        box = kit.Box(-0.04 * feature.most, 1.04 * feature.most, _LOW, _HIGH)
        self.chart.set_axes(box, (feature.title, "chance of churning"))
        along, known = np.linspace(box.left, box.right, 80), _DATA.X[:, feature.column]
        self.fit.show(x=along, y=_predict(self.feature, self.curve, along))
        self.straight.show(x=along, y=_predict(self.feature, "line", along))
        self.customers.show(Spots(np.column_stack([known, _DATA.y]), _DATA), box)
        value = _at(self.feature, self.curve, x)
        self.guides.show(x=[box.left, x, x], y=[value, value, _LOW])
        self.probe.show(x=x, y=value)
        for name, each in self.sliders.items():
            each.show_if(name == self.feature)

        (w,), b = _fit(self.feature, self.curve)
        total = f"{formats.number(b, 4)} {formats.signed(w, 4)} × {x} = {formats.number(w * x + b)}"
        if self.curve == "line":
            shown = formats.number(value)
            lines = tag("span.aside", "intercept + slope × ", self.feature), tag("span", total)
        else:
            shown = formats.chance(value)
            squeeze = symbol("p"), " = σ(", symbol("z"), ") ", formats.equals_chance(value)
            lines = tag("span", symbol("z"), " = ", total), tag("span", *squeeze)
        self.worked.show(join(lines))
        self.prediction.show(shown)
        self.possible.show("yes" if 0 <= value <= 1 else "no")
        self.status.show(status := self._status(value))
        fits = map(formats.number, _predict(self.feature, self.curve, known))
        listing = list(zip(map(formats.plain, known), _DATA.y, fits, strict=True))
        self.chart.describe(
            f"The {self.curve} predicts {shown} at {x} {self.feature}. {status}",
            lambda: table([self.feature, "churned", "prediction"], listing),
        )

    def _status(self, value: float) -> str:
        if self.curve == "sigmoid":
            return "The sigmoid bends before it reaches 0 or 1, wherever you ask."
        if 0 <= value <= 1:
            advice = self.status.advice("Now slide to the far right.", f"at_{self.feature}")
            return f"That looks like a probability.{advice}"
        percent = formats.number(100 * value, 0)
        advice = self.status.advice("Try the sigmoid.", "curve")
        return f"There is no such thing as a {percent}% chance.{advice}"
