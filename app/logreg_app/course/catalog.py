"""The lessons, in teaching order, and any that come from outside the package."""

import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import parse_qsl, urlencode

from logreg_app.course.open_lesson import OpenLesson
from logreg_app.kit import Lesson
from logreg_app.kit.screen import LessonError
from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario

_PACKAGE = Path(__file__).parents[1]
LANDING, YOUR_DATA = "boundary", "your-data"
TITLES = {
    "sigmoid": "Sigmoid",
    "churn": "Churn",
    "boundary": "Boundary",
    "log-loss": "Log loss",
    "descent": "Descent",
    "odds": "Odds",
    "threshold": "Threshold",
    "curves": "Curves",
    "regularization": "Regularization",
    "confidence": "Confidence",
    "softmax": "Softmax",
    "python": "Python",
    "your-data": "Your data",
}
# The groups in the list of lessons, and the question that each lesson answers.
OUTLINE = {
    "The model": {
        "sigmoid": "How does a score become a probability?",
        "churn": "Where does the score come from?",
        "boundary": "Where does yes turn into no?",
    },
    "How it learns": {
        "log-loss": "How wrong is a prediction?",
        "descent": "What does one step of training do?",
    },
    "Reading its answers": {
        "odds": "What does a weight mean?",
        "threshold": "When should it say yes?",
    },
    "Going further": {
        "curves": "What if no line fits?",
        "regularization": "How do we keep it from learning noise?",
        "confidence": "How sure is a weight? Is 0.8 really 80%?",
        "softmax": "What if there are more than two classes?",
    },
    "On your own": {
        "python": "How is it written in code?",
        "your-data": "What does it make of your own table?",
    },
}


def _lesson_in(module: ModuleType) -> type[Lesson]:
    found = [
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Lesson)
        and each.__module__ == module.__name__
    ]
    if len(found) != 1:
        raise LessonError(f"{module.__file__} must define one Lesson, but it has {len(found)}")
    return found[0]


def lesson_in_file(path: Path) -> type[Lesson]:
    spec = spec_from_file_location(f"added_lesson_{slug_of(path)}", path)
    if not (spec and spec.loader and path.is_file()):
        raise LessonError(f"{path} is not a Python file")
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return _lesson_in(module)


def slug_of(path: Path) -> str:
    return "-".join(re.findall("[a-z0-9]+", path.stem.lower())) or "lesson"


def _package(slug: str) -> str:
    return slug.replace("-", "_")


@cache
def _takes_table(slug: str) -> bool:
    return slug in TITLES and (_PACKAGE / "lessons" / _package(slug) / "on_table.py").is_file()


def _made_on(table: Scenario, slug: str) -> Lesson:
    kind: Any = _lesson_in(import_module(f"logreg_app.lessons.{_package(slug)}.on_table"))
    lesson: Lesson = kind(table)
    return lesson


class Course:
    def __init__(self, added: Iterable[Path] = (), table: Scenario | None = None) -> None:
        self.table = table  # every lesson that can opens on it
        self.titles, self.files = dict(TITLES), dict[str, Path]()
        self._added: dict[str, type[Lesson]] = {}
        for path in added:
            if (slug := slug_of(path)) in self.titles:
                raise LessonError(f"There is already a lesson named {slug}: rename {path}")
            self.files[slug], self._added[slug] = path, lesson_in_file(path)
            self.titles[slug] = self._added[slug].title or slug.replace("-", " ").capitalize()
        self.layout = cache(self._lay_out)

    @cached_property
    def landing(self) -> str:
        """A course on a table opens on it, even if Boundary cannot."""
        return YOUR_DATA if self.table and not self.open(LANDING).on_table else LANDING

    @property
    def outline(self) -> dict[str, dict[str, str]]:
        groups = OUTLINE | {"More": dict.fromkeys(self._added, "")}
        offered = (
            (group, {slug: about for slug, about in lessons.items() if slug in self.titles})
            for group, lessons in groups.items()
        )
        return {group: lessons for group, lessons in offered if lessons}

    def kind_of(self, slug: str) -> type[Lesson]:
        """`log-loss` is the lesson in lessons.log_loss, imported on its first visit."""
        if slug not in TITLES:
            return self._added[slug]
        return _lesson_in(import_module(f"logreg_app.lessons.{_package(slug)}"))

    @property
    def table_lessons(self) -> list[str]:
        """Those that can be given a table."""
        return [slug for slug in self.titles if _takes_table(slug)]

    def open(
        self,
        slug: str,
        link: str = "",
        memos: Mapping[str, Any] = {},
        table: Scenario | None = None,
    ) -> OpenLesson:
        """On this table or else the course's own. A lesson that cannot use it says why."""
        table = table or self.table
        if not (table and _takes_table(slug)):
            return self.open_usual(slug, link, memos)
        try:
            return self.open_on(table, slug, link, memos)
        except Refusal as refusal:
            # The link's settings and the answers were meant for the table.
            student = [pair for pair in parse_qsl(link) if pair[0] == "student"]
            opened = self.open_usual(slug, urlencode(student))
            opened.screen.notices.append(self.excuse(slug, refusal))
            return opened

    def open_usual(self, slug: str, link: str = "", memos: Mapping[str, Any] = {}) -> OpenLesson:
        return OpenLesson(self.kind_of(slug)(), link, memos=memos)

    def open_on(
        self, table: Scenario, slug: str, link: str = "", memos: Mapping[str, Any] = {}
    ) -> OpenLesson:
        """Raises a Refusal if the lesson cannot use the table."""
        return OpenLesson(_made_on(table, slug), link, memos=memos, table=table)

    def excuse(self, slug: str, refusal: Refusal) -> str:
        return f"{self.titles[slug]} shows its built-in data, and not the table: {refusal.reason}."

    def _lay_out(self, slug: str, on_table: bool = False) -> dict[str, Any]:
        from logreg_app.scenarios.tables import stand_in
        from logreg_assets import read_text

        if on_table:
            folder = "prose" if slug == YOUR_DATA else "prose/on-table"
            table, prose = stand_in(), read_text(f"{folder}/{slug}.md")
            return OpenLesson(_made_on(table, slug), prose=prose, table=table).layout
        prose = read_text(f"prose/{slug}.md") if slug in TITLES else ""
        return OpenLesson(self.kind_of(slug)(), prose=prose).layout


def _exported_table() -> Scenario | None:
    if not (file := _PACKAGE / "added/table.txt").is_file():
        return None
    from logreg_app.scenarios.packed import unpack

    return unpack(file.read_text())


# An export puts the lessons that were added to it in this folder, and its table, packed.
COURSE = Course(_PACKAGE.glob("added/*.py"), _exported_table())
