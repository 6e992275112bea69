"""A Bokeh figure in the course's style, made of named layers that frames fill with data.

Bokeh is imported only while a figure is laid out: the exported site ships its figures ready-made,
and starts seconds sooner without it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from logreg_app.views.palette import EDGE, INK, MUTED, PAPER, RULE
from logreg_core.boundary import Box

_FONT = "system-ui, sans-serif"
# Bokeh paints this level on a second canvas, on top, and leaves it alone while the first changes.
_STILL = "overlay"


class Chart:
    def __init__(
        self,
        name: str,
        box: Box,
        titles: tuple[str, str],
        *,
        small: bool = False,
        grid: bool = True,
    ) -> None:
        from bokeh import models

        self.name = name
        self._models: Any = models
        self._level = "glyph"
        self._font_size = "12px" if small else "14px"
        self._plot = self._models.Plot(
            x_range=models.Range1d(start=box.left, end=box.right),
            y_range=models.Range1d(start=box.bottom, end=box.top),
            sizing_mode="stretch_both",
            toolbar_location=None,
            title=None,
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
            min_border=0,
            min_border_top=8,
            min_border_right=14,
            min_border_left=34,
        )
        self._axes = {
            "x": self._axis(titles[0], "below", 4 if small else 7),
            "y": self._axis(titles[1], "left", 3 if small else 5),
        }
        if grid:
            lines = self._models.Grid(dimension=1, axis=self._axes["y"], grid_line_color=RULE)
            self._plot.add_layout(lines)

    def _axis(self, title: str, side: str, ticks: int) -> Any:
        axis = self._models.LinearAxis(
            level=_STILL,
            ticker=self._models.BasicTicker(desired_num_ticks=ticks, num_minor_ticks=0),
            axis_label=title,
            axis_label_standoff=4,
            axis_label_text_font_style="normal",
            axis_line_color=EDGE,
            major_tick_line_color=EDGE,
            major_tick_in=0,
            major_tick_out=4,
            major_label_standoff=4,
        )
        for part, color in (("axis_label", INK), ("major_label", MUTED)):
            style = {"font": _FONT, "font_size": self._font_size, "color": color}
            axis.update(**{f"{part}_text_{key}": value for key, value in style.items()})
        self._plot.add_layout(axis, side)
        return axis

    def ticks(self, axis: str, labels: Mapping[float, str]) -> None:
        self._axes[axis].update(
            ticker=self._models.FixedTicker(ticks=list(labels)), major_label_overrides=dict(labels)
        )

    def hide_axis(self, axis: str) -> None:
        self._axes[axis].visible = False

    def hold_still(self) -> None:
        """Layers added from now on seldom change: they go on top and are not repainted."""
        self._level = _STILL

    def _add(self, layer: str, glyph: Any, columns: Sequence[str], data: dict[str, Any]) -> None:
        """Columns given now stay as they are, unless a frame replaces them."""
        source = self._models.ColumnDataSource(
            {column: data.get(column, []) for column in columns}, name=f"{self.name}.{layer}"
        )
        self._plot.add_glyph(source, glyph, level="image" if "image" in columns else self._level)

    def line(
        self, layer: str, color: str = INK, width: float = 3, dash: Sequence[int] = (), **data: Any
    ) -> None:
        """Through the points x, y. A NaN lifts the pen."""
        glyph = self._models.Line(
            line_color=color, line_width=width, line_dash=list(dash), line_join="round"
        )
        self._add(layer, glyph, ("x", "y"), data)

    def lines(self, layer: str, width: float) -> None:
        """Several lines: x and y hold a list for each, and each has its own `color`."""
        glyph = self._models.MultiLine(xs="x", ys="y", line_color="color", line_width=width)
        self._add(layer, glyph, ("x", "y", "color"), {})

    def dots(
        self,
        layer: str,
        color: str | None = None,
        size: float = 12,
        marker: str = "circle",
        **data: Any,
    ) -> None:
        """Outlined markers at x, y. With no color, each has its own `color` and `marker`."""
        glyph = self._models.Scatter(
            size=size,
            marker=marker if color else "marker",
            fill_color=color or "color",
            line_color=INK,
            line_width=1,
        )
        self._add(layer, glyph, ("x", "y") if color else ("x", "y", "color", "marker"), data)

    def rings(self, layer: str, color: str, size: float, width: float) -> None:
        glyph = self._models.Scatter(size=size, fill_color=None, line_color=color, line_width=width)
        self._add(layer, glyph, ("x", "y"), {})

    def blocks(self, layer: str, color: str, **data: Any) -> None:
        """Rectangles, by left, right, bottom and top."""
        edges = ("left", "right", "bottom", "top")
        glyph = self._models.Quad(fill_color=color, line_color=None, **{e: e for e in edges})
        self._add(layer, glyph, edges, data)

    def labels(
        self,
        layer: str,
        color: str = INK,
        anchor: str | None = "center",
        offset: tuple[int, int] = (0, 0),
        *,
        boxed: bool = False,
        **data: Any,
    ) -> None:
        """Each `text` at its x, y, then moved right and down by `offset` pixels.

        With no anchor, each has its own.
        """
        glyph = self._models.Text(
            text="text",
            anchor=anchor or {"field": "anchor"},
            x_offset=offset[0],
            y_offset=offset[1],
            text_color=color,
            text_font={"value": _FONT},
            text_font_size=self._font_size,
            text_font_style="bold",
        )
        if boxed:
            glyph.update(
                background_fill_color=PAPER,
                border_line_color=color,
                border_radius=5,
                padding=(6, 2),
            )
        self._add(
            layer, glyph, ("x", "y", "text") if anchor else ("x", "y", "text", "anchor"), data
        )

    def image(self, layer: str, palette: Sequence[str] | None, **data: Any) -> None:
        """Pixels that index the palette or, with none, are RGBA colors themselves."""
        place = {"image": "image", "x": "x", "y": "y", "dw": "dw", "dh": "dh"}
        if palette is None:
            glyph = self._models.ImageRGBA(**place)
        else:
            colors = self._models.LinearColorMapper(palette, low=-0.5, high=len(palette) - 0.5)
            glyph = self._models.Image(color_mapper=colors, **place)
        self._add(layer, glyph, tuple(place), data)

    def to_json(self) -> str:
        from bokeh.core.json_encoder import serialize_json
        from bokeh.embed import json_item

        return serialize_json(json_item(self._plot))
