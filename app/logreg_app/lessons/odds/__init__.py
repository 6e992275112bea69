"""Probability, odds and log-odds, and what one weight means."""

from functools import cache, partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.odds import questions
from logreg_app.lessons.odds.chance import Chance
from logreg_app.lessons.odds.changes import CHANGES, WEIGHTS
from logreg_app.lessons.odds.scales import three_ways
from logreg_app.scenarios.customers import EXAMPLES
from logreg_app.scenarios.logins import seeded_logins
from logreg_core.datasets import CHURN_BIAS
from logreg_core.model import logit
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


class Odds(Chance):
    change: Any = param.Selector(
        objects={"+1 ticket": "ticket", "Autopay on": "autopay", "+1 month": "month"}
    )

    def settings(self) -> list[kit.Parameter]:
        return [self.param.z, self.param.change]

    def scenes(self) -> list[kit.Scene]:
        logins = _login_numbers()
        hint = tag(
            "p.hint.roomy-only",
            f"In the login lab, one more failed login multiplies the odds of an attack by "
            f"{logins['failed']}, and one more point of risk by {logins['risk']}.",
        )
        return [self.scene("customer", kit.control(self.param.change), hint)]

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
        exponent, ratio = formats.number(w, 1), formats.number(float(odds(w)))
        self.say_ratio(change, "anyone’s odds of churning", exponent, ratio)
        self.draw_change(change, w, {name: customer.z for name, customer in _EXAMPLES.items()})

    def questions(self) -> dict[str, kit.Template]:
        return {
            "set-odds": partial(questions.set_odds, lambda: self.z),
            "ratio": questions.ratio,
            "most-moved": questions.most_moved,
            "new-chance": questions.new_chance,
        }
