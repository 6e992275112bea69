"""The course as a Panel app."""

import gc
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast
from urllib.parse import urlencode

import bokeh
import panel as pn
from bokeh.document import Document
from panel.io.server import get_server

from logreg_app.course.catalog import COURSE, Course
from logreg_app.course.page import page_variables, template
from logreg_app.course.table_talk import ON_TABLE, layout_of
from logreg_app.course.visit import Message, Visit
from logreg_app.hosts.line import Line, accept_lines
from logreg_app.hosts.turns import take_turn

_SLOW_LESSONS = ("your-data",)


class Visitor:
    """Answers one page's requests, in their order."""

    def __init__(self, line: Line, course: Course) -> None:
        self._line, self._visit = line, Visit(line.send, course)
        self._frames_asked: deque[Message] = deque()
        self._worker: ThreadPoolExecutor | None = None

    def receive(self, request: Message) -> None:
        if "lesson" not in request:  # a heartbeat
            self._line.send("{}")
        elif "elapsed" in request:
            self._frames_asked.append(request)
            take_turn(self._answer_frame)
        else:
            while self._frames_asked:
                self._answer_frame()
            self._answer(request)

    def _answer_frame(self) -> None:
        if self._frames_asked:
            self._answer(self._frames_asked.popleft())

    def _answer(self, request: Message) -> None:
        if request["lesson"] in _SLOW_LESSONS or request["lesson"].endswith(ON_TABLE):
            # A table can take seconds, which other visitors should not wait for. From here on
            # one thread takes all of this visitor's requests, so that they stay in order.
            self._worker = self._worker or ThreadPoolExecutor(max_workers=1)
        if self._worker:
            self._worker.submit(self._visit.answer, request)
        else:
            self._visit.answer(request)


def _libraries(document: Document) -> list[str]:
    """A relative address, so that a proxy can put the lab under any path."""
    context: Any = document.session_context
    path = context.request.path
    up = "../" if path.endswith("/") and path != "/" else ""  # `/app/` is a level below `/app`
    return [f"{up}static/js/bokeh.min.js?v={bokeh.__version__}"]


def open_course(course: Course = COURSE) -> None:
    """Fills a new visitor's document."""
    document = pn.state.curdoc
    assert document is not None
    given = {
        name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()
    }
    slug = given.get("lesson", "").strip().lower()
    slug = slug if slug in course.titles else course.landing
    queries = {slug: "" if slug in _SLOW_LESSONS else urlencode(given)}
    accept_lines(document, lambda line: Visitor(line, course).receive)
    document.template = template()
    document.template_variables.update(
        page_variables(course, "served", _libraries(document), queries)
    )


def make_server(course: Course, address: str, port: int, origins: list[str]) -> Any:
    for slug in course.titles:  # so that no visitor waits for a lesson to be laid out
        course.layout(slug)
    for slug in course.table_lessons if course.table else ():
        layout_of(course, slug + ON_TABLE)
    # Each closed tab sets off a garbage collection. Frozen, all that is loaded by now is passed
    # over, and a class that leaves together does not stall the visitors who stay.
    gc.collect()
    gc.freeze()
    return get_server(
        cast(Any, lambda: open_course(course)),  # it fills the document, and returns nothing
        address=address,
        port=port,
        websocket_origin=origins,
        compress_response=True,
        # Bokeh would copy them all into the page's token, where any script can read them.
        include_cookies=[],
        include_headers=[],
    )
