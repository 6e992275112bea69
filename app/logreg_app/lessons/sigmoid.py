"""The S-curve that turns a score into a probability."""

import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, symbol, tag
from logreg_app.views.s_curve import s_curve_chart, s_curve_table, worked_sigmoid
from logreg_core.model import sigmoid

_REACH = 8


class Sigmoid(kit.Lesson):
    z = param.Number(
        1.5, bounds=(-1000, 1000), softbounds=(-_REACH, _REACH), step=0.1, label="score z"
    )

    def scenes(self) -> list[kit.Scene]:
        key = legend.line_key("ink", "the sigmoid"), legend.line_key("guide", "your score", True)
        axes = "score z", "probability p"
        self.chart = chart = s_curve_chart("sigmoid", "The sigmoid", _REACH, axes, join(key))
        chart.on_gesture(
            lambda move: move.slide(self.param.z), "Left and right change the score.", drags=True
        )
        chart.labels(palette.NEGATIVE_INK, x=[-4.5], y=[0.375], text=["predict no"])
        chart.labels(palette.POSITIVE_INK, x=[4.5], y=[0.625], text=["predict yes"])
        self.guides, self.dot = chart.line(palette.GUIDE, 2, (6, 4)), chart.dots(palette.GUIDE, 20)
        self.label = chart.labels(palette.GUIDE, "center_left", (10, 0), boxed=True)
        self.worked, self.meaning = kit.Slot("worked", "p.worked"), kit.Slot("meaning", "p.status")
        self.crowd = kit.Slot("crowd", "div.crowd", aria_hidden="true")
        self.score, self.chance = (
            kit.Readout("score", "score z"),
            kit.Readout("probability", "probability p"),
        )
        self.decision = kit.Readout("decision", "prediction")
        panel = [
            kit.slider(self.param.z, label=join(["score ", symbol("z")])),
            self.worked,
            kit.readouts(self.score, self.chance, self.decision),
            self.crowd,
            self.meaning,
        ]
        lede = "Any score goes in. A probability comes out."
        return [kit.Scene("From a score to a probability", lede, [chart], panel)]

    def numbers(self) -> dict[str, str]:
        quoted = {"at_4": 4, "at_minus_4": -4}
        return {name: formats.chance(float(sigmoid(z))) for name, z in quoted.items()}

    def draw(self) -> None:
        p, z = float(sigmoid(self.z)), min(max(self.z, -_REACH), _REACH)
        label = f"p {formats.equals_chance(p)}"
        self.guides.show(x=[-_REACH, z, z], y=[p, p, -1])
        self.dot.show(x=z, y=p)
        self.label.show(x=-_REACH, y=max(p, 0.1), text=label)
        self.worked.show(worked_sigmoid(self.z))
        self.score.show(formats.plain(float(f"{self.z:.3g}")))
        self.chance.show(formats.chance(p))
        self.decision.show("yes" if self.z > 0 else "no")

        yeses = round(100 * p)
        self.crowd.show(tag("i.yes") * yeses + tag("i") * (100 - yeses))
        meaning = f"Of 100 cases with this score, expect about {yeses} to turn out yes (squares)."
        self.meaning.show(meaning + " An exact tie is called no." * (self.z == 0))
        summary = f"An S-curve from 0 to 1. At z = {formats.plain(self.z)}, {label}."
        self.chart.describe(summary, lambda: s_curve_table(_REACH))

    def judge(self, answer: float) -> kit.Verdict:
        if abs(answer - float(sigmoid(0))) < 1e-9:
            return kit.Verdict(
                True,
                "e to the power 0 is 1, so p = 1 / (1 + 1) = 0.5. A score of 0 means that the "
                "evidence is evenly balanced.",
            )
        return kit.Verdict(
            False,
            "A score of 0 is neither evidence for yes nor evidence for no. Put z = 0 into "
            "1 / (1 + e^−z), and remember that any number to the power 0 is 1.",
        )
