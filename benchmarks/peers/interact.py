"""The lab's plot in matplotlib, on `ipywidgets.interact`."""

from collections.abc import Callable

import ipywidgets
import matplotlib.pyplot as plt
from IPython import get_ipython
from IPython.display import display
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from benchmarks.peers.picture import BOX, DATA, HEIGHT, SHADES, SLIDERS, STEP, WIDTH, picture

_COLORS = LinearSegmentedColormap.from_list("shades", SHADES)
_OPENING = [value for _, value in SLIDERS.values()]


def _new_figure(*weights: float) -> Figure:
    levels, wrong, line, readouts = picture(*weights)
    figure, axes = plt.subplots(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100)
    axes.imshow(levels, _COLORS, vmin=0, vmax=255, origin="lower", extent=BOX, aspect="auto")
    axes.plot(*wrong.T, "ko", markersize=14, fillstyle="none")
    for label, marker in enumerate("os"):
        axes.plot(*DATA.X[DATA.y == label].T, marker, markersize=8)
    axes.plot(*line.T, "k", linewidth=2)
    axes.set(xlim=BOX[:2], ylim=BOX[2:], xlabel=DATA.features[0], ylabel=DATA.features[1])
    print(readouts)
    return figure


def _interact(draw: Callable[..., None]) -> None:
    sliders = {
        name: ipywidgets.FloatSlider(value, min=-reach, max=reach, step=STEP)
        for name, (reach, value) in SLIDERS.items()
    }
    ipywidgets.interact(draw, **sliders)


def usual() -> None:
    """A new figure for each value, as most notebooks do."""

    def draw(w1: float, w2: float, b: float) -> None:
        _new_figure(w1, w2, b)
        plt.show()

    _interact(draw)


def tuned() -> None:
    """One figure, changed in place, and drawn once where the default draws it twice to crop it."""
    figure = _new_figure(*_OPENING)
    get_ipython().run_line_magic(
        "config", "InlineBackend.print_figure_kwargs={'bbox_inches': None}"
    )
    plt.close(figure)
    (shading,), (rings, *_, boundary) = figure.axes[0].images, figure.axes[0].lines

    def draw(w1: float, w2: float, b: float) -> None:
        levels, wrong, line, readouts = picture(w1, w2, b)
        shading.set_data(levels)
        rings.set_data(*wrong.T)
        boundary.set_data(*line.T)
        print(readouts)
        display(figure)

    _interact(draw)
