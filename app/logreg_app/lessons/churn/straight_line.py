"""Ordinary regression on a yes-or-no question, and where it goes wrong."""

from functools import cache
from typing import NamedTuple

import numpy as np
import param

from logreg_app.models.settings import Settings, settings_of
from logreg_app.views import controls, figures, legend, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, symbol, table, tag
from logreg_app.views.points import draw_points
from logreg_app.views.scene import Plot, Scene
from logreg_core.arrays import Floats
from logreg_core.boundary import Box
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
_LOW, _HIGH = -0.65, 1.95


@cache
def _fit(feature: str, curve: str) -> tuple[Floats, float]:
    data = ten_customers()
    X = data.X[:, [_FEATURES[feature].column]]
    if curve == "line":
        return least_squares(X, data.y)
    best = solve(X, data.y)
    return best.w, float(best.b)


def _predict(feature: str, curve: str, x: Floats) -> Floats:
    z = score(x[:, np.newaxis], *_fit(feature, curve))
    return z if curve == "line" else sigmoid(z)


def _at(feature: str, curve: str, x: float) -> float:
    return float(_predict(feature, curve, np.array([x]))[0])


class StraightLine(param.Parameterized):
    feature: param.Selector[str] = param.Selector(default="months", objects=list(_FEATURES))
    curve: param.Selector[str] = param.Selector(default="line", objects=["line", "sigmoid"])
    at_months = param.Integer(default=36, bounds=(0, _FEATURES["months"].most))
    at_tickets = param.Integer(default=8, bounds=(0, _FEATURES["tickets"].most))

    def settings(self) -> Settings:
        return settings_of(self, "feature", "curve", "at_months", "at_tickets")

    def scene(self) -> Scene:
        chart = Chart("fit", Box(0, 1, _LOW, _HIGH), ("months", "predicted chance of churning"))
        wide = {"left": [-99, -99], "right": [99, 99]}
        chart.blocks("zones", palette.faded(palette.EDGE, 0.17), bottom=[-9, 1], top=[0, 9], **wide)
        chart.labels("warnings", palette.MUTED, "center_left")
        chart.line("other", palette.EDGE, 1.5, (5, 5))
        chart.line("curve", palette.INK, 3.5)
        chart.line("guides", palette.GUIDE, 2, (6, 4))
        chart.dots("customers", size=16)
        chart.labels("stacks", anchor="center_left", offset=(13, -12))
        chart.dots("probe", palette.GUIDE, 17, "diamond")
        key = join(
            [legend.class_keys(["stayed (0)", "churned (1)"]), legend.line_key("ink", "best fit")]
        )
        sliders = (
            tag(
                "div",
                controls.slider(f"at_{name}", f"Predict at {name}", 0, feature.most, 1, label=name),
                data_bind=f"ask-{name}",
            )
            for name, feature in _FEATURES.items()
        )
        data = ten_customers()
        rows = [
            [name, *map(figures.plain, column)]
            for name, column in zip(data.features, data.X.T, strict=True)
        ]
        listing = table(
            ["customer", *range(1, 11)], [*rows[:2], ["churned", *data.y.tolist()]], "tight.ruled"
        )
        panel = [
            controls.choice("feature", "Predict from", {"months": "Months", "tickets": "Tickets"}),
            controls.choice("curve", "Fit", {"line": "A straight line", "sigmoid": "A sigmoid"}),
            *sliders,
            controls.slot("fit-worked", "p.worked.lines"),
            controls.readouts(prediction="predicted chance", possible="a possible one?"),
            controls.slot("fit-status", "p.status"),
            tag("div.roomy-only", listing),
        ]
        lede = "Ten customers, and a first try that goes wrong."
        return Scene("Who will cancel?", lede, [Plot(chart, "Ten customers", key)], panel)

    def figures(self) -> dict[str, str]:
        asked = {"new": ("months", 1), "loyal": ("months", 36), "unhappy": ("tickets", 8)}
        return {
            name: figures.number(_at(feature, "line", x)) for name, (feature, x) in asked.items()
        }

    def draw(self, frame: Frame) -> None:
        feature, data, x = (
            _FEATURES[self.feature],
            ten_customers(),
            getattr(self, f"at_{self.feature}"),
        )
        box = Box(-0.04 * feature.most, 1.04 * feature.most, _LOW, _HIGH)
        frame.axes("fit", box, (feature.title, "predicted chance of churning"))
        warnings = ["above 1: not a probability", "below 0: not a probability"]
        frame.layer("fit.warnings", x=[0, 0], y=[1.75, -0.45], text=warnings)
        along = np.linspace(box.left, box.right, 80)
        other = "line" if self.curve == "sigmoid" else "sigmoid"
        frame.layer("fit.curve", x=along, y=_predict(self.feature, self.curve, along))
        ghost = along if other == "line" else along[:0]
        frame.layer("fit.other", x=ghost, y=_predict(self.feature, other, ghost))
        draw_points(
            frame,
            "fit.customers",
            "fit.stacks",
            np.column_stack([data.X[:, feature.column], data.y]),
            data.y,
        )

        value = _at(self.feature, self.curve, x)
        frame.layer("fit.guides", x=[box.left, x, x], y=[value, value, _LOW])
        frame.layer("fit.probe", x=[x], y=[value])
        for name in _FEATURES:
            frame.show(f"ask-{name}", name == self.feature)

        w, b = _fit(self.feature, self.curve)
        total = (
            f"{figures.number(b, 4)} {figures.signed(w[0], 4)} × {x} = "
            f"{figures.number(w[0] * x + b)}"
        )
        if self.curve == "line":
            shown, lines = (
                figures.number(value),
                [tag("span.aside", "intercept + slope × ", self.feature), tag("span", total)],
            )
        else:
            shown = figures.chance(value)
            lines = [
                tag("span", symbol("z"), " = ", total),
                tag("span", symbol("p"), " = σ(", symbol("z"), ") ", figures.equals_chance(value)),
            ]
        frame.html("fit-worked", join(lines))
        frame.text("prediction", shown)
        frame.text("possible", "yes" if 0 <= value <= 1 else "no")
        status = self._status(value)
        frame.text("fit-status", status)
        frame.describe(
            "fit",
            f"The {self.curve} predicts {shown} at {x} {self.feature}. {status}",
            lambda: table(
                [self.feature, "churned", "prediction"],
                (
                    [figures.plain(at), y, figures.number(_at(self.feature, self.curve, at))]
                    for at, y in zip(data.X[:, feature.column], data.y, strict=True)
                ),
            ),
        )

    def _status(self, value: float) -> str:
        if self.curve == "sigmoid":
            return "The sigmoid bends before it reaches 0 or 1, wherever you ask."
        if 0 <= value <= 1:
            return "That looks like a probability. Now slide to the far right."
        return (
            f"There is no such thing as a {figures.number(100 * value, 0)}% chance. Try the "
            "sigmoid."
        )
