"""What a wrong prediction costs, and why the choice of loss decides how fast a model learns."""

from collections.abc import Mapping

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.kit.question import Template
from logreg_app.lessons.log_loss.curves import Curves, charges
from logreg_app.lessons.log_loss.questions import templates
from logreg_app.lessons.log_loss.race import FINISH_LINE, Race
from logreg_app.lessons.log_loss.racetrack import Racetrack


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
        tenth, race = charges(0.1, 1), Race(self.track.race.data)
        while not race.finished:
            race.step()
        return {
            "right": formats.number(right.log_loss),
            "wrong": formats.number(wrong.log_loss, 1),
            "coin": formats.number(charges(0.5, 1).log_loss, 3),
            "log_push": formats.number(-wrong.log_gradient),
            "squared_push": formats.number(-wrong.squared_gradient),
            "quarter": formats.number(charges(0.25, 1).log_loss, 3),
            "three_quarters": formats.number(charges(0.25, 0).log_loss, 3),
            "tenth": formats.number(tenth.log_loss, 1),
            "squared_tenth": formats.number(tenth.squared_error),
            "squared_wrong": formats.number(wrong.squared_error),
            "finish": formats.percent(FINISH_LINE, 0),
            **{f"{name}_steps": str(steps) for name, steps in race.finished_at.items()},
        }

    def draw(self) -> None:
        self.curves.draw()
        self.track.draw()

    def questions(self) -> Mapping[str, Template]:
        return templates(self.curves)
