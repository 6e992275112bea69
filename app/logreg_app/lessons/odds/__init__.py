"""Probability, odds and log-odds, and what one weight means."""

import math
from functools import cache, partial
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, palette, table, tag
from logreg_app.lessons.odds import questions
from logreg_app.lessons.odds.changes import CHANGES, WEIGHTS, power_of_e
from logreg_app.lessons.odds.scales import EDGE, Scales, short, three_ways
from logreg_app.scenarios.customers import EXAMPLES
from logreg_app.scenarios.logins import seeded_logins
from logreg_app.views.s_curve import s_curve_chart, s_curve_table
from logreg_core.datasets import CHURN_BIAS
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds
from logreg_core.solver import solve

_EXAMPLES = {name: EXAMPLES[name] for name in "AB"}  # yours opens where C stands


@cache
def _login_numbers() -> dict[str, str]:
    data = seeded_logins()
    best = solve(data.X, data.y)
    failed, risk = map(formats.number, odds(best.w))
    bias, one_in = formats.number(float(best.b)), f"{1 / float(odds(best.b)):,.0f}"
    return {"failed": failed, "risk": risk, "login_bias": bias, "one_in": one_in}


class Odds(kit.Lesson):
    z = param.Number(0.0, bounds=(-4.61, 4.61), softbounds=(-4.6, 4.6), step=0.1, label="log-odds")
    change: Any = param.Selector(
        objects={"+1 ticket": "ticket", "Autopay on": "autopay", "+1 month": "month"}
    )
    p = kit.derived(
        param.Number,
        lambda self: float(sigmoid(self.z)),
        lambda self, p: self.param.update(z=float(logit(p))),
        default=0.5,
        bounds=(0.01, 0.99),
        step=0.01,
        label="probability",
    )
    odds = kit.derived(
        param.Number,
        lambda self: float(odds(self.z)),
        lambda self, ratio: self.param.update(z=math.log(ratio)),
        default=1,
        bounds=(0.01, 100),
        label="odds",
    )

    def settings(self) -> list[kit.Parameter]:
        return [self.param.z, self.param.change]

    def scenes(self) -> list[kit.Scene]:
        self.scales = Scales()
        keys = "Left and right move along them."
        self.scales.chart.on_gesture(lambda move: move.slide(self.param.z), keys, drags=True)
        title = "The same step sideways, a different step up"
        self.curve = curve = s_curve_chart("steps", title, EDGE, ("log-odds", "probability"))
        self.moves, self.before = curve.line(palette.POSITIVE), curve.dots(palette.GUIDE, 10)
        self.after, self.names = (
            curve.dots(palette.POSITIVE, 10, "square"),
            curve.labels(offset=(-14, -13)),
        )
        self.sentence, self.shifts = (
            kit.Slot("sentence", "p.worked.sentence"),
            kit.Slot("shifts", "div"),
        )
        logins = _login_numbers()
        panel = [
            tag(
                "div.sliders",
                kit.slider(self.param.p, text=short),
                kit.slider(self.param.odds, log=True, text=short),
                kit.slider(self.param.z, text=formats.number),
            ),
            kit.control(self.param.change),
            self.sentence,
            self.shifts,
            tag(
                "p.hint.roomy-only",
                f"In the login lab, one more failed login multiplies the odds of an attack by "
                f"{logins['failed']}, and one more point of risk by {logins['risk']}.",
            ),
        ]
        lede = "Three ways to say the same chance."
        return [kit.Scene("What a weight means", lede, [self.scales.chart], panel, [curve])]

    def numbers(self) -> dict[str, str]:
        quoted = {name: formats.number(float(odds(w))) for name, w in WEIGHTS.items()}
        quoted |= {f"{name}_weight": formats.number(w, 1) for name, w in WEIGHTS.items()}
        for name, customer in _EXAMPLES.items():
            after = customer._replace(tickets=customer.tickets + 1)
            quoted |= {
                name: formats.percent(customer.p, 0),
                f"{name}_after": formats.percent(after.p, 0),
            }
        quoted |= zip(("base_p", "base_odds", "bias"), three_ways(CHURN_BIAS), strict=True)
        for name, p in ("likely", 0.8), ("unlikely", 0.2):
            _, quoted[f"{name}_odds"], quoted[f"{name}_z"] = three_ways(float(logit(p)))
        quoted["two_tickets"] = formats.number(float(odds(2 * WEIGHTS["ticket"])))
        return quoted | _login_numbers()

    def draw(self) -> None:
        w, change = WEIGHTS[self.change], CHANGES[self.change]
        step = self.screen.in_step
        self.scales.draw(self.z, w, with_change=not step or "change" in step)
        people = {name: customer.z for name, customer in _EXAMPLES.items()} | {"yours": self.z}
        before = np.array(list(people.values()))
        after, lower, gap = before + w, before + min(w, 0), np.full(len(people), np.nan)
        self.before.show(x=before, y=sigmoid(before))
        self.after.show(x=after, y=sigmoid(after))
        self.names.show(x=lower, y=sigmoid(lower), text=list(people))
        self.moves.show(
            x=np.column_stack([before, after, after, gap]).ravel(),
            y=sigmoid(np.column_stack([before, before, after, gap]).ravel()),
        )

        power = power_of_e(formats.number(w, 1))
        factor = tag("b", formats.number(float(odds(w))))
        self.sentence.show(
            join(
                [
                    f"{change} multiplies anyone’s odds of churning by its odds ratio, ",
                    power,
                    " = ",
                    factor,
                    ".",
                ]
            )
        )
        rows = []
        for name, z in people.items():
            chances = formats.percents(*sigmoid([z, z + w]))
            rows.append([name, " → ".join(map(short, odds([z, z + w]))), " → ".join(chances)])
        self.shifts.show(table(["customer", "odds", "probability"], rows, "ruled.fixed"))
        now, then = three_ways(self.z), ", ".join(three_ways(self.z + w))
        summary = (
            f"Probability {now[0]}, odds {now[1]}, log-odds {now[2]}. {change} makes them {then}."
        )
        listing = map(three_ways, range(-4, 5))
        self.scales.chart.describe(
            summary, lambda: table(["probability", "odds", "log-odds"], listing)
        )
        self.curve.describe(
            "Each customer before and after, on the S-curve.", lambda: s_curve_table(5)
        )
        self.announce(summary)

    def questions(self) -> dict[str, kit.Template]:
        return {
            "set-odds": partial(questions.set_odds, lambda: self.z),
            "ratio": questions.ratio,
            "most-moved": questions.most_moved,
            "new-chance": questions.new_chance,
        }
