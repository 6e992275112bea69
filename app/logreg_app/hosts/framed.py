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
        numbers = count()
        self.visit = connect(
            lambda text: send({"view": name, "number": next(numbers), "text": text})
        )
        self.heard = 0
        self.early: dict[int, list[str] | None] = {}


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
                for text in texts or ():
                    view.visit.receive(text)

    def close(self) -> None:
        # With no lock: a callback of the lab's may well take the lab off its page.
        while self._views:
            self._views.popitem()[1].visit.close()
