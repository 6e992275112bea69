"""A student's results, and the instructor's key, each as a page to print or save."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from logreg_app.course.catalog import Course
from logreg_app.course.exercise import Exercise
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.course.table_talk import chosen_table
from logreg_app.kit import Calculate, Predict, Reach, formats, join, tag
from logreg_app.kit.markup import Html
from logreg_app.kit.question import Question
from logreg_app.plurals import counted
from logreg_app.refusal import Refusal
from logreg_assets import read_text

MOST_ROUNDS = 20  # in one key
Lessons = Mapping[str, Collection[Exercise]]  # by title

_ROUNDS = "Each question starts at round 1, and every press of New numbers moves it on by one."


def _page(kind: str, student: str, facts: Mapping[str, str], *body: object) -> dict[str, str]:
    """With all that it needs inside, so that it can be saved as one file."""
    facts = {"Student": student or "No name was given, so these are the shared numbers", **facts}
    title = " · ".join(filter(None, [kind, student]))
    lines = (tag("div", tag("dt", name), tag("dd", text)) for name, text in facts.items())
    heading = tag("p.brand", "Logistic Regression Lab"), tag("h1", kind), tag("dl", *lines)
    style = tag("style", Html(read_text("homework.css")))
    head = Html(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    )
    page = tag(
        "html",
        tag("head", head, tag("title", title)),
        tag("body", style, tag("article", *heading, *body)),
        lang="en",
    )
    return {"title": title, "page": f"<!DOCTYPE html>{page}"}


def _asked(question: Question, round_: int) -> Html:
    parts = [tag("p", tag("span.round", f"Round {round_ + 1}"), " ", question.text)]
    if isinstance(question, Predict):
        parts.append(tag("ul.options", *(tag("li", each) for each in question.options)))
    return join(parts)


def _lesson(title: str, aside: str, items: Iterable[Html]) -> Html:
    return tag("section", tag("h2", title, " ", tag("span", aside)), tag("ol", *items))


def _standing(exercise: Exercise) -> str:
    """Of a question with no tick. It gives nothing away."""
    state = exercise.state
    if state["shown"]:
        return "Not done yet: the answer to this round was shown."
    if state["missed"]:
        return "Not done yet: this round’s first choice was not right."
    if state["checked"]:
        return "Not right yet."
    return "Not checked yet." if state["answer"] else "Not answered yet."


def _result(exercise: Exercise) -> Html:
    state = exercise.state
    round_, answer = exercise.earned or (state["round"], state["answer"])
    question = exercise.in_round(round_)
    if not state["done"]:
        words = _standing(exercise)
    elif exercise.earned:
        words = "Goal reached." if isinstance(question, Reach) else "Right."
    else:
        words = "Done in an earlier round."
    given = ["Answer: ", tag("b", answer), ". "] if answer.strip() else []
    mark = tag("span.mark", "✓" if state["done"] else "", aria_hidden="true")
    return tag("li", mark, _asked(question, round_), tag("p.answer", *given, words))


def results(student: str, date: str, lessons: Lessons) -> dict[str, str]:
    sections, ticks = [], list[bool]()
    for title, exercises in lessons.items():
        done = [each.state["done"] for each in exercises]
        sections.append(_lesson(title, f"{sum(done)} of {len(done)}", map(_result, exercises)))
        ticks += done
    score = f"{sum(ticks)} of {len(ticks)} ({100 * sum(ticks) // max(len(ticks), 1)}%)"
    facts = {"Date": date, "Score": f"{score}, in {counted(len(lessons), 'lesson')}"}
    note = f"{_ROUNDS} The score was worked out from answers kept in the student’s own browser."
    return _page("Homework results", student, facts, *sections, tag("p.note", note))


def _right_answer(question: Question) -> list[object]:
    if isinstance(question, Predict):
        return ["Answer: ", tag("b", question.answer), ". "]
    if isinstance(question, Calculate):
        places = math.ceil(-math.log10(max(question.within, 1e-12)))
        value = formats.number(question.answer, 0 if question.answer % 1 == 0 else max(places, 0))
        within = formats.plain(float(f"{question.within:.2g}"))
        return ["Answer: ", tag("b", value), f" (within {within}). "]
    if isinstance(question, Reach):
        return ["A goal to reach on the picture. "]
    return ["The lesson judges this answer by a rule of its own. "]


def _solved(exercise: Exercise, rounds: int) -> Html:
    parts = []
    for round_ in range(rounds):
        question = exercise.in_round(round_)
        answer = tag("p.answer", *_right_answer(question), question.working)
        parts.append(tag("div", _asked(question, round_), answer))
    return tag("li", *parts)


def key(student: str, date: str, lessons: Lessons, rounds: Any) -> dict[str, str]:
    if type(rounds) is not int or not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"A key holds from 1 to {MOST_ROUNDS} rounds")
    sections = (
        _lesson(title, "", (_solved(each, rounds) for each in exercises))
        for title, exercises in lessons.items()
    )
    facts = {"Date": date, "Rounds": f"1 to {rounds}" if rounds > 1 else "1"}
    note = tag("p.note", f"{_ROUNDS} A page of results gives the round of each answer.")
    return _page("Answer key", student, facts, note, *sections)


def sheet(
    course: Course, asked: Mapping[str, Any], in_use: Mapping[str, OpenLesson] = {}
) -> dict[str, str]:
    """For js/homework.js. `lessons` has each lesson's stored answers; `rounds` asks for the key."""
    student, date, lessons = asked["student"], asked["date"], {}
    try:
        for slug, answers in asked["lessons"].items():
            state = urlencode({"student": student}), answers
            if source := asked.get("sources", {}).get(slug):
                opened = course.open(slug, *state, chosen_table(course, source, in_use))
            else:
                opened = course.open_usual(slug, *state)
            on = f", on {opened.scenario.name or 'a table'}" if opened.scenario else ""
            if opened.exercises:
                lessons[course.titles[slug] + on] = opened.exercises.values()
        if "rounds" in asked:
            return key(student, date, lessons, asked["rounds"])
        return results(student, date, lessons)
    except Refusal as refusal:
        return {"problem": f"{refusal.reason}."}
