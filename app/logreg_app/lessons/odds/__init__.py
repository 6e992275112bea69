"""Probability, odds and log-odds, and what one weight means."""

import math
from functools import cache

import numpy as np
import param
from markupsafe import Markup

from logreg_app.lessons.base import Lesson
from logreg_app.lessons.odds import scales
from logreg_app.lessons.odds.scales import short, three_ways
from logreg_app.models.customers import EXAMPLES
from logreg_app.models.logins import seeded_logins
from logreg_app.models.pointing import Gesture
from logreg_app.models.settings import Actions, Setting, Settings, parse_within, settings_of
from logreg_app.views import controls, figures, legend, palette
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, table, tag
from logreg_app.views.s_curve import s_curve_chart, s_curve_table
from logreg_app.views.scene import Plot, Scene
from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds
from logreg_core.solver import solve

_WEIGHTS = dict(zip(("month", "ticket", "autopay"), CHURN_WEIGHTS, strict=True))
_CHANGES = {"ticket": "One more ticket", "autopay": "Turning autopay on", "month": "One more month"}
_SUREST = 0.99
_REACH = 4.6  # in log-odds
_ASKED = 0.2


@cache
def _login_figures() -> dict[str, str]:
    data = seeded_logins()
    best = solve(data.X, data.y)
    failed, risk = (figures.number(factor) for factor in odds(best.w))
    one_in = f"{1 / float(odds(best.b)):,.0f}"
    return {
        "failed": failed,
        "risk": risk,
        "login_bias": figures.number(float(best.b)),
        "one_in": one_in,
    }


class Odds(Lesson):
    slug = "odds"

    z = param.Number(default=0.0, bounds=(-4.61, 4.61))
    change: param.Selector[str] = param.Selector(default="ticket", objects=list(_CHANGES))

    def settings(self) -> Settings:
        def set_p(text: str) -> None:
            self.z = float(logit(parse_within(text, 0.01, _SUREST)))

        def set_odds(text: str) -> None:
            self.z = math.log(parse_within(text, 0.01, 100))

        return settings_of(self, "z", "change") | {
            "p": Setting(lambda: short(float(sigmoid(self.z))), set_p, in_link=False),
            "odds": Setting(lambda: short(float(odds(self.z))), set_odds, in_link=False),
        }

    def actions(self) -> Actions:
        return {"scales": lambda event: self._drag(Gesture(**event))}

    def _drag(self, gesture: Gesture) -> None:
        self.z = gesture.slid(self.z, -_REACH, _REACH, places=1)

    def scenes(self) -> list[Scene]:
        curve = s_curve_chart("steps", scales.EDGE, ("log-odds", "probability"), small=True)
        curve.line("moves", palette.POSITIVE, 3)
        curve.dots("before", palette.GUIDE, 10)
        curve.dots("after", palette.POSITIVE, 10, "square")
        curve.labels("names", offset=(-14, -13))
        key = join(
            [
                legend.marker_key("circle", "var(--guide)", "your customer"),
                legend.class_key(1, "after the change"),
            ]
        )
        plot = Plot(
            scales.new_chart(),
            "Three scales for one chance",
            key,
            "Left and right move along them.",
            True,
        )
        logins = _login_figures()
        panel = [
            tag(
                "div.sliders",
                controls.slider("p", "probability", 0.01, _SUREST, 0.01),
                controls.slider("odds", "odds", 0.01, 100, 0.02, log=True),
                controls.slider("z", "log-odds", -_REACH, _REACH, 0.1),
            ),
            controls.choice(
                "change",
                "Change",
                {"ticket": "+1 ticket", "autopay": "Autopay on", "month": "+1 month"},
            ),
            controls.slot("sentence", "p.worked.sentence"),
            controls.slot("shifts", "div"),
            tag(
                "p.hint.roomy-only",
                f"In the login lab, one more failed login multiplies the odds of an attack by "
                f"{logins['failed']}, and one more point of risk by {logins['risk']}.",
            ),
        ]
        lede = "Three ways to say the same chance."
        return [
            Scene(
                "What a weight means",
                lede,
                [plot],
                panel,
                [Plot(curve, "The same step sideways, a different step up")],
            )
        ]

    def figures(self) -> dict[str, str]:
        quoted = {name: figures.number(float(odds(w))) for name, w in _WEIGHTS.items()}
        quoted |= {f"{name}_weight": figures.number(w, 1) for name, w in _WEIGHTS.items()}
        for name, customer in EXAMPLES.items():
            after = customer._replace(tickets=customer.tickets + 1)
            quoted |= {
                name: figures.percent(customer.p, 0),
                f"{name}_after": figures.percent(after.p, 0),
            }
        base_p, base_odds, bias = three_ways(CHURN_BIAS)
        quoted |= {"base_p": base_p, "base_odds": base_odds, "bias": bias}
        return quoted | _login_figures() | {"asked": figures.percent(_ASKED, 0)}

    def draw(self, frame: Frame) -> None:
        w = _WEIGHTS[self.change]
        frame.control("z", self.z, text=figures.number(self.z))
        scales.draw(frame, self.z, w)

        people = {name: customer.z for name, customer in EXAMPLES.items()} | {"yours": self.z}
        before = np.array(list(people.values()))
        after, gap = before + w, np.full(len(people), np.nan)
        frame.layer("steps.before", x=before, y=sigmoid(before))
        frame.layer("steps.after", x=after, y=sigmoid(after))
        frame.layer(
            "steps.names",
            x=np.minimum(before, after),
            y=sigmoid(np.minimum(before, after)),
            text=list(people),
        )
        corners = (
            np.column_stack([before, after, after, gap]),
            np.column_stack([before, before, after, gap]),
        )
        frame.layer("steps.moves", x=corners[0].ravel(), y=sigmoid(corners[1].ravel()))

        factor, change = figures.number(float(odds(w))), _CHANGES[self.change]
        power = tag("span.symbol", tag("i", "e"), tag("sup", figures.number(w, 1)))
        frame.html(
            "sentence",
            join(
                [
                    f"{change} multiplies anyone’s odds of churning by ",
                    power,
                    " = ",
                    tag("b", factor),
                    ".",
                ]
            ),
        )
        frame.html("shifts", self._shifts(people, w))
        now, then = three_ways(self.z), three_ways(self.z + w)
        summary = (
            f"Probability {now[0]}, odds {now[1]}, log-odds {now[2]}. {change} makes them "
            f"{', '.join(then)}."
        )
        frame.describe(
            "scales",
            summary,
            lambda: table(["probability", "odds", "log-odds"], map(three_ways, range(-4, 5))),
        )
        frame.describe(
            "steps", "Each customer before and after, on the S-curve.", lambda: s_curve_table(5)
        )
        frame.announce(summary)

    @staticmethod
    def _shifts(people: dict[str, float], w: float) -> Markup:
        rows = []
        for name, z in people.items():
            (p, o, _), (new_p, new_o, _) = three_ways(z), three_ways(z + w)
            rows.append([name, f"{o} → {new_o}", f"{p} → {new_p}"])
        return table(["customer", "odds", "probability"], rows, "ruled.fixed")

    def judge(self, answer: float) -> Verdict:
        before, w = float(logit(_ASKED)), _WEIGHTS["ticket"]
        p, start, end = float(sigmoid(before + w)), float(odds(before)), float(odds(before + w))
        if abs(answer - p) <= 0.006:
            return Verdict(
                True,
                f"The odds go from {short(start)} to {short(end)}, and {short(end)} / "
                f"(1 + {short(end)}) is {figures.percent(p)}. The odds doubled; the probability "
                "did not.",
            )
        if abs(answer - end) <= 0.006:
            return Verdict(False, "Those are the new odds. Turn them back: p = odds / (1 + odds).")
        return Verdict(
            False,
            "The weight multiplies the odds, not the probability. Turn the probability into odds, "
            "multiply, and turn the result back.",
        )
