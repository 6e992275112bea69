"""The course as a Panel app."""

import gc
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast
from urllib.parse import urlencode

import bokeh
import panel as pn
from bokeh.document import Document
from panel.io.server import get_server

from logreg_app.course.catalog import COURSE, LANDING, Course
from logreg_app.course.page import page_variables, template
from logreg_app.course.visit import Visit
from logreg_app.hosts.carrier import Carrier, stop_batching

# Listed by hand: Panel's own list adds a megabyte of libraries that no lesson uses.
_LIBRARIES = [
    "static/extensions/panel/bundled/reactiveesm/es-module-shims@^1.10.0/dist/es-module-shims.min.js",
    f"static/js/bokeh.min.js?v={bokeh.__version__}",
    f"static/js/bokeh-widgets.min.js?v={bokeh.__version__}",
    f"static/js/bokeh-tables.min.js?v={bokeh.__version__}",
    f"static/extensions/panel/panel.min.js?v={pn.__version__}",
]
_SLOW_LESSONS = ("your-data",)


class Visitor(Carrier):
    """Carries one visitor's messages."""

    _esm = """export function render({ model }) {
        dispatchEvent(new CustomEvent("course-rendered", { detail: model }));
    }"""

    def __init__(self, document: Document, course: Course) -> None:
        super().__init__()
        self._document = document
        self._visit = Visit(self._post, course)
        self._worker: ThreadPoolExecutor | None = None

    def _post(self, text: str) -> None:
        self._send_msg(text)

    def _handle_msg(self, data: Any) -> None:
        if data == "ping":
            stop_batching(self._document)
            self._post("{}")
            return
        request = json.loads(data)
        if request["lesson"] in _SLOW_LESSONS:
            # A table can take seconds, which other visitors should not wait for. From here on
            # one thread takes all of this visitor's requests, so that they stay in order.
            self._worker = self._worker or ThreadPoolExecutor(max_workers=1)
        if self._worker:
            self._worker.submit(self._visit.answer, request)
        else:
            self._visit.answer(request)


def _libraries(document: Document) -> list[str]:
    """Relative addresses, so that a proxy can put the lab under any path."""
    context: Any = document.session_context
    path = context.request.path
    up = "../" if path.endswith("/") and path != "/" else ""  # `/app/` is a level below `/app`
    return [up + library for library in _LIBRARIES]


def open_course(course: Course = COURSE) -> None:
    """Fills a new visitor's document."""
    document = pn.state.curdoc
    assert document is not None
    given = {
        name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()
    }
    slug = given.get("lesson", "").strip().lower()
    slug = slug if slug in course.titles else LANDING
    queries = {slug: "" if slug in _SLOW_LESSONS else urlencode(given)}
    Visitor(document, course).server_doc(document, title="Logistic Regression Lab", location=False)
    document.template = template()
    document.template_variables.update(
        page_variables(course, "served", _libraries(document), queries)
    )


def make_server(course: Course, address: str, port: int, origins: list[str]) -> Any:
    for slug in course.titles:  # so that no visitor waits for a lesson to be laid out
        course.layout(slug)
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
