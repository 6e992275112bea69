"""The map, with an arrow for each example's error."""

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, palette, symbol, tag
from logreg_app.kit.gesture import ARROWS, neighbor, touched
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import Map
from logreg_core.arrays import Floats
from logreg_core.classifier import Model

_SHAPE = np.array([1.7, 1.0])  # a plot's usual width and height, which only the browser knows
_LONGEST, _LONGEST_OF_FEW = 0.12, 0.26  # of the plot's height, for an error of 1
_HEAD, _UNSEEN = 0.02, 0.012  # the latter is hidden by its marker
_FEW = 10


def _arrows(tails: Floats, lengths: Floats, heading: Floats) -> Floats:
    """Strokes for one pen. A negative length points against the heading."""
    tips = tails + np.outer(lengths, heading)
    back = np.outer(np.clip(0.45 * lengths, -_HEAD, _HEAD), heading)
    aside = 0.5 * back[:, ::-1] * [1, -1]
    strokes = tails, tips, tips - back + aside, tips - back - aside, tips, tips * np.nan
    return np.stack(strokes, axis=1).reshape(-1, 2)


class Pulls(param.Parameterized):
    pick = param.Integer(0, bounds=(0, None), doc="An example's number, or 0 for none")

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.scenario, noun = scenario, scenario.noun
        title = f"{noun.capitalize()}s, and how hard each pulls"
        self.map = Map(title, 9, numbered_axes=True, rings=False, more_layers=self._add_arrows)
        self.chart = chart = self.map.chart
        chart.on_gesture(self._choose, f"Arrow keys pick a {noun}.")
        self._numbers = chart.labels(anchor="center_left", offset=(13, 0), name="numbers")
        self._numbers.style |= {"background_fill_color": palette.PAPER, "border_radius": 3}
        self.caption = kit.Slot("pull", "p.example")

    def _add_arrows(self, chart: kit.Chart) -> None:
        inks = palette.NEGATIVE_INK, palette.POSITIVE_INK
        self._arrows = [chart.line(ink, 1.6, name=f"pulls{y}") for y, ink in enumerate(inks)]

    @property
    def _row(self) -> int | None:
        numbers = self.scenario.row_numbers
        if numbers is None:
            return self.pick - 1 if 0 < self.pick <= len(self.scenario.points) else None
        return numbers.tolist().index(self.pick) if self.pick in numbers.tolist() else None

    def _choose(self, gesture: kit.Gesture) -> None:
        points = self.scenario.points
        if gesture.kind in ARROWS:
            row: int | None = neighbor(points, self._row, gesture.kind)
        else:
            row = touched(points, gesture) if gesture.by_pointer else None
        self.pick = 0 if row is None else self.scenario.number_of(row)

    def draw(self, snapshot: Snapshot, before: Model | None) -> None:
        scenario, y = self.scenario, snapshot.data.y
        few = len(y) <= _FEW
        self.map.draw(scenario, snapshot, self._row, scenario.points if few else ())
        self.map.draw_line("ghost", before, "a step ago")
        named = np.arange(len(y) * few)
        names = [f"#{scenario.number_of(row)}" for row in named.tolist()]
        self._numbers.show(x=scenario.points[named, 0], y=scenario.points[named, 1], text=names)

        box, rows = self.map.box, self.map.spots.rows
        unit = np.array([box.right - box.left, box.top - box.bottom]) / _SHAPE
        rising = snapshot.model.w * unit
        size = np.hypot(*rising)
        # A positive error asks for a lower p: for the line to move the way that p rises.
        heading = rising / size if size > 1e-200 else np.array([0.0, 1.0])
        lengths = (snapshot.p - y)[rows] * (_LONGEST_OF_FEW if few else _LONGEST)
        for label, layer in enumerate(self._arrows):
            drawn = (y[rows] == label) & (np.abs(lengths) > _UNSEEN)
            strokes = _arrows(scenario.points[rows[drawn]] / unit, lengths[drawn], heading) * unit
            across, up = strokes.T.astype(np.float32)
            layer.show(x=across, y=up)

    def explain(self, snapshot: Snapshot) -> str:
        """Fills the caption, and returns the picked example's pull in words."""
        row, data, noun = self._row, snapshot.data, self.scenario.noun
        if row is None:
            self.caption.show(f"Each arrow is one {noun}’s pull on the line. Pick one.")
            return ""
        y, p = int(data.y[row]), float(snapshot.p[row])
        about = f"{noun.capitalize()} {self.pick} is {data.classes[y]}, so "
        facts = about, symbol("y"), f" = {y}."
        sum_ = f" = {formats.number(p, 3)} − {y} = ", tag("b", formats.number(p - y, 3))
        error = "error = ", symbol("p"), " − ", symbol("y"), *sum_
        words = join([tag("span", *facts), " ", tag("span", *error)])
        self.caption.show(words)
        return words.striptags()
