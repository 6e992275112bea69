"""The two losses racing down their own landscapes."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_app import kit
from logreg_app.kit import formats, join, palette, symbol, table, tag
from logreg_app.lessons.log_loss.curves import STYLES, TITLES
from logreg_app.lessons.log_loss.race import FINISH_LINE, LOSSES, REACH, Race, through_the_middle
from logreg_app.plurals import counted
from logreg_app.scenarios.logins import seeded_logins
from logreg_app.training.pacer import Pacer
from logreg_app.views.training import StepCount, replay_slider, training_buttons

# The same in both themes, as a picture's colors must be.
_GROUND = {"log": palette.class_color(2), "squared": palette.EDGE}
_PIXELS, _BANDS = 200, 14
_CENTERS = ((np.arange(_PIXELS) + 0.5) / _PIXELS * 2 - 1) * REACH
_HINT = (
    "Each landscape shows its loss for every pair of weights: stronger color is higher. "
    "Click one to start from there."
)


@cache
def _landscape(name: str) -> tuple[NDArray[np.uint8], float, float]:
    """Each pixel's band of height, and the weights at the lowest point."""
    data, heights = seeded_logins(), np.empty((_PIXELS, _PIXELS))
    for row, w2 in enumerate(_CENTERS):
        z = through_the_middle(data, np.array([_CENTERS, np.full(_PIXELS, w2)])).scores(data.X)
        heights[row] = LOSSES[name].values(z, data.y[:, np.newaxis]).mean(axis=0)
    # A square root spends more of the bands on the valley floor.
    shares = np.sqrt((heights - heights.min()) / np.ptp(heights))
    row, column = divmod(int(heights.argmin()), _PIXELS)
    return np.minimum(shares * _BANDS, _BANDS - 1).astype(np.uint8), _CENTERS[column], _CENTERS[row]


class _Lane:
    """All that is drawn for one of the losses."""

    def __init__(self, name: str, by_step: kit.Chart, place: Callable[[kit.Gesture], None]) -> None:
        color, marker, dash = STYLES[name]
        self.name, box = name, kit.Box(-REACH, REACH, -REACH, REACH)
        self.chart = chart = kit.Chart(
            name, TITLES[name], box, ("w₁", "w₂"), small=True, grid=False
        )
        chart.on_gesture(
            place, "Stronger color is higher loss. Arrow keys move the start.", drags=True
        )
        shades = [palette.faded(_GROUND[name], 0.8 * band / _BANDS) for band in range(_BANDS)]
        corner, side = [-REACH], [2 * REACH]
        chart.image(
            shades, image=lambda: [_landscape(name)[0]], x=corner, y=corner, dw=side, dh=side
        )
        lowest: dict[str, Any] = {
            "x": lambda: [_landscape(name)[1]],
            "y": lambda: [_landscape(name)[2]],
        }
        chart.dots(palette.PAPER, 12, "plus", **lowest)
        chart.labels(anchor="top_left", offset=(8, 8), text=["lowest"], **lowest)
        self.path, self.trail = chart.line(width=2), chart.dots(palette.PAPER, 6)
        self.now = chart.dots(color, 18, marker)
        self.line, self.tip = by_step.line(color, 3, dash), by_step.dots(color, 11, marker)
        self.accuracy = kit.Readout(
            f"{name}-accuracy", f"accuracy, trained on {TITLES[name].lower()}"
        )

    def draw(self, race: Race, lag: float) -> None:
        run = race.runs[self.name]
        now, kept = run.snapshot(lag), run.history.checkpoints
        path = np.array([*(c.model.w for c in kept[:-1][:40] + kept[40:-1:4]), now.model.w])
        self.path.show(x=path[:, 0], y=path[:, 1])
        self.trail.show(x=path[:-1, 0][:12], y=path[:-1, 1][:12])
        self.now.show(x=path[-1:, 0], y=path[-1:, 1])
        earlier = np.arange(run.steps)
        steps = earlier[(earlier < 30) | (earlier % (1 + run.steps // 150) == 0)]
        accuracies = 100 * np.append(np.array(race.accuracies[self.name])[steps], now.accuracy)
        self.line.show(x=np.append(steps, run.steps - lag), y=accuracies)
        self.tip.show(x=run.steps - lag, y=accuracies[-1])
        self.accuracy.show(formats.percent(now.accuracy))
        w1, w2 = map(formats.number, now.model.w)
        self.chart.describe(
            f"{TITLES[self.name]} stands at w1 = {w1}, w2 = {w2}.",
            lambda: table(
                ["step", "w1", "w2"], ([c.step, *map(formats.number, c.model.w)] for c in kept)
            ),
        )


class Racetrack:
    def __init__(self) -> None:
        self.race = Race(seeded_logins())
        self.pacer = Pacer(self.race)

    def _place(self, gesture: kit.Gesture) -> None:
        w1, w2 = self.race.start
        start = np.clip(gesture.moved(w1, w2, stride=0.1), -REACH, REACH).round(1)
        if gesture.moves and tuple(start) != self.race.start:
            self.race.start = tuple(start.tolist())

    def scene(self) -> kit.Scene:
        axes = "training steps", "accuracy, %"
        self.chart = kit.Chart("race", "Accuracy by step", kit.Box(0, 10, 0, 100), axes, small=True)
        self.chart.line(palette.EDGE, 1.5, (3, 3), x=[-99, 9999], y=[100 * FINISH_LINE] * 2)
        keys = [
            kit.legend.marker_key(STYLES[k][1], STYLES[k][0], TITLES[k].lower()) for k in LOSSES
        ]
        finish = kit.legend.line_key("edge", "finish line", dashed=True)
        self.chart.on_paper(legend=join([*keys, finish]))
        self.lanes = [_Lane(name, self.chart, self._place) for name in LOSSES]
        self.status = kit.Slot("status", "p.status")
        sliders = (
            kit.slider(self.race.param[f"w{i}"], label=join(["starting ", symbol("w", i)]))
            for i in (1, 2)
        )
        panel = [
            tag("div.sliders", *sliders),
            training_buttons(self.pacer),
            kit.readouts(*(lane.accuracy for lane in self.lanes), StepCount(self.pacer)),
            replay_slider(self.race.param.scrub, self._whereabouts),
            self.status,
            tag("p.hint", _HINT),
        ]
        landscapes = tag("div.abreast", *(lane.chart for lane in self.lanes))
        lede = "Same logins, same start, same learning rate."
        return kit.Scene("The race downhill", lede, [landscapes], panel, [self.chart], "The race")

    def _whereabouts(self) -> dict[str, Any]:
        race = self.race
        return {"max": race.length, "text": f"step {race.steps} of {race.length}"}

    def draw(self) -> None:
        right = formats.round_up(max(self.race.steps, 10))
        self.chart.set_axes(kit.Box(-0.02 * right, 1.02 * right, -4, 104))
        for lane in self.lanes:
            lane.draw(self.race, self.pacer.lag)
        self.status.show(status := self._status())
        self.chart.describe(status, self._table)

    def _status(self) -> str:
        goal, times = formats.percent(FINISH_LINE, 0), self.race.finished_at
        if not self.race.steps and times:
            return f"Both start above {goal} accuracy. Start somewhere worse for a race."
        if not self.race.steps:
            advice = self.status.advice("Press Train.", "train")
            return f"The first to {goal} accuracy wins.{advice}"
        return " ".join(
            f"{title} reached {goal} in {counted(times[name], 'step')}."
            if name in times
            else f"{title} is still short of {goal}."
            for name, title in TITLES.items()
        )

    def _table(self) -> object:
        columns = (map(formats.percent, shares) for shares in self.race.accuracies.values())
        rows = list(zip(range(self.race.steps + 1), *columns, strict=True))
        return table(["step", *TITLES.values()], rows[:20] + rows[20::10])
