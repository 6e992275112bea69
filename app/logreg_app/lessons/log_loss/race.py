"""Log loss against squared error: the same start, the same steps, a different loss."""

from functools import partial
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.training.run import Run
from logreg_core.arrays import Bias, Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.loss import LOG_LOSS, SQUARED_ERROR, Loss

LOSSES = {"log": LOG_LOSS, "squared": SQUARED_ERROR}
FINISH_LINE = 0.8  # accuracy
REACH = 3  # of each weight
_MOST_STEPS = 3000
_RUN_ON = 60  # steps past the finish, to show both settling


def through_the_middle(data: Dataset, w: Floats) -> Model:
    """Only the two weights are free, so the whole landscape fits on a flat map."""
    return Model(w, -(data.X.mean(axis=0) @ w))


def _pivoting_gradient(loss: Loss, data: Dataset, model: Model) -> tuple[Floats, Bias]:
    dw, db = model.gradient(data.X, data.y, loss)
    return dw - data.X.mean(axis=0) * db, 0.0


def _starting_weight(index: int) -> Any:
    def move(race: "Race", value: float) -> None:
        race.start = (value, race.start[1]) if index == 0 else (race.start[0], value)

    label = f"Starting w{index + 1}"
    return kit.derived(
        param.Number,
        lambda race: race.start[index],
        move,
        bounds=(-REACH, REACH),
        step=0.1,
        label=label,
    )


class Race(param.Parameterized):
    start: Any = param.Parameter((-2.0, -1.5), doc="Confidently wrong; setting it begins again")
    w1, w2 = map(_starting_weight, range(2))
    catching_up = False

    def __init__(self, data: Dataset) -> None:
        super().__init__()
        self.data = data
        self.param.watch(lambda _: self._line_up(), "start", onlychanged=False)
        self._line_up()

    def _line_up(self) -> None:
        model = through_the_middle(self.data, np.array(self.start, np.float64))
        self.runs = {
            name: Run(self.data, model, partial(_pivoting_gradient, loss))
            for name, loss in LOSSES.items()
        }
        self.accuracies: dict[str, list[float]] = {name: [] for name in LOSSES}
        self.finished_at: dict[str, int] = {}
        self.length = 0  # the furthest that it has been from this start
        self._take_scores()

    def _take_scores(self) -> None:
        for name, run in self.runs.items():
            self.accuracies[name].append(run.snapshot().accuracy)
            if self.accuracies[name][-1] >= FINISH_LINE:
                self.finished_at.setdefault(name, run.steps)

    def _replay(self, steps: int) -> None:
        self.reset()
        for _ in range(steps):
            self.step()

    steps = kit.derived(
        param.Integer, lambda race: race.runs["log"].steps, _replay, bounds=(0, _MOST_STEPS)
    )

    def _rewind(self, steps: int) -> None:
        length = self.length
        self._replay(min(steps, length))
        self.length = length

    scrub = kit.derived(param.Integer, lambda race: race.steps, _rewind, bounds=(0, None))

    def settings(self) -> list[kit.Parameter]:
        return [self.param.w1, self.param.w2, self.param.steps]

    @property
    def finished(self) -> bool:
        last = max(self.finished_at.get(name, _MOST_STEPS) for name in LOSSES)
        return bool(self.steps >= min(last + _RUN_ON, _MOST_STEPS))

    def step(self) -> None:
        for run in self.runs.values():
            run.step()
        self.length = max(self.length, self.runs["log"].steps)
        self._take_scores()

    def reset(self) -> None:
        self.start = self.start

    def get_ready(self) -> None:
        """A race is always ready."""

    def catch_up(self) -> None:
        """A race is short enough to be replayed at once."""
