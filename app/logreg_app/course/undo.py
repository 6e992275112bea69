"""Undo goes back to an earlier link, so it rebuilds a run just as a reload does."""

from collections.abc import Callable, Container
from typing import Any
from urllib.parse import parse_qsl, urlencode

from logreg_app.kit.screen import Handle

_MOST_UNDOS = 200
_MOST_CHARACTERS = 500_000  # the browser keeps a copy


def _pairs(link: str) -> list[tuple[str, str]]:
    return parse_qsl(link, keep_blank_values=True)


class Undo(Handle):
    def __init__(self, link: Callable[[], str], go_to: Callable[[str], None]) -> None:
        super().__init__("undo")
        self._link, self._go_to = link, go_to
        self._earlier: tuple[str, ...] = ()
        self._judged: object = None

    def mark(self, always: bool = False) -> None:
        """Called as the visitor begins to do something, which may turn out to change nothing."""
        if (link := self._link()) not in self._earlier[-1:] or always:
            self.recall([*self._earlier, link])

    def leave_out(self, names: Container[str]) -> None:
        """The latest mark will not bring these settings back."""
        kept = [pair for pair in _pairs(self._earlier[-1]) if pair[0] not in names]
        self._earlier = (*self._earlier[:-1], urlencode(kept))

    def return_to_mark(self) -> None:
        self._go_to(self._earlier[-1])

    def recall(self, memo: Any) -> None:
        stored = memo if isinstance(memo, list | tuple) else []
        links = [link for link in stored if isinstance(link, str)][-_MOST_UNDOS:]
        while len(links) > 1 and sum(map(len, links)) > _MOST_CHARACTERS:
            del links[0]
        self._earlier = tuple(links)

    def receive(self, value: Any) -> None:
        now = set(_pairs(self._link()))
        while self._earlier:
            link, self._earlier = self._earlier[-1], self._earlier[:-1]
            if not now.issuperset(_pairs(link)):
                self._go_to(link)
                return
            if value == "once":  # it takes back one phrase, which changed nothing
                return

    def refresh(self) -> None:
        if self._judged is not self._earlier:  # writing a link is too slow for each frame
            possible = len(self._earlier) > 1 or self._earlier not in ((), (self._link(),))
            self._judged = self._earlier if possible or not self._earlier else None
            self.set_attributes(aria_disabled=str(not possible).lower())
        self.put("memo", self._earlier)
