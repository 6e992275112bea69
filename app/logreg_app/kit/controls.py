"""Native HTML controls, each derived from a Param parameter and kept in step with it."""

import math
from collections.abc import Callable
from typing import Any

import param

from logreg_app.kit.markup import Html, tag
from logreg_app.kit.screen import Handle, LessonError
from logreg_app.parameters import Parameter, choices, set_text, text_of
from logreg_app.refusal import Refusal

_MOST_SIDE_BY_SIDE = 3


class Control(Handle):
    """Your own markup for a parameter. `details` gives the browser a range, options or a text."""

    def __init__(
        self,
        parameter: Parameter,
        html: Html,
        details: Callable[[], dict[str, Any]] = dict,
        *,
        slides: bool = False,
        has_box: bool = False,
    ) -> None:
        if not isinstance(parameter.owner, param.Parameterized):
            raise LessonError(f"Give the control self.param.{parameter.name}, not the class's own")
        super().__init__(parameter.name)
        self.parameter, self.slides = parameter, slides
        self._html, self._details = html, details
        self.inside, self._has_box = [html], has_box
        self._refused: tuple[str, str, str] | None = None  # what was typed, why not, what stayed

    def __html__(self) -> str:
        return self._html

    def receive(self, value: Any) -> None:
        self._refused = None
        try:
            set_text(self.parameter, str(value))
        except Refusal as refusal:
            if not self._has_box:
                raise
            self._refused = str(value), refusal.reason, text_of(self.parameter)

    def refresh(self) -> None:
        entry = {"value": text_of(self.parameter), **self._details()}
        if self._refused and self._refused[2] == entry["value"]:
            typed, reason, kept = self._refused
            still = f" It is still {entry.get('text', kept)}." if kept else ""
            entry |= {"typed": typed, "problem": f"{reason[0].upper()}{reason[1:]}.{still}"}
        else:
            self._refused = None
        self.put("control", entry)


def control(parameter: Parameter) -> Handle:
    """The control that suits the parameter's type, bounds and label."""
    if isinstance(parameter, param.Event):
        return _trigger(parameter)
    if isinstance(parameter, param.Boolean):
        return switch(parameter)
    if isinstance(parameter, param.ListSelector):
        return ticks(parameter)
    if isinstance(parameter, param.Selector):
        return (choice if len(parameter.objects) <= _MOST_SIDE_BY_SIDE else menu)(parameter)
    if isinstance(parameter, param.Number) and None not in parameter.get_soft_bounds():
        return slider(parameter)
    if isinstance(parameter, param.Number | param.String | param.Range):
        return box(parameter)
    if isinstance(parameter, param.Parameter):
        raise LessonError(f"No control suits {parameter.name!r}, a {type(parameter).__name__}")
    raise LessonError(f"A control needs a parameter, such as self.param.z, but got {parameter!r}")


def _trigger(event: Parameter) -> "Button":
    return Button(event.name, event.label, lambda: event.owner.param.trigger(event.name))


def hideable(name: str, title: str, *children: object, element: str = "div") -> Html:
    """A part that a link can leave out with `hide=name`; Share lists it under its title."""
    return tag(element, *children, data_control=name, data_title=title)


def _whole(parameter: Parameter, element: str, *children: object) -> Html:
    name, title = parameter.name, parameter.label
    return tag(element, *children, data_control=name, data_title=title, data_bind=name)


def text_input(name: str, title: str, placeholder: str | None = None) -> Html:
    # Not type=number, which rejects "0,5" and "50%" and has no minus key on some phones.
    return tag(
        "input.box",
        type="text",
        name=name,
        aria_label=title,
        placeholder=placeholder,
        autocomplete="off",
        spellcheck="false",
        enterkeyhint="done",
    )


def slider(
    parameter: Parameter,
    *,
    label: object = None,
    log: bool = False,
    text: Callable[[Any], str] | None = None,
) -> Control:
    """Over the soft bounds, with a box to type in. `text` writes the value in that box."""
    name, title = parameter.name, parameter.label

    def span() -> dict[str, Any]:
        low, high = parameter.get_soft_bounds()
        low, high = (math.log10(low), math.log10(high)) if log else (low, high)
        usual = 10.0 ** math.floor(math.log10((high - low) / 100))
        step = parameter.step or (1 if isinstance(parameter, param.Integer) else usual)
        return {
            "min": low,
            "max": high,
            "step": (0.05 if high - low > 3 else 0.02) if log else step,
        }

    def details() -> dict[str, Any]:
        value = getattr(parameter.owner, name)
        whole = {"whole": True} if log and isinstance(parameter, param.Integer) else {}
        return span() | whole | ({"text": text(value)} if text and value is not None else {})

    handle = tag("input", type="range", name=name, data_log=log, id=name, **span())
    caption, typed = tag("label", label or title, for_=name), text_input(name, f"{title}, typed")
    html = _whole(parameter, "div.slider", caption, handle, typed)
    return Control(parameter, html, details, slides=True, has_box=True)


def box(parameter: Parameter, placeholder: str | None = None) -> Control:
    """A box to type in, with no slider."""
    typed = text_input(parameter.name, parameter.label, placeholder)
    words = not isinstance(parameter, param.Number)
    element = "label.field.wide.words" if words else "label.field"
    html = _whole(parameter, element, tag("span", parameter.label), typed)
    return Control(parameter, html, lambda: {"verbatim": words}, has_box=True)


def _labels(selector: Parameter) -> list[tuple[str, str]]:
    """Each choice's text and its label. Labels are the keys of a selector's `objects`."""
    known = choices(selector)
    return list(zip(known, selector.names or map(str, known.values()), strict=True))


def menu(parameter: Parameter, blank: Callable[[], str] = str) -> Control:
    """A drop-down list, whose choices may change. `blank` gives the label for choosing none."""
    options = _labels(parameter)

    def follow(*_: object) -> None:
        options[:] = _labels(parameter)

    def details() -> dict[str, Any]:
        return {"options": [("", blank()), *options] if blank() else list(options)}

    parameter.owner.param.watch(follow, parameter.name, what="objects", onlychanged=False)
    items = (tag("option", label, value=text) for text, label in options)
    select = tag("select", *items, name=parameter.name, aria_label=parameter.label)
    html = _whole(parameter, "label.field.wide", tag("span", parameter.label), select)
    return Control(parameter, html, details)


def choice(parameter: Parameter, *, titled: bool = True) -> Control:
    """A few options side by side, of which one is on."""
    radios = (
        tag(
            "label", tag("input", type="radio", name=parameter.name, value=text), tag("span", label)
        )
        for text, label in _labels(parameter)
    )
    group = tag("div.choice", *radios, role="radiogroup", aria_label=parameter.label)
    caption = tag("span", parameter.label, aria_hidden="true") if titled else ""
    return Control(parameter, _whole(parameter, "div.field.wide", caption, group))


def switch(parameter: Parameter) -> Control:
    check = tag("input", type="checkbox", name=parameter.name)
    html = _whole(parameter, "label.switch", check, tag("span", parameter.label))
    return Control(parameter, html)


def tick(parameter: Parameter, text: str, label: str, **attributes: object) -> Html:
    """The box for one choice of a ListSelector, by that choice's text."""
    check = tag(
        "input", type="checkbox", name=parameter.name, value=text, data_group=True, **attributes
    )
    return tag("label.switch", check, tag("span", label))


def ticks(parameter: Parameter) -> Control:
    boxes = (tick(parameter, text, label) for text, label in _labels(parameter))
    return Control(parameter, _whole(parameter, "fieldset", tag("legend", parameter.label), *boxes))


class Button(Handle):
    """If its action returns a Download, the browser saves it."""

    def __init__(
        self, name: str, title: str, action: Callable[[], object], *, primary: bool = False
    ) -> None:
        super().__init__(name)
        self._action = action
        element = "button.primary" if primary else "button"
        self._html = tag(element, title, type="button", name=name, data_bind=name)

    def __html__(self) -> str:
        return self._html

    def receive(self, value: Any) -> object:
        return self._action()

    def enable_if(self, possible: object) -> None:
        """Grays it out unless `possible`."""
        # Not `disabled`, which would throw the keyboard's focus off a button that was just used.
        self.set_attributes(aria_disabled=str(not possible).lower())


def row(*children: object) -> Html:
    """Controls side by side."""
    return tag("div.row", *children)


def more_options(*children: object) -> Html:
    """Controls that a first-time visitor does not need, folded away."""
    content = tag("summary", "More options"), tag("div.stack", *children)
    return hideable("options", "More options", *content, element="details.options")
