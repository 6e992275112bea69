"""Small bars for a table's cells. The figure beside each one carries its meaning."""

from collections.abc import Sequence

from markupsafe import Markup

from logreg_app.kit import formats, join, symbol, tag
from logreg_core.arrays import Floats


def bar(start: float, end: float, color: str) -> Markup:
    """From one share of the cell's width to another."""
    low, high = max(min(start, end, 1), 0), min(max(start, end, 0), 1)
    style = f"margin-left:{low:.1%};width:{high - low:.1%};background:{color}"
    return tag("span.bar", tag("span", style=style))


def signed_bar(value: float, reach: float, color: str) -> Markup:
    return tag("span.centered", bar(0.5, 0.5 + value / reach / 2, color))


def weight_columns(w: Floats, names: Sequence[str], real: int) -> Markup:
    """A standing bar for each weight. Those after the first `real` are drawn as noise."""
    columns = []
    for index, (value, name) in enumerate(zip(w.tolist(), names, strict=True)):
        # On a fixed scale, so that growth shows; it levels off, so that any weight fits.
        style = (
            f"height:{abs(value) / (abs(value) + 1) / 2:.1%};{'bottom' if value > 0 else 'top'}:50%"
        )
        text = "0" if value == 0 else formats.number(value, 2 if abs(value) < 10 else 0)
        short = symbol("w", index + 1) if index < real else "noise"
        kind = "real" if index < real else "zero" if value == 0 else "noise"
        label = tag("span", short, aria_hidden="true"), tag("span.unseen", f"{name}: ")
        columns.append(
            tag(f"div.{kind}", *label, tag("div", tag("i", style=style)), tag("span", text))
        )
    return join(columns)
