"""The sigmoid, as a plot and as a sum worked out."""

import numpy as np
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, join, palette, table, tag
from logreg_core.model import sigmoid
from logreg_core.odds import odds


def s_curve_chart(
    name: str, title: str, reach: float, axes: tuple[str, str], legend: object = ""
) -> kit.Chart:
    small = not legend
    chart = kit.Chart(
        name, title, kit.Box(-reach, reach, -0.06, 1.06), axes, legend=legend, small=small
    )
    chart.ticks("y", {p: formats.plain(p) for p in ((0, 0.5, 1) if small else np.arange(5) / 4)})
    for color, left, bottom in (palette.NEGATIVE, -reach, 0), (palette.POSITIVE, 0, 0.5):
        edges = {"left": [left], "right": [left + reach], "bottom": [bottom], "top": [bottom + 0.5]}
        chart.blocks(palette.faded(color, 0.16), **edges)
    z = np.linspace(-reach, reach, 161)
    chart.line(palette.INK, 2.5 if small else 4, x=z, y=sigmoid(z))
    return chart


def s_curve_table(reach: int) -> Markup:
    rows = (
        [formats.plain(z), formats.chance(float(sigmoid(z)), 4)] for z in range(-reach, reach + 1)
    )
    return table(["z", "p"], rows)


def worked_sigmoid(z: float) -> Markup:
    """p = 1 / (1 + e^-z), step by step, in MathML."""
    power, one, equals = float(odds(-z)), tag("mn", 1), tag("mo", "=")

    def one_over(*below: Markup) -> Markup:
        return tag("mfrac", one, tag("mrow", *below))

    raised = tag("msup", tag("mi", "e"), tag("mn", formats.plain(-z)))
    sign, _, p = formats.equals_chance(float(sigmoid(z))).partition(" ")
    steps = [
        tag("mi", "p"),
        equals,
        one_over(one, tag("mo", "+"), raised),
        equals,
        one_over(tag("mn", formats.number(1 + power, 3))),
        tag("mo", sign),
        tag("mn.result", p),
    ]
    return tag("math", join(steps), displaystyle="true")
