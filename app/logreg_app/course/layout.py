"""A lesson's HTML: each scene beside its steps. The exported site has it ready-made."""

import re
from collections.abc import Mapping, Sequence
from html import unescape
from typing import TYPE_CHECKING, Any

from logreg_app.course.exercise import Exercise
from logreg_app.course.link import read_events
from logreg_app.kit import Chart, join, tag
from logreg_app.kit.figure import figure_json
from logreg_app.kit.lesson import JUDGED
from logreg_app.kit.markup import Html
from logreg_app.kit.prose import Step, passages
from logreg_app.kit.screen import LessonError

if TYPE_CHECKING:
    from logreg_app.course.open_lesson import OpenLesson

_BARE = "bare"  # among a step's pieces: the data, without the model
_TO_CONTROLS = tag("button.to-controls", "Go to the picture and its controls", type="button")


def _steps_by_scene(opened: "OpenLesson") -> list[list[Step]]:
    words = passages(opened.prose, opened.lesson.numbers(), live=opened.on_table)
    scenes = len(opened.scenes)
    judged = JUDGED in opened.exercises
    if len(words) > scenes + judged:
        raise LessonError(
            f"The prose has {len(words)} passages for {scenes} scenes. "
            "Only a lesson with a `judge` method has one more, for its question"
        )
    if judged and opened.prose:
        if len(words) <= scenes:
            raise LessonError(
                "The lesson has `judge`, so its prose must end with --- and a question"
            )
        last = join(step.words for step in words.pop())
        words[-1].append(Step(last, question=JUDGED))
    placed = sorted(step.question for steps in words for step in steps if step.question)
    if opened.prose and placed != sorted(opened.exercises):
        raise LessonError(
            f"The prose places the questions {placed}, but `questions` gives {[*opened.exercises]}"
        )
    return words + [[]] * (scenes - len(words))


def _render_step(step: Step, scene: Html, exercises: Mapping[str, Exercise]) -> Html:
    known = re.findall(r' (?:data-control|data-bind|name)="([^"]+)"', scene)
    pieces = [name for name in step.pieces if name != _BARE]
    for name in set(pieces) - set(known):
        raise LessonError(f"A step shows {name!r}, which is not in its scene")
    words = exercises[step.question].render(step.words) if step.question else step.words
    shown = {"data_with": " ".join(pieces) or None, "data_bare": _BARE in step.pieces}
    return tag("section.step", words, _TO_CONTROLS if pieces else "", tabindex=-1, **shown)


def _render_part(
    number: int, scene: Html, steps: Sequence[Step], exercises: Mapping[str, Exercise]
) -> Html:
    words = tag("div.prose", *(_render_step(step, scene, exercises) for step in steps))
    element = "div.part.stepped" if any(step.pieces for step in steps) else "div.part"
    return tag(element, scene, words, data_part=number)


def lay_out(opened: "OpenLesson") -> dict[str, Any]:
    """The HTML, and each chart as a Bokeh figure."""
    pairs = zip(opened.scenes, _steps_by_scene(opened), strict=True)
    html = str(join(_render_part(n, *pair, opened.exercises) for n, pair in enumerate(pairs, 1)))
    handles = opened.screen.handles
    for events in re.findall(r' data-try="([^"]*)"', html):
        for name, _ in read_events(opened.filled(unescape(events))):
            if name not in {*handles, *opened.parameters, "restore"}:
                raise LessonError(f"A phrase tries {name!r}, which is no control or setting")
    charts = (each for each in handles.values() if isinstance(each, Chart))
    return {"html": html, "charts": {chart.name: figure_json(chart) for chart in charts}}
