"""What a page and Python say to each other about tables: which one to use, and sharing one."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from logreg_app.course.catalog import YOUR_DATA, Course
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.kit.opens_tables import OpensTables
from logreg_app.machine import MACHINE
from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario

ON_TABLE = "@table"  # after a slug, it names that lesson's form for a table
_LAYOUT = "added/layouts/{}.json"
_OTHER_WAY = (
    "To give a larger one to a class, put it in a site of its own: "
    "logreg-lab export site --data FILE --target COLUMN"
)


def layout_of(course: Course, key: str) -> dict[str, Any]:
    """An export has them ready-made, since its Python has no Markdown or Bokeh."""
    slug, file = key.removesuffix(ON_TABLE), files("logreg_app") / _LAYOUT.format(key)
    if slug in course.titles and file.is_file():
        return dict(json.loads(file.read_bytes()))
    return course.layout(slug) if slug == key else course.layout(slug, True)


def layouts_for_export(course: Course) -> dict[str, bytes]:
    """Of every form of every lesson. They arrive with its code."""
    keys = *course.titles, *(slug + ON_TABLE for slug in course.table_lessons)
    return {
        f"logreg_app/{_LAYOUT.format(key)}": json.dumps(layout_of(course, key)).encode()
        for key in keys
    }


class BadTable(Refusal):
    """The table in a link cannot be read, so no lesson can use it."""


def _given(course: Course, source: Mapping[str, Any]) -> Scenario | None:
    if not source.get("packed"):
        return course.table
    from logreg_app.scenarios import packed  # it brings in the table reader

    try:
        return packed.unpack(str(source["packed"]), packed.IN_A_LINK)
    except Refusal as refusal:
        raise BadTable(f"The link’s table was not used. {refusal}") from None


def table_in(opened: OpenLesson) -> Scenario | None:
    return opened.lesson.table if isinstance(opened.lesson, OpensTables) else opened.scenario


def chosen_table(
    course: Course, source: Mapping[str, Any], lessons: Mapping[str, OpenLesson]
) -> Scenario:
    """`source` has the `number` of the visitor's file, or else `packed` and `columns`."""
    if number := source.get("number"):
        holders = (each for each in list(lessons.values()) if isinstance(each.lesson, OpensTables))
        holder = next((each for each in holders if each.lesson.private == number), None)
        table = holder and table_in(holder)
    else:
        table, columns = _given(course, source), source.get("columns", "")
        if columns or not table:
            holder = course.open(YOUR_DATA, columns, table=table)
            if holder.screen.notices:
                raise Refusal("the link’s choice of columns does not fit it")
            table = table_in(holder)
    if not table:
        raise Refusal("it is no longer open in Your data")
    MACHINE.get().make_room_to_fit(*table.data.X.shape)
    return table


def refused(course: Course, key: str, refusal: Refusal) -> dict[str, Any]:
    """The reply of a lesson that could not open on its table."""
    bad = isinstance(refusal, BadTable)
    why = str(refusal) if bad else course.excuse(key.removesuffix(ON_TABLE), refusal)
    return {"refused": why, "bad_table": bad, "notices": []}


def about_table(opened: OpenLesson) -> dict[str, Any]:
    """Its name. From Your data, also what the page must say to have it in another lesson."""
    if not isinstance(lesson := opened.lesson, OpensTables):
        return {"name": opened.scenario.name} if opened.scenario else {}
    columns = opened.link(only=lesson.column_settings())
    return {"name": lesson.table.name, "number": lesson.private, "columns": columns}


def shared(course: Course, slug: str, opened: OpenLesson) -> dict[str, str]:
    """The table, packed, and the link that shows the same thing on it."""
    from logreg_app.scenarios import packed

    table, state = table_in(opened), opened.link()
    if isinstance(opened.lesson, OpensTables):
        state = opened.link(whole=True, only=opened.lesson.model_settings())
    try:
        if not table:
            raise Refusal("This lesson is not using a table.")
        text = packed.pack(table, packed.IN_A_LINK)
        arrived = course.open_on(packed.unpack(text), slug, state)
    except packed.TooLarge as refusal:
        return {"problem": f"It is too large for a link. {refusal} {_OTHER_WAY}"}
    except Refusal as refusal:
        return {"problem": f"It cannot go in a link: {refusal.reason}."}
    return {"packed": text, "link": arrived.link()}
