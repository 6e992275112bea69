"""What a lesson provides. docs/lessons.md is the guide."""

from collections.abc import Callable, Mapping
from typing import ClassVar

import param

from logreg_app.kit.question import Judged, Reach, Template, Verdict
from logreg_app.kit.scene import Scene
from logreg_app.kit.screen import Screen
from logreg_app.parameters import Parameter, declared
from logreg_app.training.pacer import Pacer
from logreg_app.training.snapshot import Snapshot

JUDGED = "judge"  # the name of the question that a `judge` method marks


class Lesson(param.Parameterized):
    """One visitor's state in one lesson, held in Param parameters."""

    title: ClassVar[str] = ""  # in the navigation; by default, from the file's name
    prose: ClassVar[str] = ""  # Markdown: a passage of steps for each scene
    takes_answer: ClassVar[bool] = True  # False if `judge` marks a goal on the widget

    def __init__(self) -> None:
        super().__init__()
        self.screen = Screen()
        self.pacer: Pacer | None = None  # in a lesson that trains
        self.private = 0  # the number of the visitor's own table, which stays out of links
        self.has_upload = False  # whether one was ever sent, and so could be quoted by an error
        self.report: Callable[[float, str], None] = lambda share, words: None  # a progress bar

    def scenes(self) -> list[Scene]:
        """Makes the charts, controls and slots. Every visitor must get the same ones."""
        raise NotImplementedError(f"{type(self).__name__} needs a `scenes` method")

    def draw(self) -> None:
        """Fills the slots and layers, after anything has changed."""

    def settings(self) -> list[Parameter]:
        """What a link holds, in the order in which it is read."""
        return declared(self)

    def numbers(self) -> dict[str, str]:
        """What the prose quotes as [[name]]."""
        return {}

    def questions(self) -> Mapping[str, Template]:
        """Templates, by their names in the prose. By default, the one that `judge` marks."""
        if type(self).judge is Lesson.judge:
            return {}
        fixed = Judged("", self.judge) if self.takes_answer else Reach("", lambda: self.judge(0))
        return {JUDGED: lambda _: fixed}

    def judge(self, answer: float) -> Verdict:
        """In place of `questions`, it marks one fixed question."""
        raise NotImplementedError(f"{type(self).__name__} asks a question, so it needs `judge`")

    def snapshot(self) -> Snapshot | None:
        """The model on screen, if there is just one, for `Lab.model` and its readouts."""
        return None

    def announce(self, text: str) -> None:
        """What a screen reader says once things have come to rest."""
        self.screen.entries["announce:"] = text
