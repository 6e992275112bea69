"""One visitor's side of the conversation with the browser, the same served or exported.

A request names a lesson and lists what was done to it; the reply holds what changed on screen.
docs/architecture.md lists the fields.
"""

import json
import logging
import traceback
from collections.abc import Callable
from typing import Any

from logreg_app.course.catalog import TITLES, layout_of, new_lesson
from logreg_app.models.link import apply_values, link_values, read_link, write_link
from logreg_app.refusal import Refusal
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join

Message = dict[str, Any]
_PIECE = 200_000  # characters
_log = logging.getLogger(__name__)


class OpenLesson:
    """A lesson, with what the browser already shows of it."""

    def __init__(self, slug: str, query: str) -> None:
        self.lesson = new_lesson(slug)
        self.settings = self.lesson.settings()
        self.actions = self.lesson.actions() | {
            "check": self.lesson.check,
            "resume": lambda query: self.notices.extend(apply_values(self.settings, query)),
        }
        self._defaults = link_values(self.settings)
        self._shown: Message = {}
        self.notices: list[str] = read_link(self.settings, query)
        self.lesson.link_was_read()

    def reset_to(self, home: "OpenLesson") -> None:
        """In an embed, Reset returns to the weights that the instructor chose."""
        if self.lesson.runner and home.lesson.runner:
            self.lesson.runner.open_like(home.lesson.runner)

    def forget_screen(self) -> None:
        """After a reply that never left, the next one must hold everything."""
        self._shown.clear()

    def handle(self, name: str, value: Any) -> None:
        if self.lesson.judges_the_screen:
            self.lesson.verdict = None
        try:
            if name in self.actions:
                self.actions[name](value)
            elif name in self.settings:
                self.settings[name].set(str(value))
        except Refusal as refusal:
            self.notices.append(f"Nothing changed: {str(refusal).rstrip('.')}.")

    def frame(self) -> Frame:
        frame = Frame()
        for name, setting in self.settings.items():
            frame.control(name, setting.get())
        self.lesson.draw(frame)
        frame.html("verdict", join([self.lesson.verdict or ""]))
        return frame

    def reply(self, table_of: str | None = None) -> Message:
        frame, lesson = self.frame(), self.lesson
        changes = {key: new for key, new in frame.entries.items() if self._shown.get(key) != new}
        self._shown.update(changes)
        reply: Message = {
            "frame": changes,
            "link": write_link(self.settings, self._defaults),
            "running": bool(lesson.runner and lesson.runner.running),
            "notices": self.notices,
        }
        if lesson.private:
            # The browser keeps these only to pick up again after a lost connection.
            reply["link"], reply["resume"] = "", write_link(self.settings, {})
        if table_of in frame.tables:
            reply["table"] = str(frame.tables[table_of]())
        self.notices = []
        return reply


class Visit:
    def __init__(self, post: Callable[[str], None]) -> None:
        """`post` sends the browser one JSON message."""
        self._post = post
        self.lessons: dict[str, OpenLesson] = {}

    def receive(self, text: str) -> None:
        self.answer(json.loads(text))

    def answer(self, request: Message) -> None:
        try:
            reply = json.dumps(self._reply(request) | {"id": request["id"]}, allow_nan=False)
        except Exception as error:
            # Only the kind and the place: an error's own text might quote a visitor's table.
            places = "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s in a lesson\n%s", type(error).__name__, places)
            for lesson in self.lessons.values():
                lesson.forget_screen()
            notice = (
                "That did not work, through a fault in the lab. If it goes on, reload the page."
            )
            reply = json.dumps({"id": request.get("id"), "failed": True, "notices": [notice]})
        self._post(reply)

    def _report(self, fraction: float, words: str) -> None:
        self._post(json.dumps({"progress": [fraction, words]}))

    def _send_file(self, name: str, text: str) -> None:
        """In pieces, so that a long one does not pass for a dead connection."""
        starts = range(0, len(text), _PIECE)
        for index, start in enumerate(starts):
            piece = {
                "name": name,
                "index": index,
                "count": len(starts),
                "text": text[start : start + _PIECE],
            }
            self._post(json.dumps({"download": piece}))

    def _reply(self, request: Message) -> Message:
        slug = request["lesson"]
        if slug not in TITLES:
            raise KeyError(slug)
        if "open" in request:
            self.lessons[slug] = OpenLesson(slug, request["open"])
            self.lessons[slug].lesson.report = self._report
            if "home" in request:
                self.lessons[slug].reset_to(OpenLesson(slug, request["home"]))
        current, table_of = self.lessons[slug], None
        if current.lesson.runner and "elapsed" in request:
            current.lesson.runner.advance(request["elapsed"] / 1000)
        for name, value in request.get("events", []):
            if name == "table":
                table_of = value
            else:
                current.handle(name, value)
            if current.lesson.download:
                self._send_file(*current.lesson.download)
                current.lesson.download = None
        reply = current.reply(table_of)
        if request.get("layout"):
            reply["layout"] = layout_of(slug)._asdict()
        return reply
