"""Who cancels a subscription: why a line fails, what works instead, and where weights come from."""

from functools import partial

from logreg_app import kit
from logreg_app.lessons.churn import questions
from logreg_app.lessons.churn.calculator import Calculator
from logreg_app.lessons.churn.recovery import Recovery
from logreg_app.lessons.churn.straight_line import StraightLine


class Churn(kit.Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.line, self.calculator, self.recovery = StraightLine(), Calculator(), Recovery()

    def settings(self) -> list[kit.Parameter]:
        return kit.declared(self.line, self.calculator, self.recovery)

    def scenes(self) -> list[kit.Scene]:
        return [self.line.scene(), self.calculator.scene(), self.recovery.scene()]

    def numbers(self) -> dict[str, str]:
        return self.line.numbers() | self.calculator.numbers() | self.recovery.numbers()

    def draw(self) -> None:
        self.line.draw()
        self.calculator.draw()
        self.recovery.draw()

    def questions(self) -> dict[str, kit.Template]:
        return {
            "trade": questions.trade,
            "chance": questions.chance,
            "build": partial(questions.build, self.calculator),
            "sample-size": questions.sample_size,
        }
