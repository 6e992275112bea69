"""The one HTML page around the lessons, with its styles, scripts and first picture inside."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, Template
from markupsafe import Markup

from logreg_app.course.catalog import COURSE, LANDING, Course
from logreg_app.course.scripts import import_map
from logreg_app.kit import palette
from logreg_assets import read_text

_STYLES = (
    "base",
    "controls",
    "widget",
    "lessons",
    "curves",
    "softmax",
    "your-data",
    "modes",
    "print",
)


@cache
def template() -> Template:
    return Environment(autoescape=True).from_string(read_text("page.html"))


@cache
def _styles() -> Markup:
    return Markup(palette.style_sheet() + "".join(read_text(f"css/{n}.css") for n in _STYLES))


def page_variables(
    course: Course,
    transport: str,
    libraries: list[str],
    queries: Mapping[str, str],
    **more_boot: object,
) -> dict[str, Any]:
    """`transport` names the module that reaches Python; `queries` the lessons to draw up front."""
    lessons = {
        slug: {
            "layout": course.layout(slug),
            "frame": course.open(slug, query).frame(),
            "linked": bool(query),
        }
        for slug, query in queries.items()
    }
    boot = {
        "landing": LANDING,
        "titles": course.titles,
        "dark": dict(palette.THEMED.values()),
        "lessons": lessons,
    }
    return {
        "titles": course.titles,
        "styles": _styles(),
        "transport": transport,
        "import_map": import_map(f"{transport}.js"),
        "libraries": libraries,
        "boot": Markup(json.dumps(boot | more_boot).replace("<", "\\u003c")),
    }


def bokeh_script() -> bytes:
    return files("bokeh").joinpath("server/static/js/bokeh.min.js").read_bytes()


def framed_page(slug: str) -> str:
    """One lesson, with all that it needs inside, for a frame in a notebook or a Panel layout."""
    # The frame takes its height from the lesson, so the lesson cannot take its own from the frame.
    styles = re.sub(r"([\d.]+)vh\b", r"calc(\1 * 6.6px)", _styles()) + read_text("css/framed.css")
    variables = page_variables(COURSE, "framed", [], {}, landing=slug, titles={})
    return template().render(
        variables, styles=Markup(styles), bokeh=Markup(bokeh_script().decode())
    )
