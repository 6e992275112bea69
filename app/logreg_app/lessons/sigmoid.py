"""The S-curve that turns a score into a probability."""

import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, symbol, tag
from logreg_app.views.s_curve import s_curve_chart, s_curve_table, worked_sigmoid
from logreg_core.model import sigmoid
from logreg_core.odds import odds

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
        chances = {name: formats.chance(float(sigmoid(z))) for name, z in quoted.items()}
        return chances | {"of_100": str(round(100 * float(sigmoid(1))))}

    def draw(self) -> None:
        p, z = float(sigmoid(self.z)), min(max(self.z, -_REACH), _REACH)
        label = f"p {formats.equals_chance(p)}"
        self.guides.show(x=[-_REACH, z, z], y=[p, p, -1])
        self.dot.show(x=z, y=p)
        self.label.show(x=-_REACH, y=max(p, 0.1), text=label)
        self.worked.show(worked_sigmoid(self.z))
        self.score.show(formats.plain(formats.significant(self.z, 3)))
        self.chance.show(formats.chance(p))
        self.decision.show("yes" if self.z > 0 else "no")

        yeses = round(100 * p)
        self.crowd.show(tag("i.yes") * yeses + tag("i") * (100 - yeses))
        meaning = f"Of 100 cases with this score, expect about {yeses} to turn out yes (squares)."
        self.meaning.show(meaning + " An exact tie is called no." * (self.z == 0))
        summary = f"An S-curve from 0 to 1. At z = {formats.plain(self.z)}, {label}."
        self.chart.describe(summary, lambda: s_curve_table(_REACH))

    def questions(self) -> dict[str, kit.Template]:
        return {"nudge": _nudge, "by-hand": _by_hand, "target": self._target}

    def _target(self, dice: kit.Dice) -> kit.Reach:
        z = dice.sign() * dice.number(0.3, 3, 0.1)
        goal = round(100 * float(sigmoid(z)))

        def check() -> kit.Verdict:
            now = round(100 * float(sigmoid(self.z)))
            advice = f"The score must go {'up' if now < goal else 'down'}."
            return kit.Verdict(now == goal, "" if now == goal else f"You have {now}. {advice}")

        return kit.Reach(
            f"Move the score until {goal} of the 100 cases are expected to turn out yes.",
            check,
            working=f"A score of {formats.plain(z)} gives p = {formats.chance(float(sigmoid(z)))}, "
            f"or about {goal} in 100. Chances {'above' if z > 0 else 'below'} one half need a "
            f"{'positive' if z > 0 else 'negative'} score.",
            solution=f"z={z}",
            setup="z=0",
        )


def _nudge(dice: kit.Dice) -> kit.Predict:
    side = dice.sign()
    starts = [dice.number(-0.9, -0.1, 0.1), side * dice.number(2, 3, 0.5) - 0.5]
    starts.append(-side * dice.number(4, 6, 0.5))
    moves = [f"From {formats.plain(z)} to {formats.plain(z + 1)}" for z in starts]
    gains = [float(sigmoid(z + 1) - sigmoid(z)) for z in starts]
    extreme, best, hint = dice.pick(
        [
            ("least", 2, "The curve is still climbing there. Where is it flattest?"),
            ("most", 0, "Out there the curve has begun to flatten. Where is it steepest?"),
        ]
    )
    return kit.Predict(
        f"The score goes up by 1. In which case does the probability go up the {extreme}?",
        moves[best],
        {move: hint for move in moves if move != moves[best]},
        working=" ".join(
            f"{move}, p gains {formats.number(gain, 3)}."
            for move, gain in zip(moves, gains, strict=True)
        ),
        proof=f"z={round(starts[best] + 0.5, 1)}",
        shuffle=dice,
    )


def _by_hand(dice: kit.Dice) -> kit.Calculate:
    z = dice.sign() * dice.number(0.15, 2.5, 0.05)
    power, p = float(odds(-z)), float(sigmoid(z))
    raised = join([symbol("e"), tag("sup", formats.plain(-z))])
    return kit.Calculate(
        f"A case has a score of {formats.plain(z)}. Use the formula, and a calculator, to find "
        "its probability to two decimal places.",
        p,
        hint=join(["First work out ", raised, ". Add 1, and divide 1 by the result."]),
        slips=[
            (1 - p, join(["Mind the minus sign in the formula: the power here is ", raised, "."])),
            (power, join(["That is ", raised, ". Now add 1, and divide 1 by the result."])),
            (1 + power, "That is the bottom of the fraction. Now divide 1 by it."),
            (1 / (1 + 10**-z), "The base is e, about 2.718, and not 10."),
        ],
        working=join(
            [
                raised,
                f" = {formats.number(power, 3)}, so p = 1 / (1 + {formats.number(power, 3)}) = "
                f"{formats.chance(p)}.",
            ]
        ),
    )
