"""What a wrong prediction costs, and why the choice of loss decides how fast a model learns."""

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.log_loss.curves import Curves, charges
from logreg_app.lessons.log_loss.racetrack import Racetrack

_ASKED = 0.9  # the probability given to a login that turns out normal


class LogLoss(kit.Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.curves, self.track = Curves(), Racetrack()
        self.pacer = self.track.pacer

    def settings(self) -> list[kit.Parameter]:
        return [*kit.declared(self.curves), *self.track.race.settings()]

    def scenes(self) -> list[kit.Scene]:
        return [self.curves.scene(), self.track.scene()]

    def numbers(self) -> dict[str, str]:
        right, wrong = charges(0.99, 1), charges(0.01, 1)
        return {
            "right": formats.number(right.log_loss),
            "wrong": formats.number(wrong.log_loss, 1),
            "coin": formats.number(charges(0.5, 1).log_loss, 3),
            "log_push": formats.number(-wrong.log_gradient),
            "squared_push": formats.number(-wrong.squared_gradient),
            "asked": formats.plain(_ASKED),
        }

    def draw(self) -> None:
        self.curves.draw()
        self.track.draw()

    def judge(self, answer: float) -> kit.Verdict:
        loss, left = charges(_ASKED, 0).log_loss, formats.plain(1 - _ASKED)
        if abs(answer - loss) <= 0.01:
            return kit.Verdict(
                True,
                f"The model left {left} for what really happened, and −ln {left} = "
                f"{formats.number(loss, 3)}.",
            )
        if abs(answer - charges(_ASKED, 1).log_loss) <= 0.01:
            return kit.Verdict(
                False, "That would be the loss for an attack. Here y = 0: use 1 − p."
            )
        return kit.Verdict(False, "With y = 0 the loss is −ln(1 − p), using the natural logarithm.")
