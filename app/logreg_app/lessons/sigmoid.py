"""The S-curve that turns a score into a probability."""

import param

from logreg_app.lessons.base import Lesson
from logreg_app.models.pointing import Gesture
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.views import controls, figures, legend, palette
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, symbol, tag
from logreg_app.views.s_curve import s_curve_chart, s_curve_table, worked_sigmoid
from logreg_app.views.scene import Plot, Scene
from logreg_core.model import sigmoid

_REACH = 8


class Sigmoid(Lesson):
    slug = "sigmoid"

    z = param.Number(default=1.5, bounds=(-1000, 1000))

    def settings(self) -> Settings:
        return settings_of(self, "z")

    def actions(self) -> Actions:
        return {"sigmoid": lambda event: self._drag(Gesture(**event))}

    def _drag(self, gesture: Gesture) -> None:
        self.z = gesture.slid(self.z, -_REACH, _REACH, places=1)

    def scenes(self) -> list[Scene]:
        chart = s_curve_chart("sigmoid", _REACH, ("score z", "probability p"))
        chart.labels("no-label", palette.NEGATIVE_INK, x=[-4.5], y=[0.375], text=["predict no"])
        chart.labels("yes-label", palette.POSITIVE_INK, x=[4.5], y=[0.625], text=["predict yes"])
        chart.line("guides", palette.GUIDE, 2, (6, 4))
        chart.dots("dot", palette.GUIDE, 20)
        chart.labels("value", palette.GUIDE, "center_left", (10, 0), boxed=True)
        key = join(
            [legend.line_key("ink", "the sigmoid"), legend.line_key("guide", "your score", True)]
        )
        plot = Plot(chart, "The sigmoid", key, "Left and right change the score.", draggable=True)
        panel = [
            controls.slider(
                "z", "score z", -_REACH, _REACH, 0.1, label=join(["score ", symbol("z")])
            ),
            controls.slot("worked", "p.worked"),
            controls.readouts(score="score z", probability="probability p", decision="prediction"),
            tag("div.crowd", data_bind="crowd", aria_hidden="true"),
            controls.slot("meaning", "p.status"),
        ]
        lede = "Any score goes in. A probability comes out."
        return [Scene("From a score to a probability", lede, [plot], panel)]

    def figures(self) -> dict[str, str]:
        return {
            name: figures.chance(float(sigmoid(z))) for name, z in (("at_4", 4), ("at_minus_4", -4))
        }

    def draw(self, frame: Frame) -> None:
        p, z = float(sigmoid(self.z)), min(max(self.z, -_REACH), _REACH)
        frame.layer("sigmoid.guides", x=[-_REACH, z, z], y=[p, p, -1])
        frame.layer("sigmoid.dot", x=[z], y=[p])
        label = f"p {figures.equals_chance(p)}"
        frame.layer("sigmoid.value", x=[-_REACH], y=[max(p, 0.1)], text=[label])
        frame.html("worked", worked_sigmoid(self.z))
        frame.text("score", figures.plain(float(f"{self.z:.3g}")))
        frame.text("probability", figures.chance(p))
        frame.text("decision", "yes" if self.z > 0 else "no")

        yeses = round(100 * p)
        frame.html("crowd", tag("i.yes") * yeses + tag("i") * (100 - yeses))
        meaning = f"Of 100 cases with this score, expect about {yeses} to turn out yes (squares)."
        frame.text("meaning", meaning + (" An exact tie is called no." if self.z == 0 else ""))
        summary = f"An S-curve from 0 to 1. At z = {figures.plain(self.z)}, {label}."
        frame.describe("sigmoid", summary, lambda: s_curve_table(_REACH))
        frame.announce(summary)

    def judge(self, answer: float) -> Verdict:
        if abs(answer - float(sigmoid(0))) < 1e-9:
            return Verdict(
                True,
                "e to the power 0 is 1, so p = 1 / (1 + 1) = 0.5. A score of 0 means that the "
                "evidence is evenly balanced.",
            )
        return Verdict(
            False,
            "A score of 0 is neither evidence for yes nor evidence for no. Put z = 0 into "
            "1 / (1 + e^−z), and remember that any number to the power 0 is 1.",
        )
