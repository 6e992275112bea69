"""The changes to a customer whose effect the lesson shows."""

from markupsafe import Markup

from logreg_app.kit import tag
from logreg_core.datasets import CHURN_WEIGHTS

WEIGHTS = dict(zip(("month", "ticket", "autopay"), CHURN_WEIGHTS, strict=True))
CHANGES = {"ticket": "One more ticket", "autopay": "Turning autopay on", "month": "One more month"}


def power_of_e(exponent: str) -> Markup:
    return tag("span.symbol", tag("i", "e"), tag("sup", exponent))
