"""The two losses racing down their own landscapes."""

from typing import Any

import numpy as np

from logreg_app.lessons.log_loss.curves import STYLES
from logreg_app.models.logins import seeded_logins
from logreg_app.models.pointing import Gesture
from logreg_app.models.race import FINISH_LINE, LOSSES, MOST_STEPS, Race, Racer, pivot_bias
from logreg_app.models.settings import Actions, Setting, Settings, parse_within, write_number
from logreg_app.plurals import counted
from logreg_app.views import controls, figures, palette, training
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, symbol, table, tag
from logreg_app.views.scene import Plot, Row, Scene
from logreg_core.boundary import Box
from logreg_core.model import score

_REACH = 3
_BOX = Box(-_REACH, _REACH, -_REACH, _REACH)
_CONFIDENTLY_WRONG = (-2.0, -1.5)
_TITLES = {"log": "Log loss", "squared": "Squared error"}
_PIXELS, _BANDS = 200, 14


class Racetrack:
    def __init__(self) -> None:
        self.race = Race(seeded_logins(), _CONFIDENTLY_WRONG)

    def settings(self) -> Settings:
        race = self.race

        def start(text: str) -> float:
            return parse_within(text, -_REACH, _REACH)

        def replay(text: str) -> None:
            for _ in range(int(parse_within(text, 0, MOST_STEPS, whole=True))):
                race.step()

        return {
            "w1": Setting(
                lambda: write_number(race.start[0]),
                lambda text: race.line_up(start(text), race.start[1]),
            ),
            "w2": Setting(
                lambda: write_number(race.start[1]),
                lambda text: race.line_up(race.start[0], start(text)),
            ),
            "steps": Setting(lambda: str(race.steps), replay),
        }

    def actions(self) -> Actions:
        return {name: lambda event: self._place(Gesture(**event)) for name in LOSSES}

    def _place(self, gesture: Gesture) -> None:
        start = np.clip(gesture.moved(*self.race.start, stride=0.1), -_REACH, _REACH).round(1)
        if tuple(start) != self.race.start:
            self.race.line_up(*start.tolist())

    def _landscape(self, name: str) -> Plot:
        data, centers = self.race.data, ((np.arange(_PIXELS) + 0.5) / _PIXELS * 2 - 1) * _REACH
        heights = np.empty((_PIXELS, _PIXELS))
        for row, w2 in enumerate(centers):
            w = np.array([centers, np.full(_PIXELS, w2)])
            z = score(data.X, w, pivot_bias(data, w))
            heights[row] = LOSSES[name].values(z, data.y[:, np.newaxis]).mean(axis=0)
        # A square root spends more of the bands on the valley floor.
        shares = np.sqrt((heights - heights.min()) / np.ptp(heights))
        bands = np.minimum(shares * _BANDS, _BANDS - 1).astype(np.uint8)
        color, marker, _ = STYLES[name]
        chart = Chart(name, _BOX, ("w₁", "w₂"), small=True, grid=False)
        shades = [palette.faded(color, 0.8 * band / _BANDS) for band in range(_BANDS)]
        side = [2 * _REACH]
        chart.image("heights", shades, image=[bands], x=[-_REACH], y=[-_REACH], dw=side, dh=side)
        row, column = divmod(int(heights.argmin()), _PIXELS)
        lowest: dict[str, Any] = {"x": [centers[column]], "y": [centers[row]]}
        chart.dots("lowest", palette.PAPER, 12, "plus", **lowest)
        chart.labels("lowest-label", anchor="top_left", offset=(8, 8), text=["lowest"], **lowest)
        chart.line("path", palette.INK, 2)
        chart.dots("trail", palette.PAPER, 6)
        chart.dots("now", color, 15, marker)
        keys = "Stronger color is higher loss. Arrow keys move the start."
        return Plot(chart, _TITLES[name], keys=keys, draggable=True)

    def scene(self) -> Scene:
        chart = Chart("race", Box(0, 10, 0, 100), ("training steps", "accuracy, %"), small=True)
        chart.line("finish", palette.EDGE, 1.5, (3, 3), x=[-99, 9999], y=[100 * FINISH_LINE] * 2)
        for name, (color, marker, dash) in STYLES.items():
            chart.line(name, color, 3, dash)
            chart.dots(f"{name}-now", color, 11, marker)
        sliders = (
            controls.slider(
                f"w{i}",
                f"Starting w{i}",
                -_REACH,
                _REACH,
                0.1,
                label=join(["starting ", symbol("w", i)]),
            )
            for i in (1, 2)
        )
        panel = [
            tag("div.sliders", *sliders),
            training.buttons(),
            tag("p.subhead", "Accuracy of the model that trains on"),
            controls.readouts(
                log_accuracy="log loss",
                squared_accuracy="squared error",
                steps="training steps",
            ),
            training.status_line(),
            tag(
                "p.hint",
                "Each landscape shows its loss for every pair of weights: stronger color is "
                "higher. Click one to start from there.",
            ),
        ]
        lede = "Same logins, same start, same learning rate."
        landscapes = Row([self._landscape(name) for name in LOSSES])
        return Scene(
            "The race downhill", lede, [landscapes], panel, [Plot(chart, "Accuracy by step")]
        )

    def draw(self, frame: Frame) -> None:
        race = self.race
        right = figures.round_up(max(race.steps, 10))
        frame.axes("race", Box(-0.02 * right, 1.02 * right, -4, 104))
        for name, racer in race.racers.items():
            self._draw_racer(frame, name, racer)
        training.draw_buttons(frame, race)
        status = self._status()
        frame.text("status", status)
        frame.describe("race", status, self._table)

    def _draw_racer(self, frame: Frame, name: str, racer: Racer) -> None:
        racer.lag = self.race.lag
        now, kept = racer.snapshot(), racer.history.checkpoints[:-1]
        path = np.array([*(c.w for c in kept[:40] + kept[40::4]), now.w])
        frame.layer(f"{name}.path", x=path[:, 0], y=path[:, 1])
        frame.layer(f"{name}.trail", x=path[:-1, 0][:12], y=path[:-1, 1][:12])
        frame.layer(f"{name}.now", x=now.w[:1], y=now.w[1:])
        earlier = np.arange(racer.steps)
        steps = np.append(
            earlier[(earlier < 30) | (earlier % (1 + racer.steps // 150) == 0)], racer.steps
        )
        accuracies = 100 * np.array(racer.accuracies)[steps]
        along = steps.astype(np.float64)
        along[-1], accuracies[-1] = racer.steps - racer.lag, 100 * now.accuracy
        frame.layer(f"race.{name}", x=along, y=accuracies)
        frame.layer(f"race.{name}-now", x=along[-1:], y=accuracies[-1:])
        frame.text(f"{name}-accuracy", figures.percent(now.accuracy))
        w1, w2 = map(figures.number, now.w)
        frame.describe(
            name,
            f"{_TITLES[name]} stands at w1 = {w1}, w2 = {w2}.",
            lambda: table(
                ["step", "w1", "w2"],
                ([c.step, *map(figures.number, c.w)] for c in racer.history.checkpoints),
            ),
        )

    def _status(self) -> str:
        goal = figures.percent(FINISH_LINE, 0)
        if not self.race.steps and self.race.racers["log"].finished_at == 0:
            return f"Both start above {goal} accuracy. Start somewhere worse for a race."
        if not self.race.steps:
            return f"Press Train. The first to {goal} accuracy wins."
        return " ".join(
            f"{_TITLES[name]} is still short of {goal}."
            if racer.finished_at is None
            else f"{_TITLES[name]} reached {goal} in {counted(racer.finished_at, 'step')}."
            for name, racer in self.race.racers.items()
        )

    def _table(self) -> object:
        columns = (map(figures.percent, racer.accuracies) for racer in self.race.racers.values())
        rows = list(zip(range(self.race.steps + 1), *columns, strict=True))
        return table(["step", *_TITLES.values()], rows[:20] + rows[20::10])
