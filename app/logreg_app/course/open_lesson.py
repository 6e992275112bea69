"""A lesson in use: its page, its link, and what the visitor does to it."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from inspect import cleandoc
from typing import Any
from urllib.parse import parse_qsl, urlencode

from logreg_app.course.exercise import PREFIX, Exercise
from logreg_app.course.link import LONGEST_LINK, read_events, read_link, texts, write_link
from logreg_app.course.live_words import LiveWords
from logreg_app.course.undo import Undo
from logreg_app.kit import Button, Chart, Control, Download, Lesson, Parameter, join
from logreg_app.kit.gesture import read_gesture
from logreg_app.kit.opens_tables import OpensTables
from logreg_app.kit.scene import render_scenes
from logreg_app.kit.screen import Handle, LessonError, Listener
from logreg_app.parameters import set_text
from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario

_PAGE_SETTINGS = {"lesson", "embed", "present", "theme", "hide", "part", "guide", "then"}
_PAGE_SETTINGS |= {"student", "questions", "homework"}
_FIRST_CATCH_UP = 0.08  # seconds, within which a run of the usual length is whole again
_MOST_WAITING = 300  # events
_TRAINED = {"w1", "w2", "b", "weights", "run", "steps"}  # the settings that move as a run does


def _pairs(link: str) -> list[tuple[str, str]]:
    return [(name.lower(), text) for name, text in parse_qsl(link[:LONGEST_LINK])]


class _Guide(Handle):
    """Hears which pieces the step being read shows."""

    def receive(self, value: Any) -> None:
        self.placed().in_step = set(str(value).split())
        self.put("memo", str(value))

    def recall(self, memo: Any) -> None:
        self.receive(memo)


class OpenLesson:
    def __init__(
        self,
        lesson: Lesson,
        link: str = "",
        prose: str = "",
        memos: Mapping[str, Any] = {},
        table: Scenario | None = None,
    ) -> None:
        """`table` is what the lesson was made on, if not its usual data."""
        self.lesson, self.screen, self.scenario = lesson, lesson.screen, table
        self.prose = prose or cleandoc(lesson.prose)
        self.home: str | None = None  # in an embed, the instructor's link, which Reset returns to
        self.scenes = render_scenes(lesson.scenes())
        self.undo = Undo(lambda: self.link(whole=True), self._go_to)
        self.screen.adopt([*join(self.scenes).handles, self.undo, _Guide("guide")])
        self.settings = lesson.settings()
        if taken := _PAGE_SETTINGS & {setting.name.lower() for setting in self.settings}:
            raise LessonError(f"The page has a setting named {taken.pop()!r}: choose another name")
        self._defaults, self._last_event = texts(self.settings), ""
        student = dict(_pairs(link)).get("student", "")
        self.exercises = {
            key: Exercise(key, template, student) for key, template in lesson.questions().items()
        }
        self.screen.adopt([part for each in self.exercises.values() for part in each.handles])
        self._words = LiveWords(lesson, self.settings)
        self.screen.adopt([self._words] if table else [])
        self._links_due: tuple[str, ...] = ()
        self._is_drawn = False
        self._go_to(link)
        self._recall(memos)
        self._carry_on(link)
        for hidden in (text for name, text in _pairs(link) if name == "hide"):
            self.screen.left_out = {each.strip() for each in hidden.lower().split(",")}

    @property
    def on_table(self) -> bool:
        return self.scenario is not None

    def filled(self, events: str) -> str:
        return self._words.fill(events) if self.on_table else events

    def _carry_on(self, link: str) -> None:
        """What the visitor had done, and Python had yet to hear of, when the link was written."""
        for event in [text for name, text in _pairs(link) if name == "then"][:_MOST_WAITING]:
            name, _, text = event.partition(":")
            self.frame()  # an event is aimed at what is on screen
            part = self.screen.handles.get(name)
            if isinstance(part, Chart):
                with suppress(Refusal):
                    self.handle(name, read_gesture(text)._asdict())
            elif not (isinstance(part, Listener) or name in ("resume", "train")):
                self.handle(name, text)

    def _go_to(self, *links: str) -> None:
        earlier, problems = list(self.screen.notices), list[str]()
        for link in links:
            problems = read_link(self.settings, link)
        if self._is_unfinished:  # the weights and the view are the new fit's, so they wait for it
            self._links_due, problems = links, []
        self.screen.notices = earlier + problems  # and nothing on what was replaced on the way
        if self.lesson.pacer:
            self.lesson.pacer.pause()
            self.lesson.pacer.catch_up(_FIRST_CATCH_UP)

    @property
    def _is_unfinished(self) -> bool:
        return isinstance(self.lesson, OpensTables) and self.lesson.unfinished

    def finish(self) -> None:
        """Makes any fit that is owed, and follows the rest of a link that led to it."""
        if isinstance(self.lesson, OpensTables):
            self.lesson.finish()
        if self._links_due and not self._is_unfinished:
            links, self._links_due = self._links_due, ()
            self._go_to(*links)

    def _recall(self, memos: Mapping[str, Any]) -> None:
        """What is not in the link, but outlives a reload: Undo, and the answers."""
        for name, memo in memos.items():
            if part := self.screen.handles.get(name):
                part.recall(memo)

    @property
    def parameters(self) -> dict[str, Parameter]:
        """All that can be set: what the link holds, and what a control does."""
        controls = (each for each in self.screen.handles.values() if isinstance(each, Control))
        return {each.name: each for each in (*self.settings, *(c.parameter for c in controls))}

    def link(self, whole: bool = False, only: Sequence[Parameter] | None = None) -> str:
        with self.lesson.pacer.at_whole_step() if self.lesson.pacer else nullcontext():
            return write_link(only or self.settings, {} if whole else self._defaults)

    def handle(self, name: str, value: Any) -> Download | None:
        """One event from the page. A refusal becomes a notice."""
        part = self.screen.handles.get(name)
        if part and (name == "guide" or name.startswith(PREFIX)):  # no change to the widget
            part.receive(value)
            return None
        if isinstance(part, Chart) and not self._is_drawn and not self._is_unfinished:
            self.frame()  # after a lost connection, a press comes with the request that opens it
        self._links_due = ()
        slides = isinstance(part, Control) and part.slides
        drags = isinstance(value, dict) and value.get("kind") == "drag"
        goes_on = (slides or drags) and name == self._last_event
        running = self._is_running
        marks = not (goes_on or name in ("undo", "begin", "piece"))
        if marks:
            self.undo.mark(always=running)
        self._last_event, table = name, self.lesson.private
        try:
            return self._receive(name, part, value)
        except Refusal as refusal:
            self.screen.notices.append(f"Nothing changed: {refusal.reason}.")
            return None
        finally:
            if self.lesson.private != table:
                self.undo.recall([])  # its links speak of the other table's columns
            elif marks and running and self._is_running:
                self.undo.leave_out(_TRAINED)  # the run went on, so taking this back leaves it be

    @property
    def _is_running(self) -> bool:
        return bool(self.lesson.pacer and self.lesson.pacer.running)

    def _receive(self, name: str, part: Handle | None, value: Any) -> Download | None:
        at_home = self.home is not None and not self.lesson.private
        if name == "restore" or (name == "reset" and at_home):
            home, self.home = self.home, None  # a Reset inside that link is an ordinary one
            self._go_to(urlencode(self._defaults), home or "")
            self._carry_on(home or "")
            self.home = home
        elif name == "resume":
            self._go_to(value["link"])
            self._recall(value["memos"])
        elif name == "try":
            self._try(str(value))
        elif name == "forget":
            kept = value if isinstance(value, dict) else {}
            self._recall({each.name: kept.get(each.name) for each in self.exercises.values()})
        elif part:
            result = part.receive(value)
            return result if isinstance(result, Download) else None
        elif name in self.parameters:
            set_text(self.parameters[name], str(value))
        return None

    def _try(self, events: str) -> None:
        for name, text in read_events(self.filled(events))[:_MOST_WAITING]:
            part = self.screen.handles.get(name)
            if name in self.parameters:
                set_text(self.parameters[name], text)
            elif name == "restore" or isinstance(part, Button):
                self._receive(name, part, text)

    def frame(self) -> dict[str, Any]:
        """Everything on screen."""
        self.lesson.draw()
        self._is_drawn = True
        for part in self.screen.handles.values():
            part.refresh()
        return self.screen.entries

    def table(self, chart: str) -> str:
        part = self.screen.handles.get(chart)
        return str(part.table()) if isinstance(part, Chart) else ""

    @cached_property
    def layout(self) -> dict[str, Any]:
        # Slow to import, and absent from the exported site, which is laid out beforehand.
        from logreg_app.course.layout import lay_out

        return lay_out(self)
