"""The `[[names]]` in the prose of a lesson on a table, whose layout is made before the table."""

import re
from collections.abc import Sequence

import param

from logreg_app.kit import Lesson, Parameter
from logreg_app.kit.screen import Handle
from logreg_app.parameters import text_of

_QUOTED = re.compile(r"\[\[(\w+)]]")


class LiveWords(Handle):
    """They are worked out at first, and again after a choice from a list, such as a feature."""

    def __init__(self, lesson: Lesson, settings: Sequence[Parameter]) -> None:
        super().__init__("words")
        self._lesson = lesson
        self._menus = [each for each in settings if isinstance(each, param.Selector)]
        self._chosen: list[str] | None = None
        self._words: dict[str, str] = {}

    def refresh(self) -> None:
        if (chosen := [text_of(menu) for menu in self._menus]) != self._chosen:
            self._chosen, self._words = chosen, self._lesson.numbers()
            for name, text in self._words.items():
                self.put("text", text, f"-{name}")

    def fill(self, events: str) -> str:
        """Of a phrase, such as `restore&rate=[[fast]]`."""
        self.refresh()
        return _QUOTED.sub(lambda found: self._words.get(found[1], ""), events)
