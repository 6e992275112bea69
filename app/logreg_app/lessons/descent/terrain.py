"""The loss over w1 and w2, cut at the bias on screen, with the path that training has taken.

With one feature it is over w1 and b, and nothing is cut.
"""

import math
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.kit.gesture import ARROWS
from logreg_app.lessons.descent.plan import Plan
from logreg_app.lessons.descent.worksheet import weight_text
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.weight_sliders import WeightSliders
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.contour import contour
from logreg_core.datasets import Dataset
from logreg_core.landscape import Landscape
from logreg_core.standardized import scaled_step

_COLUMNS, _ROWS = 40, 30
_NEAREST = np.array([2.4, 1.4])  # half the closest view, in standardized weights
_NEAREST_SCORES = np.array([4.3, 3.0])  # the same for a table, in what a weight adds to a score
_SHADES = [palette.faded(palette.EDGE, 0.62 * level / 127) for level in range(128)]
_CLOSE_LEVELS = np.array([0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5])
_LEVELS = np.array([lead * 10.0**power for power in range(-1, 6) for lead in (1, 2, 5)])
_MOST_RINGS = 6
_DOTTED = 50  # steps, of which the history keeps every one
_KEPT = 12  # landscapes, for each data set
_BUILT: WeakKeyDictionary[Dataset, dict[kit.Box, Landscape]] = WeakKeyDictionary()


def _landscape(data: Dataset, box: kit.Box) -> Landscape:
    """Its outermost points are beyond the box, so that the rings run right to its edges."""

    def centers(low: float, high: float, count: int) -> Floats:
        return low + (np.arange(-1, count + 1) + 0.5) * (high - low) / count

    built = _BUILT.setdefault(data, {})
    if box not in built:
        if len(data.features) == 1:  # a bias is the weight of a feature that is always 1
            data = replace(data, X=np.column_stack([data.X, np.ones(len(data.y))]))
        if len(built) == _KEPT:
            built.clear()
        across, up = centers(box.left, box.right, _COLUMNS), centers(box.bottom, box.top, _ROWS)
        built[box] = Landscape(data, across, up)
    return built[box]


def _spot(model: Model) -> Floats:
    return model.flat[:2]


class Terrain:
    def __init__(self, run: Run, weights: WeightSliders, plan: Plan) -> None:
        self._weights, self._plan, self._single = weights, plan, len(plan.start.w) == 1
        self._names = "w1", "b" if self._single else "w2"
        self._run, self._cut = run, kit.Slot("landscape-cut", "span.key")
        self._best_key = kit.Slot("landscape-best", "span.key")
        keys = (
            legend.line_key("guide", "next step", dashed=True),
            legend.line_key("edge", "equal loss"),
            self._cut,
            self._best_key,
        )
        self._box = kit.Box(0, 1, 0, 1)
        self.chart = chart = kit.Chart(
            "landscape",
            "The loss landscape",
            self._box,
            ("w₁", "w₂"),
            legend=join(keys),
            grid=False,
        )
        chart.on_gesture(self._start_from, "Arrow keys move the weights.")
        self._shade, self._rings = chart.image(_SHADES), chart.line(palette.EDGE, 1, name="rings")
        self._levels = chart.labels(palette.MUTED, name="levels")
        self._levels.style |= {"background_fill_color": palette.PAPER, "padding": (3, 0)}
        self._levels.style |= {"border_radius": 4}
        self._best = chart.dots(palette.PAPER, 16, "diamond", name="best")
        self._path, self._trail = chart.line(width=2, name="path"), chart.dots(palette.PAPER, 6)
        self._next = chart.line(palette.GUIDE, 2.5, (5, 4), name="next")
        self._landing = chart.rings(palette.GUIDE, 2)
        self._promise = chart.labels(
            palette.GUIDE, "bottom_left", (7, -7), boxed=True, name="promise"
        )
        self._now = chart.dots(palette.GUIDE, 14, name="now")
        self._ground: object = None

    def _start_from(self, gesture: kit.Gesture) -> None:
        if self._weights.free and (gesture.by_pointer or gesture.kind in ARROWS):
            model, sides = self._run.now.model, self._box.sides.tolist()
            values = model.flat
            for axis, (side, notches) in enumerate(zip(sides, (_COLUMNS, _ROWS), strict=True)):
                new = gesture.moved(values[0], values[1], side / notches)[axis]
                if new != values[axis]:
                    values[axis] = round(new, max(2 - math.floor(math.log10(side)), 2))
            self._run.restart(model.with_flat(np.clip(values, -1e100, 1e100)))

    def _frame(self, path: Floats) -> tuple[kit.Box, float]:
        """A box that holds the path, and how many times as wide it is as the closest one."""
        run, start = self._run, _spot(self._plan.start)
        best = _spot(run.goal.solution.model) * (not run.separated)
        if self._plan.known:
            middle, half = (start + best) / 3, _NEAREST / run.scaling.spread
        else:  # a column far from 0 has a valley too narrow to see from as high as the best weights
            half = _NEAREST_SCORES / self._plan.sizes[:2]
            middle = start + np.clip((best - start) / 2, -0.45 * half, 0.45 * half)
        zoom = formats.round_up(max(1.04 * np.abs((path - middle) / half).max(), 1))
        (left, bottom), (right, top) = (middle + np.outer([-zoom, zoom], half)).tolist()
        return kit.Box(left, right, bottom, top), zoom

    def _draw_ground(self, b: float, zoom: float) -> None:
        box, ground = self._box, _landscape(self._run.data, self._box)
        heights = ground.heights(b)
        seen = heights[1:-1, 1:-1]
        shares = np.sqrt((seen - seen.min()) / (np.ptp(seen) or 1))
        self._shade.show_image((shares * (len(_SHADES) - 1)).astype(np.uint8), box)

        levels = _CLOSE_LEVELS if zoom == 1 else _LEVELS
        # A ring just above the floor would be narrower than the grid.
        levels = levels[(levels > seen.min() + 0.03 * zoom**1.3) & (levels < seen.max())]
        corner, size = (box.left, box.bottom), (box.right - box.left, box.top - box.bottom)
        strokes, spots, texts = [np.empty((0, 2))], [], []
        for level in levels[:_MOST_RINGS].tolist():
            ring = contour(heights - level, ground.across, ground.up)
            strokes.append(ring)
            across, up = ((ring - corner) / size).T
            in_view = (np.abs(across - 0.5) < 0.46) & (np.abs(up - 0.5) < 0.45)
            if in_view.any():  # on the lower left slope, which the path seldom crosses
                spots.append(ring[np.where(in_view, np.abs(up - 0.12) + across / 9, 9).argmin()])
                texts.append(formats.plain(level))
        x, y = np.concatenate(strokes).T.astype(np.float32 if self._plan.known else np.float64)
        self._rings.show(x=x, y=y)
        x, y = np.reshape(spots, (-1, 2)).T
        self._levels.show(x=x, y=y, text=texts)
        features = (formats.shortened(name, 36) for name in self._run.data.features)
        titles = [f"w{index} ({name})" for index, name in zip("₁₂", features, strict=False)]
        self.chart.set_axes(box, () if self._plan.known else [*titles, "b (bias)"][:2])

    def _draw_next_step(self, now: Model | None) -> None:
        run, (left, right, bottom, top) = self._run, self._box
        for layer in self._next, self._landing, self._promise:
            layer.clear()
        if now is None:
            return
        scaling = run.scaling if run.standardize else None
        after = scaled_step(now, run.gradient(run.data, now), run.rate, scaling)
        here, (x, y) = _spot(now), _spot(after).tolist()
        self._next.show(x=[here[0], x], y=[here[1], y])
        self._landing.show(x=x, y=y, size=11)
        clear_of_the_dot = (np.abs([x, y] - here) / self._box.sides > (0.04, 0.053)).any()
        if clear_of_the_dot and left < x < right and bottom < y < top:
            self._promise.show(x=x, y=y, text=formats.number(Snapshot(run.data, after).loss, 3))

    def draw(self, snapshot: Snapshot, running: bool) -> None:
        run, now, history = self._run, snapshot.model, self._run.history
        kept = history.checkpoints[: history.place(run.steps) + 1]
        path = np.array([*(each.model.w for each in kept[:-1]), now.w])
        if self._single:
            path = np.column_stack([path, [*(each.model.b for each in kept[:-1]), now.b]])
        self._box, zoom = self._frame(path)
        b = 0 if self._single else round(float(now.b), 2)
        if self._ground != (ground := (run.data, self._box, b)):
            self._ground = ground
            self._draw_ground(b, zoom)
        cut = "" if self._single else f"cut at b = {formats.number(b)}"
        self._cut.show(cut)

        known = path[int(history.has_gap) :]  # steps that are not known get no line
        self._path.show(x=known[:, 0], y=known[:, 1])
        self._trail.show(x=path[:-1][:_DOTTED, 0], y=path[:-1][:_DOTTED, 1])
        self._now.show(x=path[-1, 0], y=path[-1, 1])
        self._draw_next_step(None if running or run.finished else now)
        self._draw_best()

        names, powers = self._names, self._plan.powers
        first, second = map(weight_text, path[-1].tolist(), powers, (2, 2))
        self.chart.describe(
            f"Log loss over {' and '.join(names)}{f', {cut}' * bool(cut)}. The weights stand at "
            f"{names[0]} = {first}, {names[1]} = {second}, "
            f"where it is {formats.number(snapshot.loss, 3)}.",
            lambda: table(
                ["step", *dict.fromkeys([*names, "b"]), "log loss"],
                ([c.step, *map(weight_text, [*c.model.flat, c.loss], [*powers, 0])] for c in kept),
            ),
        )

    def _draw_best(self) -> None:
        if self._run.separated:
            self._best.clear()
            self._best_key.show("")
            return
        best, (left, right, bottom, top) = self._run.goal.solution.model, self._box
        x, y = _spot(best).tolist()
        self._best.show(x=x, y=y)
        words = "best" if self._single else f"best, at b = {formats.number(float(best.b))}"
        words += "" if left < x < right and bottom < y < top else ", off the plot"
        self._best_key.show(legend.marker_key("diamond", "var(--paper)", words))
