"""What a lesson shows, as plain data, and the handles through which `draw` fills it."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from markupsafe import escape

from logreg_app.kit.markup import Html, tag


class LessonError(Exception):
    """A mistake in a lesson's own code."""


class Download(NamedTuple):
    """Returned by an action, it is saved by the browser."""

    name: str
    text: str


class Screen:
    """Entries are keyed "kind:name", and stay until they are drawn again."""

    def __init__(self) -> None:
        self.entries: dict[str, Any] = {}
        self.handles: dict[str, Handle] = {}
        self.notices: list[str] = []  # for the next reply
        self.left_out: set[str] = set()  # the controls that the link hides
        self.in_step: set[str] = set()  # the pieces that the step being read shows

    def advice(self, text: str, *controls: str) -> str:
        """A sentence to go after another, or nothing if it speaks of a control that is hidden."""
        return f" {text}" if self.left_out.isdisjoint(controls) else ""

    def adopt(self, handles: Sequence["Handle"]) -> None:
        for handle in handles:
            if self.handles.setdefault(handle.name, handle) is not handle:
                raise LessonError(f"Two parts of the lesson are named {handle.name!r}")
            handle.screen = self

    def release(self, handles: Sequence["Handle"]) -> None:
        for handle in handles:
            del self.handles[handle.name]
            self.entries.pop(f"control:{handle.name}", None)


class Handle:
    """A part of the page. Put it in a scene, and then fill it while drawing."""

    def __init__(self, name: str) -> None:
        if not re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII):
            raise LessonError(f"{name!r} cannot be a name: use letters, digits, _ and -")
        self.name = name
        self.screen: Screen | None = None
        self.inside: Sequence[object] = ()

    @property
    def handles(self) -> list["Handle"]:
        return [self, *(each for part in self.inside for each in getattr(part, "handles", ()))]

    def __html__(self) -> str:
        raise NotImplementedError

    def placed(self) -> Screen:
        if self.screen is None:
            kind = type(self).__name__
            raise LessonError(f"The {kind} {self.name!r} is drawn, but it is in no scene")
        return self.screen

    def put(self, kind: str, value: object, suffix: str = "") -> None:
        self.placed().entries[f"{kind}:{self.name}{suffix}"] = value

    def set_attributes(self, **values: str | bool) -> None:
        named = {key.replace("_", "-"): value for key, value in values.items()}
        self.put("attributes", self.placed().entries.get(f"attributes:{self.name}", {}) | named)

    def show_if(self, visible: object) -> None:
        """Hides it unless `visible`. Charts, controls and readouts have this too."""
        self.set_attributes(hidden=not visible)

    def receive(self, value: Any) -> object:
        """What the visitor did to it."""
        return None

    def recall(self, memo: Any) -> None:
        """Takes back its "memo" entry, which the browser kept through a reload or an outage."""

    def advice(self, text: str, *controls: str) -> str:
        return self.placed().advice(text, *controls)

    def refresh(self) -> None:
        """Called before each reply, for a handle that keeps itself up to date."""


class Slot(Handle):
    """An element, such as "p.status", whose content or attributes change."""

    def __init__(self, name: str, element: str = "p", *children: object, **attributes: object):
        super().__init__(name)
        self.inside = children
        self._html = tag(element, *children, data_bind=name, **attributes)
        self._guests: Sequence[Handle] = ()

    def __html__(self) -> str:
        return self._html

    def show(self, content: object) -> None:
        """Text, or markup, which may bring controls of its own."""
        self.placed().release(self._guests)
        self._guests = getattr(content, "handles", ())
        self.placed().adopt(self._guests)
        self.put("html", str(escape(content)))


class Readout(Handle):
    """A large figure with its title. Scripts find it as [data-readout=NAME]."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name)
        self.title = title

    def __html__(self) -> str:
        figure = tag("dd", data_readout=self.name, data_bind=self.name)
        return tag("div", tag("dt", self.title), figure)

    def show(self, text: str) -> None:
        """The figure, already formatted."""
        self.put("text", text)


def readouts(*cells: Readout) -> Html:
    """A row of them."""
    return tag("dl.readouts", *cells, data_control="readouts", data_title="Readouts")


class Listener(Handle):
    """Takes events that the page's scripts send by name, such as the pieces of a file."""

    def __init__(self, name: str, action: Callable[[Any], object]) -> None:
        super().__init__(name)
        self._action = action

    def __html__(self) -> str:
        return ""

    def receive(self, value: Any) -> object:
        return self._action(value)
