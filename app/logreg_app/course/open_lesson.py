"""A lesson in use: its page, its link, and what the visitor does to it."""

from functools import cached_property
from inspect import cleandoc
from typing import Any

from logreg_app.course.link import LONGEST_LINK, read_link, texts, write_link
from logreg_app.kit import Chart, Control, Download, Lesson, Parameter, join, tag
from logreg_app.kit.question import Question
from logreg_app.kit.scene import render_scenes
from logreg_app.kit.screen import LessonError
from logreg_app.kit.undo import Undo
from logreg_app.parameters import set_text
from logreg_app.refusal import Refusal

_PAGE_SETTINGS = {"lesson", "embed", "present", "theme", "hide", "part"}
_FIRST_CATCH_UP = 0.08  # seconds, within which a run of the usual length is whole again


class OpenLesson:
    def __init__(self, lesson: Lesson, link: str = "", prose: str = "") -> None:
        self.lesson, self._prose = lesson, prose or cleandoc(lesson.prose)
        self._scenes = render_scenes(lesson.scenes())
        self._question = Question(lesson.judge, lesson.takes_answer)
        lesson.screen.adopt([*join(self._scenes).handles, *self._question.handles])
        self._question.verdict.show("")
        self.settings = lesson.settings()
        if taken := _PAGE_SETTINGS & {setting.name.lower() for setting in self.settings}:
            raise LessonError(f"The page has a setting named {taken.pop()!r}: choose another name")
        self._defaults, self._last_event = texts(self.settings), ""
        self.notices: list[str] = []
        if len(link) > LONGEST_LINK:
            self.notices.append(
                f"This link is over {LONGEST_LINK:,} characters, so its settings were not used."
            )
        elif link:
            self._read(link)

    def _read(self, link: str) -> None:
        self.notices += read_link(self.settings, link)
        if self.lesson.pacer:
            self.lesson.pacer.catch_up(_FIRST_CATCH_UP)

    @property
    def parameters(self) -> dict[str, Parameter]:
        """All that can be set: what the link holds, and what a control does."""
        controls = (
            each for each in self.lesson.screen.handles.values() if isinstance(each, Control)
        )
        return {each.name: each for each in (*self.settings, *(c.parameter for c in controls))}

    def link(self, whole: bool = False) -> str:
        return write_link(self.settings, {} if whole else self._defaults)

    def handle(self, name: str, value: Any) -> Download | None:
        """One event from the page. A refusal becomes a notice."""
        handles = self.lesson.screen.handles
        part = handles.get(name)
        slides = isinstance(part, Control) and part.slides and name == self._last_event
        if not (slides or (isinstance(value, dict) and value.get("kind") == "drag")):
            self.begin_change(undoable=name != "undo")
        self._last_event = name
        if self.lesson.judges_the_screen:
            self._question.verdict.show("")
        try:
            if name == "resume":
                self._read(value)
            elif part:
                result = part.receive(value)
                return result if isinstance(result, Download) else None
            elif name in self.parameters:
                set_text(self.parameters[name], str(value))
        except Refusal as refusal:
            self.notices.append(f"Nothing changed: {refusal.reason}.")
        return None

    def begin_change(self, undoable: bool = True) -> None:
        undo = self.lesson.screen.handles.get("undo")
        if undoable and isinstance(undo, Undo):
            undo.mark()

    def frame(self) -> dict[str, Any]:
        """Everything on screen."""
        screen = self.lesson.screen
        self.lesson.draw()
        for part in screen.handles.values():
            part.refresh()
        return screen.entries

    def table(self, chart: str) -> str:
        part = self.lesson.screen.handles.get(chart)
        return str(part.table()) if isinstance(part, Chart) else ""

    @cached_property
    def layout(self) -> dict[str, Any]:
        """The HTML, and each chart as a Bokeh figure."""
        # Slow to import, and absent from the exported site, which is laid out beforehand.
        from logreg_app.kit.figure import figure_json
        from logreg_app.kit.prose import passages

        scenes, words = self._scenes, passages(self._prose, self.lesson.numbers())
        asks = type(self.lesson).judge is not Lesson.judge
        if len(words) > len(scenes) + asks:
            raise LessonError(
                f"The prose has {len(words)} passages for {len(scenes)} scenes. "
                "Only a lesson with a `judge` method has one more, for its question"
            )
        pieces = [
            tag("div.part", scene, tag("div.prose", passage), data_part=number)
            for number, (scene, passage) in enumerate(
                zip(scenes, [*words, *[""] * 9], strict=False), 1
            )
        ]
        pieces += map(self._question.render, words[len(scenes) :])
        charts = (each for each in self.lesson.screen.handles.values() if isinstance(each, Chart))
        return {"html": str(join(pieces)), "charts": {c.name: figure_json(c) for c in charts}}
