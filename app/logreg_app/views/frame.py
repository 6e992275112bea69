"""Everything that a lesson shows at one moment, as plain data for the browser to put in place."""

import re
from base64 import b64encode
from collections.abc import Callable
from typing import Any

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike, NDArray

from logreg_app.views.figures import shortened
from logreg_core.boundary import Box


def _pack(values: NDArray[Any]) -> dict[str, Any]:
    data = b64encode(values.tobytes()).decode()
    return {"dtype": values.dtype.name, "shape": values.shape, "data": data}


def _axis_title(text: str) -> str:
    # Bokeh reads $$...$$ and \[...\] as TeX; an invisible joiner keeps a column's name as text.
    return re.sub(r"[$\\]", "\\g<0>\u2060", shortened(" ".join(text.split()), 44))


class Frame:
    """Entries are keyed "kind:name"; only those that changed since the last frame are sent."""

    def __init__(self) -> None:
        self.entries: dict[str, Any] = {}
        self.tables: dict[str, Callable[[], Markup]] = {}

    def text(self, name: str, text: str) -> None:
        self.entries[f"text:{name}"] = text

    def html(self, name: str, markup: Markup | str) -> None:
        self.entries[f"html:{name}"] = str(escape(markup))

    def attributes(self, name: str, **values: str | bool) -> None:
        self.entries[f"attributes:{name}"] = {
            key.replace("_", "-"): value for key, value in values.items()
        }

    def show(self, name: str, visible: bool) -> None:
        self.attributes(name, hidden=not visible)

    def control(self, name: str, value: str | float, **details: object) -> None:
        """Details: `text` for its box, `min`, `max` and `step`, or a menu's `options`."""
        self.entries[f"control:{name}"] = {"value": value, **details}

    def layer(self, name: str, **columns: ArrayLike) -> None:
        """New columns for the Bokeh source named "chart.layer"."""
        self.entries[f"layer:{name}"] = {
            column: _pack(values.astype(np.float64)) if isinstance(values, np.ndarray) else values
            for column, values in columns.items()
        }

    def image(self, name: str, pixels: NDArray[Any] | None, box: Box) -> None:
        """One picture that fills the box, bottom row first; None clears the layer."""
        columns: dict[str, list[Any]] = {
            "image": [None if pixels is None else _pack(pixels)],
            "x": [box.left],
            "y": [box.bottom],
            "dw": [box.right - box.left],
            "dh": [box.top - box.bottom],
        }
        shown = 0 if pixels is None else 1
        self.entries[f"layer:{name}"] = {key: column[:shown] for key, column in columns.items()}

    def axes(self, chart: str, box: Box, titles: tuple[str, str] | None = None) -> None:
        texts = titles and [_axis_title(title) for title in titles]
        self.entries[f"axes:{chart}"] = {"box": list(box), "titles": texts}

    def describe(self, chart: str, summary: str, table: Callable[[], object]) -> None:
        """A plot in words. Its table is built only when a visitor asks for it."""
        self.text(f"{chart}-summary", summary)
        self.tables[chart] = lambda: Markup("<p>{}</p>{}").format(summary, table())

    def announce(self, text: str) -> None:
        """What a screen reader says once things have come to rest."""
        self.entries["announce:"] = text
