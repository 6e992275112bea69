"""Who cancels a subscription: why a line fails, what works instead, and where weights come from."""

from logreg_app.lessons.base import Lesson
from logreg_app.lessons.churn.calculator import Calculator
from logreg_app.lessons.churn.recovery import Recovery
from logreg_app.lessons.churn.straight_line import StraightLine
from logreg_app.models.customers import Customer
from logreg_app.models.settings import Actions, Settings
from logreg_app.views import figures
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.scene import Scene

_ASKED = Customer(months=10, tickets=2, autopay=1)


class Churn(Lesson):
    slug = "churn"
    parts = ("A line fails", "Calculator", "Learning")

    def __init__(self) -> None:
        super().__init__()
        self.line, self.calculator, self.recovery = StraightLine(), Calculator(), Recovery()

    def settings(self) -> Settings:
        return self.line.settings() | self.calculator.settings() | self.recovery.settings()

    def actions(self) -> Actions:
        return self.calculator.actions() | self.recovery.actions()

    def scenes(self) -> list[Scene]:
        return [self.line.scene(), self.calculator.scene(), self.recovery.scene()]

    def figures(self) -> dict[str, str]:
        asked = {"asked_months": str(_ASKED.months), "asked_tickets": str(_ASKED.tickets)}
        return self.line.figures() | self.calculator.figures() | asked

    def draw(self, frame: Frame) -> None:
        self.line.draw(frame)
        self.calculator.draw(frame)
        self.recovery.draw(frame)

    def judge(self, answer: float) -> Verdict:
        z, p = figures.plain(_ASKED.z), figures.chance(_ASKED.p)
        if abs(answer - _ASKED.p) <= 0.005:
            first, *rest = _ASKED.terms
            total = " ".join([figures.number(first, 1), *(figures.signed(t, 1) for t in rest)])
            return Verdict(True, f"The score is {total} = {z}, and the sigmoid of {z} is {p}.")
        if abs(answer - _ASKED.z) <= 0.05:
            return Verdict(False, "That is the score z. Now put it through the sigmoid.")
        return Verdict(
            False,
            "Start from the bias, add each feature times its weight (autopay counts as 1), and "
            "put the total through the sigmoid. The calculator shows each step.",
        )
