"""What a wrong prediction costs, and why the choice of loss decides how fast a model learns."""

from logreg_app.lessons.base import Lesson
from logreg_app.lessons.log_loss.curves import Curves, charges
from logreg_app.lessons.log_loss.racetrack import Racetrack
from logreg_app.models.settings import Actions, Settings
from logreg_app.views import figures
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.scene import Scene

_ASKED = 0.9  # the probability given to a login that turns out normal


class LogLoss(Lesson):
    slug = "log-loss"
    parts = ("The cost", "The race")

    def __init__(self) -> None:
        super().__init__()
        self.curves, self.track = Curves(), Racetrack()
        self.runner = self.track.race

    def settings(self) -> Settings:
        return self.curves.settings() | self.track.settings()

    def actions(self) -> Actions:
        return super().actions() | self.curves.actions() | self.track.actions()

    def scenes(self) -> list[Scene]:
        return [self.curves.scene(), self.track.scene()]

    def figures(self) -> dict[str, str]:
        right, wrong = charges(0.99, 1), charges(0.01, 1)
        return {
            "right": figures.number(right.log_loss),
            "wrong": figures.number(wrong.log_loss, 1),
            "coin": figures.number(charges(0.5, 1).log_loss, 3),
            "log_push": figures.number(wrong.log_push),
            "squared_push": figures.number(wrong.squared_push),
            "asked": figures.plain(_ASKED),
        }

    def draw(self, frame: Frame) -> None:
        self.curves.draw(frame)
        self.track.draw(frame)

    def judge(self, answer: float) -> Verdict:
        loss, left = charges(_ASKED, 0).log_loss, figures.plain(1 - _ASKED)
        if abs(answer - loss) <= 0.01:
            return Verdict(
                True,
                f"The model left {left} for what really happened, and −ln {left} = "
                f"{figures.number(loss, 3)}.",
            )
        if abs(answer - charges(_ASKED, 1).log_loss) <= 0.01:
            return Verdict(False, "That would be the loss for an attack. Here y = 0: use 1 − p.")
        return Verdict(False, "With y = 0 the loss is −ln(1 − p), using the natural logarithm.")
