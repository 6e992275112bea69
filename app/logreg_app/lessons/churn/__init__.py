"""Who cancels a subscription: why a line fails, what works instead, and where weights come from."""

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.churn.calculator import Calculator
from logreg_app.lessons.churn.recovery import Recovery
from logreg_app.lessons.churn.straight_line import StraightLine
from logreg_app.scenarios.customers import Customer

_ASKED = Customer(months=10, tickets=2, autopay=1)


class Churn(kit.Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.line, self.calculator, self.recovery = StraightLine(), Calculator(), Recovery()

    def settings(self) -> list[kit.Parameter]:
        return kit.declared(self.line, self.calculator, self.recovery)

    def scenes(self) -> list[kit.Scene]:
        return [self.line.scene(), self.calculator.scene(), self.recovery.scene()]

    def numbers(self) -> dict[str, str]:
        asked = {"asked_months": str(_ASKED.months), "asked_tickets": str(_ASKED.tickets)}
        return self.line.numbers() | self.calculator.numbers() | asked

    def draw(self) -> None:
        self.line.draw()
        self.calculator.draw()
        self.recovery.draw()

    def judge(self, answer: float) -> kit.Verdict:
        z, p = formats.plain(_ASKED.z), formats.chance(_ASKED.p)
        if abs(answer - _ASKED.p) <= 0.005:
            first, *rest = _ASKED.terms
            total = " ".join([formats.number(first, 1), *(formats.signed(t, 1) for t in rest)])
            return kit.Verdict(True, f"The score is {total} = {z}, and the sigmoid of {z} is {p}.")
        if abs(answer - _ASKED.z) <= 0.05:
            return kit.Verdict(False, "That is the score z. Now put it through the sigmoid.")
        return kit.Verdict(
            False,
            "Start from the bias, add each feature times its weight (autopay counts as 1), and "
            "put the total through the sigmoid. The calculator shows each step.",
        )
