"""Building HTML. Plain strings are always escaped; only `Markup` passes as it is."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from markupsafe import Markup, escape

_NEVER_CLOSED = ("input", "br", "wbr")
_UNSAFE = re.compile("[&<>'\"]")


class Html(Markup):
    """Markup that remembers the slots, controls and charts inside it."""

    handles: Sequence[Any] = ()


def _text(piece: object) -> str:
    """Escaped. Most pieces need nothing done, and making a Markup of each is slow."""
    if type(piece) is Html or (type(piece) is str and not _UNSAFE.search(piece)):
        return piece
    return escape(piece)


def _holding(text: str, pieces: Iterable[object]) -> Html:
    html = str.__new__(Html, text)
    for piece in pieces:
        if handles := getattr(piece, "handles", ()):
            html.handles = [*html.handles, *handles]
    return html


def join(pieces: Iterable[object]) -> Html:
    """Texts, markup and handles, one after another. Text is escaped."""
    pieces = list(pieces)
    return _holding("".join(map(_text, pieces)), pieces)


def tag(element: str, /, *children: object, **attributes: object) -> Html:
    """`tag("p.note", text, data_x="1")` gives `<p class="note" data-x="1">text</p>`."""
    name, *classes = element.split(".")
    opening = name + (f' class="{" ".join(classes)}"' if classes else "")
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += (
                f' {key.strip("_").replace("_", "-")}="{"" if value is True else _text(value)}"'
            )
    if name in _NEVER_CLOSED:
        return _holding(f"<{opening}>", ())
    return _holding(f"<{opening}>{''.join(map(_text, children))}</{name}>", children)


def table(headers: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "data") -> Html:
    """A table in which the first cell of each row names it."""
    rows = list(rows)
    head = "".join([f'<th scope="col">{_text(header)}</th>' for header in headers])
    body = "".join(
        f'<tr><th scope="row">{_text(first)}</th>'
        + "".join([f"<td>{_text(cell)}</td>" for cell in cells])
        + "</tr>"
        for first, *cells in rows
    )
    inside = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return tag(f"table.{kind}", _holding(inside, chain(headers, *rows)))


def symbol(letter: str, index: object = "") -> Html:
    """An italic letter, with a subscript."""
    return tag("span.symbol", tag("i", letter), tag("sub", index) if index else "")


def breakable(name: str) -> Html:
    """A column's name, which may wrap between the words of `flipper_length` or `region=north`."""
    return Html(tag("wbr").join(re.split(r"(?<=[_=.])(?=\D)", name)))


def scrolling(element: str, title: str, *children: object) -> Html:
    """A box that may scroll, and so must be within the keyboard's reach."""
    return tag(f"{element}.scrolls", *children, tabindex=0, role="group", aria_label=title)


def phrase(words: str, events: str) -> Html:
    """Words that set the widget. Not a button element, which could not wrap as text does."""
    return tag("a", words, role="button", tabindex=0, data_try=events)
