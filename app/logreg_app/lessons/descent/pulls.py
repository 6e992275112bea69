"""The map, with an arrow for each example's error."""

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, palette, symbol, tag
from logreg_app.kit.gesture import ARROWS, neighbor, touched
from logreg_app.lessons.descent.plan import Plan
from logreg_app.scenarios.in_view import as_plane
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import Map
from logreg_app.views.wording import in_quotes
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
    pick = param.Integer(0, bounds=(0, None), doc="An example's place in the data, or 0 for none")

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan, self.scenario, noun = plan, plan.everything, plan.everything.noun
        self._planes = {each: as_plane(each) for each in (plan.everything, plan.five)}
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
        self._curve = chart.line(palette.MUTED, 2.5, name="s-curve")

    @property
    def _places(self) -> list[int]:
        """What `pick` is for each row on show. Two rows of a table may share one number."""
        whole = self.scenario is self._plan.everything
        return ((np.arange(len(self.scenario.data.y)) if whole else self._plan.rows) + 1).tolist()

    @property
    def _row(self) -> int | None:
        return self._places.index(self.pick) if self.pick and self.pick in self._places else None

    def _choose(self, gesture: kit.Gesture) -> None:
        plane = self._planes[self.scenario]
        self.map.use(plane)
        rows = self.map.spots.rows.tolist()  # those that are drawn
        if gesture.kind in ARROWS:
            before = rows.index(self._row) if self._row in rows else None
            at: int | None = neighbor(plane.points[rows], before, gesture.kind)
        else:
            at = touched(plane.points[rows], gesture) if gesture.by_pointer else None
        self.pick = 0 if at is None else self._places[rows[at]]

    def _draw_curve(self, model: Model) -> None:
        """With one feature, the other axis is free to show p."""
        box, data = self.map.box, self.scenario.data
        x = np.linspace(box.left, box.right, 120)
        self._curve.show(x=x, y=model.probabilities(model.scores(x[:, np.newaxis])))
        across = f"{formats.shortened(data.features[0], 36)} (x₁)"
        self.chart.set_axes(box, (across, f"y, and p({formats.shortened(data.classes[1])})"))

    def draw(self, snapshot: Snapshot, before: Model | None) -> None:
        scenario, y, model = self._planes[self.scenario], snapshot.data.y, snapshot.model
        few, single = len(y) <= _FEW and scenario.data.counts is None, scenario is not self.scenario
        if single:
            before = before and before._replace(w=np.append(before.w, 0))
            snapshot = Snapshot(scenario.data, model._replace(w=np.append(model.w, 0)))
        self.map.draw(scenario, snapshot, self._row, scenario.points if few else ())
        self.map.draw_line("ghost", before, "a step ago")
        if single:
            self._draw_curve(model)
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
        tails = scenario.points[rows]
        if single:  # p has an axis, so an arrow can run from the curve to its row
            tails = np.column_stack([tails[:, 0], snapshot.p[rows]])
            heading, lengths = np.array([0.0, 1.0]), 0.95 * (y - snapshot.p)[rows] / unit[1]
        for label, layer in enumerate(self._arrows):
            drawn = (y[rows] == label) & (np.abs(lengths) > _UNSEEN)
            strokes = _arrows(tails[drawn] / unit, lengths[drawn], heading) * unit
            across, up = strokes.T.astype(np.float32 if self._plan.known else np.float64)
            layer.show(x=across, y=up)

    def explain(self, snapshot: Snapshot) -> str:
        """Fills the caption, and returns the picked example's pull in words."""
        row, data, noun = self._row, snapshot.data, self.scenario.noun
        if row is None:
            self.caption.show(
                f"Each arrow is one {noun}’s pull on the {self._plan.shape}. Pick one."
            )
            return ""
        y, p = int(data.y[row]), float(snapshot.p[row])
        what = data.classes[y] if self._plan.known else in_quotes(data.classes[y])
        about = f"{noun.capitalize()} {self.scenario.number_of(row)} is {what}, so "
        facts = about, symbol("y"), f" = {y}."
        sum_ = f" = {formats.number(p, 3)} − {y} = ", tag("b", formats.number(p - y, 3))
        error = "error = ", symbol("p"), " − ", symbol("y"), *sum_
        words = join([tag("span", *facts), " ", tag("span", *error)])
        self.caption.show(words)
        return words.striptags()
