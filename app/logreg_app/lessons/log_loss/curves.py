"""Log loss and squared error for one example, and how hard each pushes."""

from typing import Any, NamedTuple

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, symbol, table
from logreg_app.lessons.log_loss.race import LOSSES
from logreg_core.arrays import Floats
from logreg_core.model import logit, sigmoid

STYLES = {"log": (palette.GUIDE, "diamond", ()), "squared": (palette.MUTED, "triangle", (8, 4))}
TITLES = {"log": "Log loss", "squared": "Squared error"}
_ALONG = sigmoid(np.linspace(-7, 7, 141))  # closest together where the curves bend most
_EXTREMES = (0.01, 0.99)
_TOP = 5.4


class Charges(NamedTuple):
    log_loss: float
    squared_error: float
    log_gradient: float
    squared_gradient: float


def _curves(p: Floats, y: int) -> list[Floats]:
    z, truth = logit(p), np.full(len(p), y)
    values = [loss.values(z, truth) for loss in LOSSES.values()]
    return values + [loss.slopes(z, truth) for loss in LOSSES.values()]


def charges(p: float, y: int) -> Charges:
    return Charges(*(float(curve[0]) for curve in _curves(np.array([p]), y)))


class Curves(param.Parameterized):
    y: Any = param.Selector(objects={"Attack (y = 1)": 1, "Normal (y = 0)": 0}, label="The truth")
    p = param.Number(
        0.25, bounds=(1e-9, 1 - 1e-9), softbounds=_EXTREMES, step=0.01, label="prediction p"
    )

    def scene(self) -> kit.Scene:
        self.rival = kit.Slot("rival", "span", legend.line_key("muted", "squared error", True))
        key = legend.line_key("guide", "log loss"), self.rival
        box, axes = kit.Box(-0.02, 1.02, -0.2, _TOP), ("probability p given to an attack", "loss")
        self.cost = cost = kit.Chart("cost", "Loss by prediction", box, axes, legend=join(key))
        box, axes = kit.Box(-0.02, 1.02, -0.08, 1.08), (axes[0], "size of gradient")
        self.push = push = kit.Chart(
            "push", "How hard each loss pushes the score", box, axes, small=True
        )
        cost.on_gesture(
            lambda move: move.slide(self.param.p), "Left and right change p.", drags=True
        )
        self.guides = [chart.line(palette.EDGE, 1.5, (3, 3)) for chart in (cost, push)]
        each = [(chart, name, *STYLES[name]) for chart in (cost, push) for name in STYLES]
        self.lines = [chart.line(ink, 3.5, dash, name=name) for chart, name, ink, _, dash in each]
        self.dots = [chart.dots(ink, 17, marker) for chart, _, ink, marker, _ in each]
        self.names = [push.labels(color, boxed=True) for color, _, _ in STYLES.values()]
        self.extremes = cost.dots(palette.PAPER, 10)
        self.notes = (
            cost.labels(anchor="bottom_left", offset=(12, -8), boxed=True, name="left-note"),
            cost.labels(anchor="bottom_right", offset=(-12, -8), boxed=True, name="right-note"),
        )
        self.worked, self.charges = kit.Slot("cost-worked", "p.worked"), kit.Slot("charges", "div")
        self.status = kit.Slot("cost-status", "p.status")
        prediction = kit.slider(self.param.p, label=join(["prediction ", symbol("p")]))
        panel = [kit.control(self.param.y), prediction, self.worked, self.charges, self.status]
        lede = "Being wrong is bad. Being sure and wrong is worse."
        return kit.Scene("What a mistake costs", lede, [cost], panel, [push], "The cost")

    def draw(self) -> None:
        y = self.y
        now, extremes = charges(self.p, y), [charges(p, y) for p in _EXTREMES]
        for line, dot, curve, value in zip(
            self.lines, self.dots, _curves(_ALONG, y), now, strict=True
        ):
            line.show(x=_ALONG, y=np.abs(curve))
            dot.show(x=self.p, y=min(abs(value), _TOP))
        step = self.cost.placed().in_step
        alone = "cost" in step and "rival" not in step  # until the steps come to squared error
        self.rival.show_if(not alone)
        if alone:
            self.lines[1].clear()
            self.dots[1].clear()
        named_at = 0.13 if y else 0.87
        for label, name, slope in zip(
            self.names, TITLES.values(), charges(named_at, y)[2:], strict=True
        ):
            label.show(x=named_at, y=abs(slope), text=name.lower())
        for guide in self.guides:
            guide.show(x=[self.p, self.p], y=[-1, _TOP])
        self.extremes.show(x=list(_EXTREMES), y=[extreme.log_loss for extreme in extremes])
        for note, p, extreme in zip(self.notes, _EXTREMES, extremes, strict=True):
            height = max(extreme.log_loss, 0.7)  # clear of the curve, and of the student's dot
            note.show(x=p, y=height, text=f"p = {p} costs {extreme.log_loss:.2g}")

        said = formats.exact(self.p)
        worked = f"loss = −ln({said if y else f'1 − {said}'}) = {formats.number(now.log_loss, 3)}"
        self.worked.show(worked)
        names = ("log loss", "squared error", "log loss gradient", "squared gradient")
        columns = ([formats.number(value) for value in column] for column in (*extremes, now))
        listing = table(
            ["at p =", *_EXTREMES, "yours"], zip(names, *columns, strict=True), "ruled.compared"
        )
        self.charges.show(listing)
        self.status.show(self._status(self.p if y else 1 - self.p, now))
        summary = (
            f"With y = {y} and p = {said}, log {worked}; squared error is "
            f"{formats.number(now.squared_error)}."
        )
        pushes = (
            f"The gradients are {formats.number(now.log_gradient)} and "
            f"{formats.number(now.squared_gradient)}."
        )

        def both() -> object:
            tried = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
            return table(["p", *names], ([p, *map(formats.number, charges(p, y))] for p in tried))

        self.cost.describe(summary, both)
        self.push.describe(pushes, both)

    def _status(self, for_truth: float, now: Charges) -> str:
        if for_truth < 0.1:
            times = formats.number(now.log_gradient / now.squared_gradient, 0)
            return f"Sure and wrong. Log loss pushes {times} times as hard as squared error."
        if for_truth > 0.9:
            return "Sure and right. Both losses are near 0, and neither pushes much."
        advice = "Slide toward the wrong end, and watch squared error stop pushing."
        return self.status.advice(advice, "p").strip()
