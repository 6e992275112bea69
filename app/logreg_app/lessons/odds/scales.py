"""Probability, odds and log-odds as three rulers, one above the other."""

import math
from typing import Any

import numpy as np

from logreg_app.views import figures, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_core.boundary import Box
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds

EDGE = 5.9  # in log-odds


def short(value: float) -> str:
    return f"{value:.3g}"


def three_ways(z: float) -> list[str]:
    return [figures.percent(float(sigmoid(z)), 0), short(float(odds(z))), figures.number(z)]


def new_chart() -> Chart:
    chart = Chart("scales", Box(-EDGE, EDGE, -2.5, 0.75), ("", ""), grid=False)
    chart.hide_axis("x")
    chart.hide_axis("y")
    chart.blocks("shift", palette.faded(palette.POSITIVE, 0.2))
    rulers: dict[str, dict[float, str]] = {
        "probability": {
            float(logit(p)): f"{p:.0%}" for p in (0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99)
        },
        "odds": {math.log(o): figures.plain(o) for o in (0.01, 0.1, 0.3, 1, 3, 10, 100)},
        "log-odds": {z: figures.plain(z) for z in range(-4, 5)},
    }
    for row, (name, ticks) in enumerate(rulers.items()):
        marks = np.array([[(z, -row), (z, -row - 0.08), (np.nan, np.nan)] for z in ticks])
        x, y = np.vstack([marks.reshape(-1, 2), [(-EDGE, -row), (EDGE, -row)]]).T
        chart.line(name, palette.EDGE, 2, x=x, y=y)
        places: dict[str, Any] = {"x": list(ticks), "y": [-row - 0.08] * len(ticks)}
        chart.labels(
            f"{name}-ticks",
            palette.MUTED,
            "top_center",
            (0, 3),
            text=list(ticks.values()),
            **places,
        )
    chart.labels(
        "names",
        anchor="bottom_left",
        offset=(0, -6),
        x=[-EDGE] * 3,
        y=[0, -1, -2],
        text=list(rulers),
    )
    for layer, color, marker in (
        ("before", palette.GUIDE, "circle"),
        ("after", palette.POSITIVE, "square"),
    ):
        chart.dots(layer, color, 14, marker)
    for layer, color in (("before", palette.GUIDE), ("after", palette.POSITIVE_INK)):
        for side, anchor, nudge in (("left", "bottom_right", -4), ("right", "bottom_left", 4)):
            chart.labels(f"{layer}-{side}", color, anchor, (nudge, -11), boxed=True)
    return chart


def draw(frame: Frame, start: float, w: float) -> None:
    frame.layer("scales.shift", left=[start], right=[start + w], bottom=[-2], top=[0])
    for layer, z, on_left in (("before", start, w > 0), ("after", start + w, w < 0)):
        place: dict[str, Any] = {"x": [z] * 3, "y": [0, -1, -2]}
        frame.layer(f"scales.{layer}", **place)
        used, unused = ("left", "right") if on_left else ("right", "left")
        frame.layer(f"scales.{layer}-{used}", text=three_ways(z), **place)
        frame.layer(f"scales.{layer}-{unused}", x=[], y=[], text=[])
