"""The lab's plot on Panel's own sliders: one Bokeh figure, whose sources change in one message."""

import panel as pn
from bokeh.models import ColumnDataSource
from bokeh.palettes import interp_palette
from bokeh.plotting import figure

from benchmarks.peers.picture import BOX, DATA, HEIGHT, SHADES, SLIDERS, STEP, WIDTH, picture

sliders = [
    pn.widgets.FloatSlider(label=name, start=-reach, end=reach, value=value, step=STEP)
    for name, (reach, value) in SLIDERS.items()
]
shading, rings, boundary = ColumnDataSource(), ColumnDataSource(), ColumnDataSource()
readouts = pn.pane.Str()


@pn.io.hold()
def draw(*weights: float) -> None:
    levels, wrong, line, readouts.object = picture(*weights)
    shading.data = {"image": [levels]}
    rings.data = {"x": wrong[:, 0], "y": wrong[:, 1]}
    boundary.data = {"x": line[:, 0], "y": line[:, 1]}


draw(*(slider.value for slider in sliders))
pn.bind(draw, *sliders, watch=True)

plot = figure(width=WIDTH, height=HEIGHT, x_range=BOX[:2], y_range=BOX[2:], tools="")
plot.toolbar_location, plot.grid.visible = None, False
plot.xaxis.axis_label, plot.yaxis.axis_label = DATA.features
place = {"x": BOX.left, "y": BOX.bottom, "dw": BOX.right - BOX.left, "dh": BOX.top - BOX.bottom}
image = plot.image("image", **place, source=shading, palette=interp_palette(SHADES, 256))
image.glyph.color_mapper.update(low=0, high=255)
plot.scatter("x", "y", source=rings, size=20, fill_color=None, line_color="black")
for label, (marker, color) in enumerate([("circle", "royalblue"), ("square", "darkorange")]):
    plot.scatter(*DATA.X[DATA.y == label].T, marker=marker, color=color, size=11)
plot.line("x", "y", source=boundary, color="black", width=3)

pn.Row(plot, pn.Column(*sliders, readouts)).servable()
