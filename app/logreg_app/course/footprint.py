"""How heavy a visit's tables are, for a server that has others to answer."""

from collections.abc import Mapping
from typing import Any

from logreg_app.course.catalog import Course
from logreg_app.course.table_talk import ON_TABLE, table_in
from logreg_app.course.visit import Visit
from logreg_app.kit.opens_tables import OpensTables
from logreg_app.scenarios.scenario import Scenario

_LARGE = 400_000  # rows, times features and classes: past this, even a frame takes a while
_BYTES_A_ROW = 40  # for each class, in scores, losses and the like


def is_large_table(table: Scenario | None) -> bool:
    if table is None:
        return False
    rows, features = table.data.X.shape
    return rows * (features + len(table.data.classes)) > _LARGE


def is_large(course: Course, visit: Visit, request: Mapping[str, Any]) -> bool:
    """Whether the request is for a lesson on a large table."""
    key, source = request["lesson"], request.get("source") or {}
    if "open" not in request:
        return key in visit.lessons and is_large_table(table_in(visit.lessons[key]))
    if number := source.get("number"):
        holders = (each for each in list(visit.lessons.values()) if each.lesson.private == number)
        return any(is_large_table(table_in(each)) for each in holders)
    return key.endswith(ON_TABLE) and not source.get("packed") and is_large_table(course.table)


def bytes_held(course: Course, visit: Visit) -> int:
    """Roughly. What lessons share is counted once, and the course's own table not at all."""
    sizes: dict[int, int] = {}
    for opened in list(visit.lessons.values()):
        if table := table_in(opened):
            data = table.data
            sizes[id(opened)] = _BYTES_A_ROW * len(data.y) * len(data.classes)
            sizes[id(data.X)] = data.X.nbytes * (table is not course.table)
        if isinstance(opened.lesson, OpensTables):
            sizes |= opened.lesson.holdings()
    return sum(sizes.values())
