"""The host inside an exported page's worker, where Python can wait for nothing.

It starts before all of its files have arrived. One that is still to come is there by name, and
empty, and opening it abandons the request. The page fetches it and asks again, as after a lost
connection. A slow fit goes on an errand, and only that lesson's requests wait for it.
"""

import json
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from logreg_app.course.catalog import COURSE, Course
from logreg_app.course.visit import NO_FRAME, Message, Post, Visit, only_pieces
from logreg_app.hosts.errand import Errand, Send
from logreg_app.kit.opens_tables import OpensTables


class NotArrived(KeyboardInterrupt):
    """Of a kind that no code takes for a missing module or a damaged table, and carries on."""


class DueFiles:
    def __init__(self, root: str) -> None:
        """`root` is the folder that the bundles' paths start from."""
        due = json.loads(Path(root, "due.json").read_bytes())
        self._due = {f"{root}/{path}": name for name, paths in due.items() for path in paths}
        self._waits = True
        sys.addaudithook(self._watch)

    def _watch(self, event: str, given: tuple[Any, ...]) -> None:
        # A compiled module is not opened, but its import names the file.
        if event in ("open", "import") and (path := str(given[event == "import"])) in self._due:
            raise NotArrived(self._due[path]) if self._waits else ImportError(f"{path} is missing")

    def arrived(self, bundle: str) -> None:
        self._due = {path: name for path, name in self._due.items() if name != bundle}
        self._waits = True

    def do_without(self) -> None:
        """Until something arrives, a request that needs a missing file fails."""
        self._waits = False


def _rest_of(request: Message) -> Message:
    """What is left to do of a request whose fit is not finished."""
    events = [event for event in request.get("events", []) if event[0] == "table"]
    kept = {name: request.get(name) for name in ("id", "lesson", "layout")}
    return kept | {"events": events, "again": True}


class InWorker:
    def __init__(
        self, post: Post, send: Send, ask_for: Callable[[str, str], None], course: Course = COURSE
    ) -> None:
        """`ask_for` is given a bundle, and the lesson that needs it."""
        self._post, self._ask_for = post, ask_for
        self._visit = Visit(self._hear, course, self._upcoming)
        self._waiting: defaultdict[str, deque[Message]] = defaultdict(deque)  # by lesson
        self._errands: defaultdict[str, Errand] = defaultdict(partial(Errand, send))  # likewise
        self._reply = ""
        self._abandoned = False

    def _hear(self, text: str) -> None:
        if text.startswith('{"no_frame"'):  # a whole reply may yet take its place
            self._reply = text
        else:
            self._post(text)

    def _upcoming(self, key: str) -> set[str]:
        return {name for each in self._waiting[key] for name, _ in each.get("events", [])}

    def receive(self, text: str) -> None:
        if self._abandoned:  # the page sent it before it heard, and will send it again
            return
        request = json.loads(text)
        waiting = self._waiting[request["lesson"]]
        if "open" in request:  # what was open under that name has no need of its fit
            self._visit.lessons.pop(request["lesson"], None)
            while waiting:
                self._post(json.dumps({"id": waiting.pop()["id"]} | NO_FRAME))
        waiting.append(request)
        self._work_on(request["lesson"])

    def take_outcome(self, ticket: int, outcome: bytes) -> None:
        for key, errand in list(self._errands.items()):
            errand.take(ticket, outcome)
            self._work_on(key)

    def carry_on(self) -> None:
        """The page has heard that its requests were abandoned."""
        self._abandoned = False

    def _work_on(self, key: str) -> None:
        try:
            while self._waiting[key] and self._answer(key):
                pass
        except NotArrived as bundle:
            self._abandoned = True
            self._waiting.clear()
            for errand in self._errands.values():
                errand.call_off()
            self._ask_for(str(bundle), key)

    def _answer(self, key: str) -> bool:
        """Works on a lesson's first request. Returns False if that must wait for its errand."""
        waiting, errand, opened = (
            self._waiting[key],
            self._errands[key],
            self._visit.lessons.get(key),
        )
        if opened and isinstance(opened.lesson, OpensTables):
            opened.lesson.run_fit = errand.run
        request, self._reply, errand.is_awaited = waiting.popleft(), "", False
        self._visit.answer(request)
        unfinished = self._reply and not only_pieces(request)
        # Asking once more shows whether the fit is still wanted, or a later request replaces it.
        if unfinished and not request.get("again"):
            waiting.appendleft(_rest_of(request))
        elif unfinished and errand.is_awaited:
            waiting.appendleft(request)
            errand.send()
            return False
        else:
            errand.call_off()
            if self._reply:
                self._post(self._reply)
        return True
