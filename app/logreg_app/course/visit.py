"""One page's side of the conversation with the browser, the same in every host.

A request names a lesson and lists what was done to it; the reply holds what changed on screen.
docs/architecture.md lists the fields.
"""

import json
import logging
import traceback
from collections.abc import Callable
from typing import Any

from logreg_app.course.catalog import COURSE, Course
from logreg_app.course.homework import sheet
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.course.qr import qr_code
from logreg_app.course.room import for_the_room
from logreg_app.course.table_talk import (
    ON_TABLE,
    about_table,
    chosen_table,
    layout_of,
    refused,
    shared,
)
from logreg_app.kit import Download
from logreg_app.kit.opens_tables import OpensTables
from logreg_app.machine import Abandoned
from logreg_app.refusal import OUT_OF_MEMORY, Refusal
from logreg_core.stopping import checkpoint

Message = dict[str, Any]
Post = Callable[[str], None]  # sends the browser one JSON message

_PIECE = 50_000  # characters
NO_FRAME: Message = {"no_frame": True, "notices": []}  # a reply that has nothing to draw
_FAULT = "That did not work, through a fault in the lab. If it goes on, reload the page."
_log = logging.getLogger(__name__)
# What the page may ask for, apart from the lesson's state. See js/ask.js.
_ANSWERS: dict[str, Callable[[OpenLesson, Message], Message]] = {
    "qr": lambda _, asked: qr_code(asked["link"]),
    "question": lambda opened, asked: for_the_room(opened.exercises[asked["key"]], asked["draw"]),
}


def only_pieces(request: Message) -> bool:
    """Whether it brings nothing but part of a file."""
    return "open" not in request and {name for name, _ in request.get("events", [])} == {"piece"}


class Visit:
    """Different lessons may be answered on different threads at once."""

    def __init__(
        self,
        post: Post,
        course: Course = COURSE,
        upcoming: Callable[[str], set[str]] = lambda _: set(),
    ) -> None:
        """`upcoming` names the events that have arrived for a lesson and are waiting their turn."""
        self._post, self._course, self._upcoming = post, course, upcoming
        self.lessons: dict[str, OpenLesson] = {}
        self._shown: dict[str, Message] = {}  # what the browser has of each lesson
        self._refusals: dict[str, Message] = {}  # by lessons that could not use their table
        self._was_sent_table = False  # in a link

    def receive(self, text: str) -> None:
        self.answer(json.loads(text))

    def answer(self, request: Message) -> None:
        try:
            reply = json.dumps(self._reply(request) | {"id": request["id"]}, allow_nan=False)
        except Abandoned:
            raise
        except Exception as error:
            self._log(error)
            self._shown.pop(request.get("lesson", ""), None)  # so the next reply holds it all
            notice = OUT_OF_MEMORY if isinstance(error, MemoryError) else _FAULT
            reply = json.dumps({"id": request.get("id"), "failed": True, "notices": [notice]})
        self._post(reply)

    def _log(self, error: Exception) -> None:
        opened = list(self.lessons.values())
        if self._was_sent_table or any(each.lesson.has_upload for each in opened):
            # Only the kind and the place: the error's own text might quote the visitor's table.
            places = "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s in a lesson\n%s", type(error).__name__, places)
        else:
            _log.error("%s in a lesson", type(error).__name__, exc_info=error)

    def _open(self, key: str, request: Message) -> OpenLesson:
        slug, state = key.removesuffix(ON_TABLE), (request["open"], request.get("memos", {}))
        if slug == key:
            opened = self._course.open_usual(slug, *state)
        else:
            source = request.get("source", {})
            self._was_sent_table |= bool(source.get("packed"))
            table = chosen_table(self._course, source, self.lessons)
            opened = self._course.open_on(table, slug, *state)
            opened.lesson.private = source.get("number", 0)
        opened.lesson.report = self._report
        if isinstance(opened.lesson, OpensTables):
            opened.lesson.upcoming = lambda: self._upcoming(key)
        opened.home = request.get("home")
        return opened

    def _report(self, share: float, words: str) -> None:
        checkpoint()
        self._post(json.dumps({"progress": [share, words]}))

    def is_unfinished(self, key: str) -> bool:
        lesson = self.lessons[key].lesson if key in self.lessons else None
        return isinstance(lesson, OpensTables) and lesson.unfinished

    def _layout(self, key: str) -> Message:
        return layout_of(self._course, key)

    def _reply(self, request: Message) -> Message:
        slug = request["lesson"]
        if "open" in request:
            self.lessons.pop(slug, None)
            try:
                self.lessons[slug], self._shown[slug] = self._open(slug, request), {}
            except Refusal as refusal:
                if not slug.endswith(ON_TABLE):
                    raise
                self._refusals[slug] = refused(self._course, slug, refusal)
        if slug not in self.lessons:
            return self._refusals[slug]
        current, table_of = self.lessons[slug], None
        if current.lesson.pacer and "elapsed" in request:
            current.lesson.pacer.advance(request["elapsed"] / 1000)
        for name, value in request.get("events", []):
            if name == "table":
                table_of = value
            elif name == "ask":
                answer = self._asked(slug, value)
                self._post(json.dumps({"answer": answer | {"ticket": value["ticket"]}}))
            elif download := current.handle(name, value):
                self._send_file(download)
        if not only_pieces(request):
            current.finish()
        if only_pieces(request) or self.is_unfinished(slug):
            return NO_FRAME
        reply = self.changes(slug)
        if news := about_table(current):
            reply["data"] = news
        if table_of:
            reply["table"] = current.table(table_of)
        if request.get("layout"):
            reply["layout"] = self._layout(slug)
        return reply

    def _asked(self, key: str, asked: Message) -> Message:
        if asked["about"] == "homework":  # it spans the lessons
            return sheet(self._course, asked, self.lessons)
        if asked["about"] == "table":
            return shared(self._course, key.removesuffix(ON_TABLE), self.lessons[key])
        return _ANSWERS[asked["about"]](self.lessons[key], asked)

    def changes(self, slug: str) -> Message:
        """A reply that brings the browser up to date."""
        current, shown = self.lessons[slug], self._shown.setdefault(slug, {})
        frame = {
            key: new
            for key, new in current.frame().items()
            if (old := shown.get(key)) is not new and old != new
        }
        shown.update(frame)
        pacer, private = current.lesson.pacer, current.lesson.private
        reply: Message = {
            "frame": frame,
            "link": "" if private else current.link(),
            "running": bool(pacer and pacer.running),
            "notices": current.screen.notices,
        }
        if pacer and pacer.run.catching_up:
            reply["catching_up"] = True
        if private:  # the browser keeps this only to pick up again after a lost connection
            reply["resume"] = current.link(whole=True)
        current.screen.notices = []
        return reply

    def _send_file(self, file: Download) -> None:
        """In pieces, so that a long one does not pass for a dead connection."""
        starts = range(0, len(file.text), _PIECE)
        for index, start in enumerate(starts):
            piece = {"name": file.name, "index": index, "count": len(starts)}
            self._post(
                json.dumps({"download": piece | {"text": file.text[start : start + _PIECE]}})
            )
