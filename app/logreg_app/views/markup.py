"""Building HTML. Plain strings are always escaped; only `Markup` passes as it is."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

_NEVER_CLOSED = ("input", "br")


def join(pieces: Iterable[object]) -> Markup:
    return Markup("".join(map(escape, pieces)))


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    """`tag("p.note", text, data_bind="x")` gives `<p class="note" data-bind="x">text</p>`."""
    name, *classes = element.split(".")
    opening = name + (f' class="{" ".join(classes)}"' if classes else "")
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += (
                f' {key.strip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
            )
    if name in _NEVER_CLOSED:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{join(children)}</{name}>")


def table(
    headers: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "data"
) -> Markup:
    """A table in which the first cell of each row names it."""
    head = tag("tr", *(tag("th", header, scope="col") for header in headers))
    body = (
        tag("tr", tag("th", row[0], scope="row"), *(tag("td", cell) for cell in row[1:]))
        for row in rows
    )
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", *body))


def symbol(letter: str, index: object = "") -> Markup:
    return tag("span.symbol", tag("i", letter), tag("sub", index) if index else "")
