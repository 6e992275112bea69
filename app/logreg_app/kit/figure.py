"""A chart as a Bokeh figure, in JSON. The exported site ships these ready-made, and no Bokeh."""

from typing import Any

import bokeh.models
from bokeh.core.json_encoder import serialize_json
from bokeh.embed import json_item

from logreg_app.kit.chart import Chart, Layer, as_plain_text
from logreg_app.kit.palette import EDGE, INK, MUTED, RULE

models: Any = bokeh.models

_FONT = "system-ui, sans-serif"
# Bokeh paints this level on a second canvas, on top, and leaves it alone while the first changes.
_STILL = "overlay"


def figure_json(chart: Chart) -> str:
    font_size = "12px" if chart.small else "14px"
    plot = models.Plot(
        x_range=models.Range1d(start=chart.box.left, end=chart.box.right),
        y_range=models.Range1d(start=chart.box.bottom, end=chart.box.top),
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
    for name, title, side, ticks in zip("xy", chart.axes, ("below", "left"), (7, 5), strict=True):
        axis = _axis(title, (ticks + 1) // 2 if chart.small else ticks, font_size)
        if labels := chart.tick_labels.get(name):
            axis.ticker = models.FixedTicker(ticks=sorted(labels))
            axis.major_label_overrides = dict(labels)
        axis.visible = chart.tick_labels.get(name, {}) is not None
        plot.add_layout(axis, side)
    if chart.grid:
        plot.add_layout(models.Grid(dimension=1, axis=plot.left[0], grid_line_color=RULE))
    for layer in chart.layers:
        given = {column: layer.data.get(column, []) for column in layer.columns}
        source = models.ColumnDataSource(
            {column: values() if callable(values) else values for column, values in given.items()},
            name=f"{chart.name}.{layer.name}",
        )
        level = "image" if "image" in layer.columns else _STILL if layer.still else "glyph"
        plot.add_glyph(source, _glyph(layer, font_size), level=level, tags=["data"] * layer.is_data)
    return serialize_json(json_item(plot))


def _axis(title: str, ticks: int, font_size: str) -> Any:
    axis = models.LinearAxis(
        level=_STILL,
        ticker=models.BasicTicker(desired_num_ticks=ticks, num_minor_ticks=0),
        formatter=models.BasicTickFormatter(power_limit_low=-5, power_limit_high=8),
        axis_label=as_plain_text(title),
        axis_label_standoff=4,
        axis_label_text_font_style="normal",
        axis_line_color=EDGE,
        major_tick_line_color=EDGE,
        major_tick_in=0,
        major_tick_out=4,
        major_label_standoff=4,
        major_label_policy=models.NoOverlap(min_distance=5),
    )
    for part, color in (("axis_label", INK), ("major_label", MUTED)):
        style = {"font": _FONT, "font_size": font_size, "color": color}
        axis.update(**{f"{part}_text_{key}": value for key, value in style.items()})
    return axis


def _glyph(layer: Layer, font_size: str) -> Any:
    kind = getattr(models, layer.glyph)
    style: dict[str, Any] = {
        column: column for column in layer.columns if column in kind.properties()
    }
    style |= layer.style
    if palette := style.pop("palette", None):
        style["color_mapper"] = models.LinearColorMapper(palette, low=-0.5, high=len(palette) - 0.5)
    if layer.glyph == "Text":
        style |= {"text_font": {"value": _FONT}, "text_font_size": font_size}
        style |= {"text_font_style": "bold"}
    return kind(**style)
