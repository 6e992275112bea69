"""The one HTML page around the lessons, with its styles, scripts and first picture inside."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, Template
from markupsafe import Markup

from logreg_app.course.catalog import LANDING, TITLES, layout_of
from logreg_app.course.visit import OpenLesson
from logreg_app.views import palette
from logreg_assets import read_text

_STYLES = ("base", "controls", "widget", "lessons", "your-data", "modes")
# They share one scope. Modules would be neater, but a page opened from a file cannot load them.
_SCRIPTS = (
    "notices",
    "display",
    "plot",
    "stage",
    "channel",
    "files",
    "inputs",
    "share",
    "keys",
    "course",
)


@cache
def template() -> Template:
    return Environment(autoescape=True).from_string(read_text("page.html"))


@cache
def _styles() -> Markup:
    return Markup(palette.style_sheet() + "".join(read_text(f"css/{n}.css") for n in _STYLES))


@cache
def _scripts(transport: str) -> Markup:
    return Markup("\n".join(read_text(f"js/{name}.js") for name in (*_SCRIPTS, transport)))


def page_variables(
    transport: str, libraries: list[str], queries: Mapping[str, str]
) -> dict[str, Any]:
    """`transport` names the script that reaches Python; `queries` the lessons to draw up front."""
    lessons = {
        slug: {
            "layout": layout_of(slug)._asdict(),
            "frame": OpenLesson(slug, query).frame().entries,
            "linked": bool(query),
        }
        for slug, query in queries.items()
    }
    boot = {
        "landing": LANDING,
        "titles": TITLES,
        "dark": dict(palette.THEMED.values()),
        "lessons": lessons,
    }
    return {
        "titles": TITLES,
        "styles": _styles(),
        "scripts": _scripts(transport),
        "libraries": libraries,
        "boot": Markup(json.dumps(boot).replace("<", "\\u003c")),
    }
