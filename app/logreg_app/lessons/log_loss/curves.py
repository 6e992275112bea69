"""Log loss and squared error for one example, and how hard each pushes."""

from typing import NamedTuple

import numpy as np
import param

from logreg_app.models.pointing import Gesture
from logreg_app.models.race import LOSSES
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.views import controls, figures, legend, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, symbol, table
from logreg_app.views.scene import Plot, Scene
from logreg_core.arrays import Floats
from logreg_core.boundary import Box
from logreg_core.model import logit, sigmoid

STYLES = {"log": (palette.POSITIVE, "square", ()), "squared": (palette.NEGATIVE, "circle", (8, 4))}
_ALONG = sigmoid(np.linspace(-7, 7, 141))  # closest together where the curves bend most
_EXTREMES = (0.01, 0.99)
_TOP = 5.4


class Charges(NamedTuple):
    log_loss: float
    squared_error: float
    log_push: float
    squared_push: float


def _curves(p: Floats, y: int) -> list[Floats]:
    z, truth = logit(p), np.full(len(p), y)
    values = [loss.values(z, truth) for loss in LOSSES.values()]
    return values + [np.abs(loss.slopes(z, truth)) for loss in LOSSES.values()]


def charges(p: float, y: int) -> Charges:
    return Charges(*(float(curve[0]) for curve in _curves(np.array([p]), y)))


def loss_key() -> object:
    return join(
        [
            legend.line_key("positive", "log loss"),
            legend.line_key("negative", "squared error", True),
        ]
    )


class Curves(param.Parameterized):
    y: param.Selector[str] = param.Selector(default="1", objects=["1", "0"])
    p = param.Number(default=0.25, bounds=(1e-9, 1 - 1e-9))

    def settings(self) -> Settings:
        return settings_of(self, "y", "p")

    def actions(self) -> Actions:
        return {"cost": lambda event: self._drag(Gesture(**event))}

    def _drag(self, gesture: Gesture) -> None:
        self.p = gesture.slid(self.p, *_EXTREMES, places=2)

    def scene(self) -> Scene:
        title = "probability p given to an attack"
        cost = Chart("cost", Box(-0.02, 1.02, -0.2, _TOP), (title, "loss"))
        push = Chart("push", Box(-0.02, 1.02, -0.08, 1.08), ("", "gradient"), small=True)
        for chart in (cost, push):
            chart.line("guide", palette.GUIDE, 1.5, (6, 4))
            for name, (color, _, dash) in STYLES.items():
                chart.line(name, color, 3.5, dash)
            for name, (color, marker, _) in STYLES.items():
                chart.dots(f"{name}-dot", color, 14, marker)
        cost.dots("extremes", palette.PAPER, 10)
        cost.labels("left-note", anchor="bottom_left", offset=(12, -8), boxed=True)
        cost.labels("right-note", anchor="bottom_right", offset=(-6, -30), boxed=True)
        panel = [
            controls.choice("y", "The truth", {"1": "Attack (y = 1)", "0": "Normal (y = 0)"}),
            controls.slider(
                "p", "prediction p", *_EXTREMES, 0.01, label=join(["prediction ", symbol("p")])
            ),
            controls.slot("cost-worked", "p.worked"),
            controls.slot("charges", "div"),
            controls.slot("cost-status", "p.status"),
        ]
        plot = Plot(cost, "Loss by prediction", loss_key(), "Left and right change p.", True)
        lede = "Being wrong is bad. Being sure and wrong is worse."
        return Scene(
            "What a mistake costs",
            lede,
            [plot],
            panel,
            [Plot(push, "How hard each loss pushes the score")],
        )

    def draw(self, frame: Frame) -> None:
        y = int(self.y)
        now, extremes = charges(self.p, y), [charges(p, y) for p in _EXTREMES]
        layers = ("cost.log", "cost.squared", "push.log", "push.squared")
        for layer, curve, value in zip(layers, _curves(_ALONG, y), now, strict=True):
            frame.layer(layer, x=_ALONG, y=curve)
            frame.layer(f"{layer}-dot", x=[self.p], y=[min(value, _TOP)])
        for chart in ("cost", "push"):
            frame.layer(f"{chart}.guide", x=[self.p, self.p], y=[-1, _TOP])
        frame.layer("cost.extremes", x=list(_EXTREMES), y=[e.log_loss for e in extremes])
        for side, p, extreme in zip(("left", "right"), _EXTREMES, extremes, strict=True):
            note = f"p = {p} costs {extreme.log_loss:.2g}"
            frame.layer(f"cost.{side}-note", x=[p], y=[extreme.log_loss], text=[note])

        said = figures.plain(self.p)
        worked = f"loss = −ln({said if y else f'1 − {said}'}) = {figures.number(now.log_loss, 3)}"
        frame.text("cost-worked", worked)
        names = ("log loss", "squared error", "log loss gradient", "squared gradient")
        columns = ([figures.number(value) for value in column] for column in (*extremes, now))
        listing = table(
            ["at p =", *_EXTREMES, "yours"], zip(names, *columns, strict=True), "ruled.compared"
        )
        frame.html("charges", listing)
        frame.text("cost-status", self._status(self.p if y else 1 - self.p, now))
        summary = (
            f"With y = {y} and p = {said}, log {worked}; squared error is "
            f"{figures.number(now.squared_error)}."
        )
        pushes = (
            f"The gradients are {figures.number(now.log_push)} and "
            f"{figures.number(now.squared_push)}."
        )

        def both() -> object:
            tried = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
            return table(["p", *names], ([p, *map(figures.number, charges(p, y))] for p in tried))

        frame.describe("cost", summary, both)
        frame.describe("push", pushes, both)

    @staticmethod
    def _status(for_truth: float, now: Charges) -> str:
        if for_truth < 0.1:
            times = figures.number(now.log_push / now.squared_push, 0)
            return f"Sure and wrong. Log loss pushes {times} times as hard as squared error."
        if for_truth > 0.9:
            return "Sure and right. Both losses are near 0, and neither pushes much."
        return "Slide toward the wrong end, and watch squared error stop pushing."
