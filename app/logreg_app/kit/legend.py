"""Keys to a plot's shapes and colors."""

from collections.abc import Sequence

from markupsafe import Markup

from logreg_app.kit.formats import shortened
from logreg_app.kit.markup import join, tag
from logreg_app.kit.palette import class_color, class_marker

_OUTLINES = {
    "circle": "M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    "square": "M3 3h10v10H3z",
    "triangle": "M8 2l6.5 11.5h-13z",
    "diamond": "M8 1l5 7-5 7-5-7z",
    "inverted_triangle": "M8 14l6.5-11.5h-13z",
    "hex": "M1.5 8l3.25-5.6h6.5L14.5 8l-3.25 5.6h-6.5z",
    "plus": "M6 2h4v4h4v4h-4v4H6v-4H2V6h4z",
}


def _icon(outline: str, style: str) -> Markup:
    return tag(
        "svg.icon", tag("path", d=outline, style=style), viewBox="0 0 16 16", aria_hidden="true"
    )


def marker_key(marker: str, color: str, name: str) -> Markup:
    """A marker, such as "circle", and what it stands for."""
    return tag("span.key", _icon(_OUTLINES[marker], f"fill:{color};stroke:var(--ink)"), name)


def class_key(label: int, name: str) -> Markup:
    return marker_key(class_marker(label), class_color(label), name)


def class_keys(names: Sequence[str]) -> Markup:
    """Each class's marker and name, in order."""
    return join(class_key(label, shortened(name)) for label, name in enumerate(names))


def mistake_key() -> Markup:
    ring = _icon("M1 8a7 7 0 1 0 14 0a7 7 0 1 0-14 0", "fill:none;stroke:var(--ink)")
    return tag("span.key.of-model", ring, "mistake")


def stack_key() -> Markup:
    def slice_(label: int, arc: str) -> Markup:
        return tag("path", d=arc, style=f"fill:{class_color(label)};stroke:var(--ink)")

    pie = slice_(0, "M8 8V1a7 7 0 1 0 7 7z"), slice_(1, "M8 8V1a7 7 0 0 1 7 7z")
    return tag("span.key", tag("svg.icon", *pie, viewBox="0 0 16 16", aria_hidden="true"), "a mix")


def line_key(role: str, name: str, dashed: bool = False) -> Markup:
    """`role` names a color of the palette."""
    dashes = ";stroke-dasharray:4 2" if dashed else ""
    icon = _icon("M0 8h16", f"stroke:var(--{role});stroke-width:3{dashes}")
    return tag("span.key.of-line", icon, name)


def color_bar(positive: str) -> Markup:
    """The shading's scale, as the probability of that class."""
    return tag(
        "span.key.of-model",
        tag("span", tag("i", "p"), f"({shortened(positive)})"),
        "0",
        tag("span.ramp"),
        "1",
    )
