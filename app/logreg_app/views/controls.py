"""Native HTML controls. Each sends its `name` and value to the lesson's setting or action."""

import math
from collections.abc import Mapping

from markupsafe import Markup

from logreg_app.views.markup import tag


def hideable(name: str, title: str, *children: object, element: str = "div") -> Markup:
    """A part that a link can leave out with `hide=name`; Share lists it under its title."""
    return tag(element, *children, data_control=name, data_title=title)


def box(name: str, title: str) -> Markup:
    # Not type=number, which rejects "0,5" and "50%" and has no minus key on some phones.
    return tag(
        "input.box",
        type="text",
        name=name,
        aria_label=title,
        autocomplete="off",
        spellcheck="false",
        enterkeyhint="done",
    )


def slider(
    name: str,
    title: str,
    low: float,
    high: float,
    step: float,
    *,
    label: object = None,
    log: bool = False,
) -> Markup:
    """A slider with a box to type in. On a log slider, `step` is in powers of ten."""
    low, high = (math.log10(low), math.log10(high)) if log else (low, high)
    handle = tag(
        "input", type="range", name=name, min=low, max=high, step=step, data_log=log, id=name
    )
    caption = tag("label", label or title, for_=name, data_bind=f"{name}-label")
    typed = box(name, f"{title}, typed")
    return hideable(name, title, caption, handle, typed, element="div.slider")


def field(name: str, title: str) -> Markup:
    return hideable(name, title, tag("span", title), box(name, title), element="label.field")


def menu(name: str, title: str, options: Mapping[str, str]) -> Markup:
    items = (tag("option", label, value=value) for value, label in options.items())
    select = tag("select", *items, name=name, aria_label=title)
    return hideable(name, title, tag("span", title), select, element="label.field.wide")


def choice(name: str, title: str, options: Mapping[str, str], *, titled: bool = True) -> Markup:
    """A few options side by side, of which one is on."""
    radios = (
        tag("label", tag("input", type="radio", name=name, value=value), tag("span", label))
        for value, label in options.items()
    )
    group = tag("div.choice", *radios, role="radiogroup", aria_label=title)
    caption = tag("span", title, aria_hidden="true") if titled else ""
    return hideable(name, title, caption, group, element="div.field.wide")


def switch(name: str, title: str) -> Markup:
    check = tag("input", type="checkbox", name=name)
    return hideable(name, title, check, tag("span", title), element="label.switch")


def button(name: str, title: str, *, primary: bool = False, value: str | None = None) -> Markup:
    element = "button.primary" if primary else "button"
    return tag(element, title, type="button", name=name, value=value, data_bind=name)


def row(*children: object) -> Markup:
    return tag("div.row", *children)


def more_options(*children: object) -> Markup:
    content = tag("summary", "More options"), tag("div.stack", *children)
    return hideable("options", "More options", *content, element="details.options")


def readouts(**titles: str) -> Markup:
    """Large figures. A frame fills each by its name, with hyphens for underscores."""
    cells = (
        tag(
            "div",
            tag("dt", title),
            tag("dd", data_readout=name.replace("_", "-"), data_bind=name.replace("_", "-")),
        )
        for name, title in titles.items()
    )
    return hideable("readouts", "Readouts", *cells, element="dl.readouts")


def slot(name: str, element: str = "p") -> Markup:
    """A place that frames fill."""
    return tag(element, data_bind=name)
