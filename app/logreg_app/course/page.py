"""The one HTML page around the lessons, with its styles, scripts and first picture inside."""

import json
import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Environment, Template
from markupsafe import Markup

from logreg_app.course.catalog import COURSE, LANDING, Course
from logreg_app.course.scripts import import_map
from logreg_app.course.table_talk import ON_TABLE, layout_of
from logreg_app.kit import palette
from logreg_app.scenarios.packed import IN_A_LINK
from logreg_app.scenarios.scenario import Scenario
from logreg_assets import read_text

# In order of precedence. Each lesson's own sheet, under whatever name, goes between the two.
_FIRST_STYLES = "base", "controls", "contents", "widget"
_LAST_STYLES = "guide", "modes", "print"


@cache
def template() -> Template:
    return Environment(autoescape=True).from_string(read_text("page.html"))


@cache
def _styles() -> Markup:
    found = {
        sheet.name.removesuffix(".css")
        for sheet in files("logreg_assets").joinpath("css").iterdir()
    }
    own = sorted(found - {*_FIRST_STYLES, *_LAST_STYLES, "framed"})
    sheets = (read_text(f"css/{name}.css") for name in (*_FIRST_STYLES, *own, *_LAST_STYLES))
    return Markup(palette.style_sheet() + "".join(sheets))


@cache
def _id_of(table: Scenario) -> str:
    """Its answers are stored under this. It leaves out the name, so a file may be renamed."""
    data, across = table.data, np.array(table.axes)
    arrays = data.X, data.y, across, () if data.counts is None else data.counts
    numbers = b"".join(np.asarray(each, "<f8").tobytes() for each in arrays)
    return sha256(numbers + json.dumps([data.features, data.classes]).encode()).hexdigest()[:8]


def page_variables(
    course: Course,
    transport: str,
    libraries: list[str],
    queries: Mapping[str, str],
    **more_boot: object,
) -> dict[str, Any]:
    """`transport` names the module that reaches Python; `queries` the lessons to draw up front."""
    lessons, refusals = {}, {}
    for slug, query in queries.items():
        if "on-table=" in query and slug in course.table_lessons:
            continue  # the browser knows better which table that is
        opened = course.open(slug, query)
        key = slug + ON_TABLE * opened.on_table
        layout, frame = layout_of(course, key), opened.frame()
        lessons[key] = {"layout": layout, "frame": frame, "linked": bool(query)}
        if course.table and slug in course.table_lessons and not opened.on_table:
            refusals[slug] = opened.screen.notices[-1]
    table = course.table and {"name": course.table.name, "id": _id_of(course.table)}
    boot = {
        "landing": course.landing,
        "opensWhole": LANDING,
        "titles": course.titles,
        "dark": dict(palette.THEMED.values()),
        "paper": palette.ON_PAPER,
        "lessons": lessons,
        "tables": {
            "lessons": course.table_lessons,
            "mostCharacters": IN_A_LINK.characters,
            "course": table and table | {"refusals": refusals},
        },
    }
    return {
        "titles": course.titles,
        "outline": course.outline,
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
