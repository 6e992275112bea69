"""The lab's opening plot as numbers, for every peer, and in Plotly."""

import base64
from typing import Any, NamedTuple

import numpy as np

from logreg_app.kit import palette
from logreg_app.scenarios.logins import LOGIN_BOX
from logreg_core import accuracy, log_loss, probability, score, sigmoid
from logreg_core.boundary import boundary
from logreg_core.datasets import logins

SLIDERS = {"w1": (2.0, -0.2), "w2": (2.0, 0.6), "b": (15.0, -2.5)}  # reach and opening value
STEP = 0.01
CONFIG = {"staticPlot": True}  # Plotly's quickest mode

DATA = logins()
BOX = LOGIN_BOX
SHADES = ("#94bdea", "#fdfcfa", "#f7c08b")
WIDTH, HEIGHT = 720, 540
_ROWS, _COLUMNS = 64, 88  # as in the lab
_ACROSS = np.linspace(LOGIN_BOX.left, LOGIN_BOX.right, _COLUMNS)
_UP = np.linspace(LOGIN_BOX.bottom, LOGIN_BOX.top, _ROWS)
_PIXELS = np.column_stack([axis.ravel() for axis in np.meshgrid(_ACROSS, _UP)])


class Picture(NamedTuple):
    levels: np.ndarray  # of the shading, from 0 to 255, bottom row first
    wrong: np.ndarray
    line: np.ndarray
    readouts: str


class Changes(NamedTuple):
    traces: dict[int, dict[str, Any]]  # by their place in the figure
    readouts: str


def picture(w1: float, w2: float, b: float) -> Picture:
    w = np.array([w1, w2])
    z = score(DATA.X, w, b)
    predicted = (z > 0).astype(int)
    ends = boundary(w, b, BOX)
    return Picture(
        (255 * probability(_PIXELS, w, b)).round().astype(np.uint8).reshape(_ROWS, _COLUMNS),
        DATA.X[predicted != DATA.y],
        np.empty((0, 2)) if ends is None else ends,
        f"z = {w1:.2f} x₁ {w2:+.2f} x₂ {b:+.2f}; accuracy {accuracy(DATA.y, predicted):.1%}; "
        f"log loss {log_loss(DATA.y, sigmoid(z)):.3f}",
    )


def changes(w1: float, w2: float, b: float) -> Changes:
    levels, wrong, line, readouts = picture(w1, w2, b)
    packed = base64.b64encode(levels.tobytes()).decode()
    traces = {
        0: {"z": {"dtype": "u1", "bdata": packed, "shape": f"{_ROWS}, {_COLUMNS}"}},
        1: {"x": wrong[:, 0].tolist(), "y": wrong[:, 1].tolist()},
        4: {"x": line[:, 0].tolist(), "y": line[:, 1].tolist()},
    }
    return Changes(traces, readouts)


def _markers(**marker: Any) -> dict[str, Any]:
    return {"type": "scatter", "mode": "markers", "marker": marker}


def _points(label: int) -> dict[str, Any]:
    x, y = DATA.X[DATA.y == label].T.tolist()
    look = _markers(size=11, symbol=palette.class_marker(label), color=palette.class_color(label))
    return look | {"x": x, "y": y}


def figure(changed: Changes) -> dict[str, Any]:
    shading = {
        "type": "heatmap",
        "x0": _ACROSS[0],
        "dx": _ACROSS[1] - _ACROSS[0],
        "y0": _UP[0],
        "dy": _UP[1] - _UP[0],
        "zmin": 0,
        "zmax": 255,
        "zsmooth": "fast",
        "colorscale": list(zip((0, 0.5, 1), SHADES, strict=True)),
        "showscale": False,  # the lab's color bar is not redrawn either
    }
    rings = _markers(size=20, symbol="circle-open", color=palette.INK)
    line = {"type": "scatter", "mode": "lines", "line": {"color": palette.INK, "width": 3}}
    traces = shading, rings, _points(0), _points(1), line
    axes = {
        name: {"title": {"text": title}, "range": span, "showgrid": False, "zeroline": False}
        for name, title, span in zip(
            ("xaxis", "yaxis"), DATA.features, (LOGIN_BOX[:2], LOGIN_BOX[2:]), strict=True
        )
    }
    margin = {"l": 55, "r": 10, "t": 10, "b": 45}
    return {
        "data": [trace | changed.traces.get(place, {}) for place, trace in enumerate(traces)],
        "layout": axes
        | {"width": WIDTH, "height": HEIGHT, "margin": margin, "showlegend": False, "template": {}},
    }
