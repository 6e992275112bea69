"""A plot in the course's style, made of layers that `draw` fills with data.

A chart only notes what it holds. figure.py makes it a Bokeh figure, once for each process.
"""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_app.kit.formats import shortened
from logreg_app.kit.gesture import Gesture
from logreg_app.kit.markup import Html, join, tag
from logreg_app.kit.palette import INK, PAPER
from logreg_app.kit.screen import Handle, LessonError
from logreg_core.boundary import Box

_XY = ("x", "y")
_SINGLE = (float, int, str, np.generic)
_TYPE_NAMES = cache(lambda dtype: dtype.name)  # NumPy takes microseconds to spell one

_SAVE_ICON = tag(
    "svg.icon",
    tag("path", d="M8 2v8M4.5 7 8 10.5 11.5 7M3 14h10"),
    viewBox="0 0 16 16",
    aria_hidden="true",
)


def _pack(values: NDArray[Any]) -> dict[str, Any]:
    data = b64encode(values.tobytes()).decode()
    return {"dtype": _TYPE_NAMES(values.dtype), "shape": values.shape, "data": data}


def _as_column(values: Any) -> Any:
    """Numbers go as bytes, which can hold a NaN. Texts and nested values go as they are."""
    if not isinstance(values, np.ndarray) and isinstance(next(iter(values), ""), str | dict | list):
        return list(values)
    array = np.asarray(values)
    if array.dtype.kind == "U":
        return array.tolist()
    return _pack(array if array.dtype == np.float32 else array.astype(np.float64))


def as_plain_text(text: str) -> str:
    # Bokeh reads $$...$$ and \[...\] as TeX; an invisible joiner keeps a column's name as text.
    return re.sub(r"[$\\]", "\\g<0>\u2060", shortened(" ".join(text.split()), 44))


class Layer:
    """One Bokeh glyph. `data` holds columns that never change, or functions that give them."""

    def __init__(
        self, chart: "Chart", glyph: str, style: dict[str, Any], columns: Sequence[str], **data: Any
    ) -> None:
        self.name = data.pop("name", None) or f"{glyph.lower()}{len(chart.layers) + 1}"
        self.chart, self.glyph, self.style, self.columns = chart, glyph, style, tuple(columns)
        self.data, self.still = data, chart.still
        self.is_data = chart.adding_data  # so it stays when the model is left out
        self._empty: dict[str, list[Any]] = {column: [] for column in columns}
        if any(layer.name == self.name for layer in chart.layers):
            raise LessonError(f"Two layers of the chart {chart.name!r} are named {self.name!r}")
        if data:
            self._check(data)
        chart.layers.append(self)

    def _check(self, given: Mapping[str, Any]) -> None:
        lengths = {len(values) for values in given.values() if not callable(values)}
        if given.keys() != self._empty.keys() or len(lengths) > 1:
            raise LessonError(
                f"The layer {self.chart.name}.{self.name} takes {', '.join(self.columns)}, "
                f"all of one length, but was given {', '.join(given)}, of length {sorted(lengths)}"
            )

    def show(self, **columns: Any) -> None:
        """A list or an array for each column; a single value counts as a list of one."""
        given = {k: [v] if isinstance(v, _SINGLE) else v for k, v in columns.items()}
        self._check(given)
        packed = {key: _as_column(values) for key, values in given.items()}
        self.chart.put("layer", packed, f".{self.name}")

    def show_image(self, pixels: NDArray[Any], box: Box) -> None:
        """One picture that fills the box, bottom row first."""
        width, height = box.right - box.left, box.top - box.bottom
        self.show(image=[_pack(pixels)], x=box.left, y=box.bottom, dw=width, dh=height)

    def clear(self) -> None:
        """Draws nothing."""
        self.chart.put("layer", self._empty, f".{self.name}")


class Chart(Handle):
    """A plot, made of layers. It has a legend under it, or else its title above it."""

    def __init__(
        self,
        name: str,
        title: str,
        box: Box,
        axes: Sequence[str] = ("", ""),
        *,
        legend: object = "",
        small: bool = False,
        grid: bool = True,
        hideable: bool = False,
    ) -> None:
        super().__init__(name)
        self.title, self.box, self.axes, self.legend = title, box, axes, legend
        self.small, self.grid, self._hideable = small, grid, hideable
        self.inside = [legend]
        self.layers: list[Layer] = []
        self.tick_labels: dict[str, Mapping[float, str] | None] = {}
        self.still = self.adding_data = False
        self.table: Callable[[], Html] = lambda: tag("p", title)
        self._keys, self._drags = "", False
        self._paper_axes: Sequence[str] = ()
        self._paper_legend: object = ""
        self._respond: Callable[[Gesture], object] = lambda _: None

    def ticks(self, axis: str, labels: Mapping[float, str] | None) -> None:
        """Fixes the marks on the "x" or "y" axis. None hides the axis."""
        self.tick_labels[axis] = labels

    def hold_still(self) -> None:
        """Layers added from now on are the data: they go on top and are not repainted."""
        self.still = self.adding_data = True

    def on_paper(self, *, axes: Sequence[str] = (), legend: object = "") -> None:
        """Axis titles or a legend that the screen has no room for, but a saved picture needs."""
        self._paper_axes, self._paper_legend = axes, legend
        self.inside = [self.legend, legend]

    def offer_points(self, offered: bool) -> None:
        """Whether it can be saved as points only: not while the model decides where they are."""
        self.put("attributes", {"data-points": offered}, "-save")

    def on_gesture(
        self, respond: Callable[[Gesture], object], keys: str, *, drags: bool = False
    ) -> None:
        """Takes the pointer and the arrow keys. `keys` tells a screen reader what those do."""
        self._respond, self._keys, self._drags = respond, keys, drags

    def line(
        self, color: str = INK, width: float = 3, dash: Sequence[int] = (), **data: Any
    ) -> Layer:
        """Through the points x, y. A NaN lifts the pen."""
        style = {"line_color": color, "line_width": width, "line_dash": list(dash)}
        return Layer(self, "Line", style | {"line_join": "round"}, _XY, **data)

    def lines(self, width: float = 3, **data: Any) -> Layer:
        """Several lines: x and y hold a list for each, and each has its own `color`."""
        style = {"xs": "x", "ys": "y", "line_color": "color", "line_width": width}
        return Layer(self, "MultiLine", style, (*_XY, "color"), **data)

    def dots(
        self, color: str | None = None, size: float = 12, marker: str = "circle", **data: Any
    ) -> Layer:
        """Markers at x, y. With no color, each has its own `color`, `marker` and `size`."""
        style = {"line_color": INK, "line_width": 1, "fill_color": color or "color"}
        if color:
            return Layer(self, "Scatter", style | {"size": size, "marker": marker}, _XY, **data)
        return Layer(self, "Scatter", style, (*_XY, "color", "marker", "size"), **data)

    def rings(self, color: str = INK, width: float = 1.2, **data: Any) -> Layer:
        """Circles around x, y, each of its own `size`."""
        style = {"fill_color": None, "line_color": color, "line_width": width}
        return Layer(self, "Scatter", style, (*_XY, "size"), **data)

    def wedges(self, **data: Any) -> Layer:
        """Slices of pies at x, y: a `radius` in pixels, a `start` and `end` angle, a `color`."""
        style = {"radius_units": "screen", "start_angle": "start", "end_angle": "end"}
        style |= {"fill_color": "color", "line_color": INK}
        return Layer(self, "Wedge", style, (*_XY, "radius", "start", "end", "color"), **data)

    def blocks(self, color: str, **data: Any) -> Layer:
        """Rectangles, by left, right, bottom and top."""
        style = {"fill_color": color, "line_color": None}
        return Layer(self, "Quad", style, ("left", "right", "bottom", "top"), **data)

    def labels(
        self,
        color: str = INK,
        anchor: str | None = "center",
        offset: tuple[int, int] | None = (0, 0),
        *,
        boxed: bool = False,
        **data: Any,
    ) -> Layer:
        """Each `text` at its x, y, moved right and down by `offset` pixels.

        With no anchor, each has its own `anchor`; with no offset, its own `x_offset`.
        """
        style: dict[str, Any] = {"text_color": color, "anchor": anchor or {"field": "anchor"}}
        style |= {"x_offset": offset[0], "y_offset": offset[1]} if offset else {}
        if boxed:
            style |= {"background_fill_color": PAPER, "border_line_color": color}
            style |= {"border_radius": 5, "padding": (6, 2)}
        columns = [*_XY, "text", *["anchor"] * (not anchor), *["x_offset"] * (not offset)]
        return Layer(self, "Text", style, columns, **data)

    def image(self, palette: Sequence[str] | None, **data: Any) -> Layer:
        """Pixels that index the palette or, with none, are RGBA colors themselves."""
        glyph, style = ("Image", {"palette": palette}) if palette else ("ImageRGBA", {})
        return Layer(self, glyph, style, ("image", *_XY, "dw", "dh"), **data)

    def set_axes(self, box: Box, titles: Sequence[str] = ()) -> None:
        """New ranges and, if given, new titles."""
        self.put("axes", {"box": list(box), "titles": list(map(as_plain_text, titles)) or None})

    def describe(self, summary: str, table: Callable[[], object] = str) -> None:
        """The plot in words. Its table is built only when a visitor asks for it."""
        if not callable(table):
            raise LessonError(
                f"The table of {self.name!r} must be a function: lambda: kit.table(...)"
            )
        self.put("text", summary, "-summary")
        self.table = lambda: join([tag("p", summary), table()])

    def allow_drags(self, allowed: bool, keys: str = "") -> None:
        """`keys` replaces what a screen reader is told of them."""
        label = f"{self.title}. {keys or self._keys}".strip()
        self.put("attributes", {"data-drag": allowed, "aria-label": label}, "-plot")

    def receive(self, value: Any) -> object:
        return self._respond(Gesture(**value))

    def __html__(self) -> str:
        name, title = self.name, self.title
        surface = tag(
            "div.plot",
            data_chart=name,
            data_bind=f"{name}-plot",
            data_drag=self._drags,
            data_small=self.small,
            data_axes=json.dumps(self._paper_axes) if self._paper_axes else None,
            role="application" if self._keys else "img",
            tabindex=0 if self._keys else None,
            aria_label=f"{title}. {self._keys}".strip(),
            aria_describedby=f"{name}-summary",
        )
        summary = tag("p.unseen", id=f"{name}-summary", data_bind=f"{name}-summary")
        about = {"name": "table", "value": name, "title": f"{title}, as a table"}
        save = tag(
            "button.quiet.save",
            _SAVE_ICON,
            type="button",
            value=title,
            title="Save as a picture",
            aria_haspopup="dialog",
            data_bind=f"{name}-save",
            data_points=any(layer.is_data for layer in self.layers),
        )
        buttons = tag("button.quiet", "Table", type="button", **about), save
        keys = tag("div.legend.on-paper", self._paper_legend) if self._paper_legend != "" else ""
        if self.legend != "":
            parts = surface, tag("div.caption", tag("div.legend", self.legend), *buttons)
        else:
            parts = tag("div.caption", tag("span.plot-title", title), *buttons), surface
        hiding = {"data_control": name, "data_title": title} if self._hideable else {}
        return tag("div.figure", *parts, keys, summary, data_bind=name, **hiding)
