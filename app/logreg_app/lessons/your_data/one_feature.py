"""A table with a single feature, drawn as an S-curve."""

import numpy as np

from logreg_app.models.snapshot import Snapshot
from logreg_app.views import figures, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import table
from logreg_app.views.points import draw_points
from logreg_core.arrays import Indices
from logreg_core.boundary import Box
from logreg_core.model import score, sigmoid
from logreg_core.softmax import softmax


def chart() -> Chart:
    single = Chart("single", Box(0, 1, 0, 1), ("feature", "probability"))
    single.line("threshold", palette.GUIDE, 2, (6, 4))
    single.line("curve", palette.INK, 3.5)
    single.lines("curves", 3.5)
    single.rings("mistakes", palette.INK, 18, 1.2)
    single.dots("points", size=10)
    single.labels("stacks", anchor="bottom_center", offset=(0, -9))
    return single


def draw(frame: Frame, snapshot: Snapshot, rows: Indices, box: Box) -> None:
    data, binary = snapshot.data, snapshot.binary
    title = f"p({data.classes[1]})" if binary else "probability of each class"
    frame.axes("single", box._replace(bottom=-0.06, top=1.1), (data.features[0], title))
    x = np.linspace(box.left, box.right, 200)
    z = score(x[:, np.newaxis], snapshot.w, snapshot.b)
    p = sigmoid(z)[:, np.newaxis] if binary else softmax(z)
    frame.layer("single.curve", x=x if binary else [], y=p[:, 0] if binary else [])
    curves = [] if binary else p.T.round(4).tolist()
    colors = [palette.class_color(k) for k in range(len(curves))]
    frame.layer("single.curves", x=[x.tolist()] * len(curves), y=curves, color=colors)
    ends = [box.left, box.right] if binary else []
    frame.layer("single.threshold", x=ends, y=[snapshot.threshold] * len(ends))

    # With more than two classes there is no 0 and 1, so each row rides on its own class's curve.
    y = data.y[rows]
    points = np.column_stack([data.X[rows, 0], y if binary else snapshot.p[rows, y]])
    draw_points(frame, "single.points", "single.stacks", points, y)
    wrong = points[snapshot.predicted[rows] != y]
    frame.layer("single.mistakes", x=wrong[:, 0], y=wrong[:, 1])
    headers = [data.features[0], *(f"p({name})" for name in data.classes[-p.shape[1] :])]
    listing = ([figures.plain(x[i]), *map(figures.chance, p[i])] for i in range(0, len(x), 10))
    summary = f"Probability by {data.features[0]}. Accuracy {figures.percent(snapshot.accuracy)}."
    frame.describe("single", summary, lambda: table(headers, listing))
