"""The course as a Panel app."""

import gc
import os
from functools import cache
from typing import Any, cast
from urllib.parse import urlencode

import bokeh
import panel as pn
from bokeh.document import Document
from panel.io.server import get_server

from logreg_app.course.catalog import COURSE, YOUR_DATA, Course
from logreg_app.course.footprint import is_large_table
from logreg_app.course.page import page_variables, template
from logreg_app.course.table_talk import ON_TABLE, layout_of
from logreg_app.hosts.line import accept_lines
from logreg_app.hosts.memory import Budget, usual_budget
from logreg_app.hosts.visitor import Visitor
from logreg_app.hosts.work import WorkQueue

_MOST_WORKERS = 4


@cache
def _queue_for(memory: int | None) -> WorkQueue:
    """One for the whole process."""
    workers = min(max(os.cpu_count() or 1, 2), _MOST_WORKERS)
    return WorkQueue(Budget(memory or usual_budget()), workers)


def _libraries(document: Document) -> list[str]:
    """A relative address, so that a proxy can put the lab under any path."""
    context: Any = document.session_context
    path = context.request.path
    up = "../" if path.endswith("/") and path != "/" else ""  # `/app/` is a level below `/app`
    return [f"{up}static/js/bokeh.min.js?v={bokeh.__version__}"]


def open_course(course: Course = COURSE, memory: int | None = None) -> None:
    """Fills a new visitor's document. `memory` is the bytes that all visitors' tables may take."""
    document = pn.state.curdoc
    assert document is not None
    given = {
        name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()
    }
    slug = given.get("lesson", "").strip().lower()
    slug = slug if slug in course.titles else course.landing
    queries = {slug: "" if slug == YOUR_DATA else urlencode(given)}
    if slug in course.table_lessons and is_large_table(course.table):
        queries = {}  # its first picture waits in the queue, like the rest
    queue = _queue_for(memory)
    accept_lines(document, lambda line: Visitor(line, course, queue).receive)
    document.template = template()
    document.template_variables.update(
        page_variables(course, "served", _libraries(document), queries)
    )


def make_server(course: Course, address: str, port: int, origins: list[str], memory: int) -> Any:
    for slug in course.titles:  # so that no visitor waits for a lesson to be laid out
        course.layout(slug)
    for slug in course.table_lessons if course.table else ():
        layout_of(course, slug + ON_TABLE)
    # Each closed tab sets off a garbage collection. Frozen, all that is loaded by now is passed
    # over, and a class that leaves together does not stall the visitors who stay.
    gc.collect()
    gc.freeze()
    return get_server(
        cast(
            Any, lambda: open_course(course, memory)
        ),  # it fills the document, and returns nothing
        address=address,
        port=port,
        websocket_origin=origins,
        compress_response=True,
        # Bokeh would copy them all into the page's token, where any script can read them.
        include_cookies=[],
        include_headers=[],
    )
