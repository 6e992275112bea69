"""What a Panel layout and a notebook share: a lab in a frame, whose messages js/host.js relays."""

import base64
import gzip
from collections.abc import Callable
from functools import cache
from itertools import count
from threading import Lock
from typing import Any, Protocol

from logreg_app.course.page import framed_page


class Listener(Protocol):
    def receive(self, text: str) -> None: ...
    def close(self) -> None: ...


Message = dict[str, Any]
Connect = Callable[[Callable[[str], None]], Listener]


@cache
def _packed_page(slug: str) -> str:
    return base64.b64encode(gzip.compress(framed_page(slug).encode(), 6)).decode()


class _View:
    """One place where the lab is displayed. Its messages are numbered, to be taken in order."""

    def __init__(self, name: str, connect: Connect, send: Callable[[Message], None]) -> None:
        self._name, self._send, self._numbers = name, send, count()
        self._unsent: list[str] = []
        self._more_to_come = False
        self._posting = Lock()
        self.heard = 0
        self.early: dict[int, list[str] | None] = {}
        self.visit = connect(self._post)

    def answer(self, texts: list[str]) -> None:
        """Requests that came together are answered together: a host pays for each message."""
        for place, text in enumerate(texts, 1):
            self._more_to_come = place < len(texts)
            self.visit.receive(text)

    def _post(self, text: str) -> None:
        with self._posting:
            self._unsent.append(text)
            if not self._more_to_come:
                texts, self._unsent = self._unsent, []
                self._send({"view": self._name, "number": next(self._numbers), "texts": texts})


class Conversations:
    """One for each view of a widget. Any thread may call this, and any may post to a view."""

    def __init__(self, slug: str, connect: Connect, send: Callable[[Message], None]) -> None:
        self._slug, self._connect, self._send_unguarded = slug, connect, send
        self._views: dict[str, _View] = {}
        self._sending, self._hearing = Lock(), Lock()

    def _send(self, message: Message) -> None:
        with self._sending:
            self._send_unguarded(message)

    def receive(self, message: Message) -> None:
        name = message["view"]
        if "page" in message:
            # As a message, and not as the widget's state, it is never saved in a notebook.
            self._send({"view": name, "page": _packed_page(self._slug)})
            return
        with self._hearing:
            if name not in self._views:
                self._views[name] = _View(name, self._connect, self._send)
            view = self._views[name]
            view.early[message["number"]] = message["texts"]
            while view.heard in view.early:
                texts = view.early.pop(view.heard)
                view.heard += 1
                if texts is None:
                    self._views.pop(name, view).visit.close()
                else:
                    view.answer(texts)

    def close(self) -> None:
        # With no lock: a callback of the lab's may well take the lab off its page.
        while self._views:
            self._views.popitem()[1].visit.close()
