"""What each line did: on the map, as values, and in words."""

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, legend, palette
from logreg_app.lessons.python.program import Split
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import Map
from logreg_core.classifier import Model
from logreg_core.model import sigmoid

Outcome = tuple[list[str], str]  # a value for each thing looked at, and a sentence


class Picture:
    def __init__(self) -> None:
        self._key = kit.Slot("line-key", "span.legend.of-model")
        self._map = Map("Logins", 9, aside=self._key)
        self.chart = chart = self._map.chart
        style = {"fill_color": palette.PAPER, "line_color": "color", "line_width": 2, "size": 9}
        self._aside = kit.Layer(chart, "Scatter", style, ("x", "y", "color", "marker"), name="held")
        self._star = chart.dots(palette.GUIDE, 24, "star", name="star")
        self._label = chart.labels(palette.GUIDE, "bottom_center", (0, -15), boxed=True, name="p")

    def _begin(self, key: object) -> None:
        self._key.show(key)
        for layer in self._aside, self._star, self._label:
            layer.clear()

    def split(self, split: Split) -> Outcome:
        self._begin(legend.marker_key("circle", "var(--paper)", "hollow: set aside for the test"))
        self._map.draw_points(split.train)
        test, labels = split.test.points, split.test.data.y.tolist()
        colors, markers = (
            list(map(style, labels)) for style in (palette.class_color, palette.class_marker)
        )
        self._aside.show(x=test[:, 0], y=test[:, 1], color=colors, marker=markers)
        return [str(len(split.train.points)), str(len(test))], (
            f"It shuffles the logins and sets {len(test)} aside for a test. "
            "The model will not see them while it learns."
        )

    def fit(self, split: Split, model: Model, nested: bool) -> Outcome:
        """`nested` writes the numbers in scikit-learn's brackets."""
        self._begin("")
        self._map.draw(split.train, Snapshot(split.train.data, model))
        w1, w2, b = (f"{value:z.2f}" for value in model.flat)
        values = [f"[[{w1}, {w2}]]", f"[{b}]"] if nested else [f"[{w1}, {w2}]", b]
        return values, f"It finds w₁, w₂ and b from the {len(split.train.points)} training logins."

    def predict(self, split: Split, model: Model, login: tuple[float, float]) -> Outcome:
        self._begin("")
        self._map.draw(split.train, Snapshot(split.train.data, model), keep_clear=[np.array(login)])
        p = float(sigmoid(model.scores(np.array(login))))
        self._star.show(x=login[0], y=login[1])
        self._label.show(x=login[0], y=login[1], text=f"p {formats.equals_chance(p, 2)}")
        return [formats.chance(p, 2)], (
            "It gives the probability that a new login, the star, is an attack."
        )

    def score(self, split: Split, model: Model) -> Outcome:
        self._begin("")
        tested, count = Snapshot(split.test.data, model), len(split.test.points)
        self._map.draw(split.test, tested)
        return [formats.plain(round(tested.accuracy, 3))], (
            f"It calls the {count} test logins, now on the map, "
            f"and gets {count - tested.mistakes} right."
        )
