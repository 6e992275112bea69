"""Undo goes back to an earlier link, so it rebuilds a run just as a reload does."""

from collections import deque
from collections.abc import Sequence

from logreg_app.kit.controls import Button
from logreg_app.parameters import Parameter, set_text, text_of

_MOST_UNDOS = 200


class Undo(Button):
    def __init__(self, settings: Sequence[Parameter]) -> None:
        super().__init__("undo", "Undo", self._go_back)
        self._settings = settings
        self._earlier: deque[list[str]] = deque(maxlen=_MOST_UNDOS)

    def _state(self) -> list[str]:
        return list(map(text_of, self._settings))

    def mark(self) -> None:
        """Called as the visitor begins to do something, which may turn out to change nothing."""
        if (state := self._state()) != (self._earlier[-1] if self._earlier else None):
            self._earlier.append(state)

    def _go_back(self) -> None:
        now = self._state()
        while self._earlier:
            if (state := self._earlier.pop()) != now:
                for setting, text in zip(self._settings, state, strict=True):
                    if text_of(setting) != text:
                        set_text(setting, text)
                return

    def refresh(self) -> None:
        count = len(self._earlier)
        self.enable_if(count > 1 or (count and self._earlier[0] != self._state()))
