"""Log loss against squared error: the same start, the same steps, a different loss."""

from typing import Self

import numpy as np

from logreg_app.models.runner import Runner
from logreg_app.models.trainer import Trainer
from logreg_core.arrays import Bias, Floats
from logreg_core.datasets import Dataset
from logreg_core.loss import LOG_LOSS, SQUARED_ERROR, Loss

LOSSES = {"log": LOG_LOSS, "squared": SQUARED_ERROR}
FINISH_LINE = 0.8  # accuracy
MOST_STEPS = 3000
_RUN_ON = 60  # steps past the finish, to show both settling


def pivot_bias(data: Dataset, w: Floats) -> Bias:
    """The bias that puts the line through the middle of the data."""
    return -(data.X.mean(axis=0) @ w)


class Racer(Trainer):
    """Only its two weights are free, so its whole landscape fits on a flat map."""

    def __init__(self, data: Dataset, start: Floats, loss: Loss) -> None:
        super().__init__(data, start, pivot_bias(data, start), loss)
        self.accuracies = [self.snapshot().accuracy]
        self.finished_at = 0 if self.accuracies[0] >= FINISH_LINE else None

    def descend(self, w: Floats, b: Bias) -> tuple[Floats, Bias]:
        w, _ = super().descend(w, b)
        return w, pivot_bias(self.data, w)

    def step(self) -> None:
        self.lag = 0
        super().step()
        self.accuracies.append(self.snapshot().accuracy)
        if self.finished_at is None and self.accuracies[-1] >= FINISH_LINE:
            self.finished_at = self.steps


class Race(Runner):
    def __init__(self, data: Dataset, start: tuple[float, float]) -> None:
        super().__init__()
        self.data, self.opening = data, start
        self.reset()

    def line_up(self, w1: float, w2: float) -> None:
        self.pause()
        self.start = w1, w2
        self.racers = {
            name: Racer(self.data, np.array(self.start), loss) for name, loss in LOSSES.items()
        }

    def reset(self) -> None:
        self.line_up(*self.opening)

    def open_like(self, other: Self) -> None:
        self.opening = other.start

    @property
    def steps(self) -> int:
        return self.racers["log"].steps

    @property
    def finished(self) -> bool:
        times = [racer.finished_at for racer in self.racers.values()]
        last = max(MOST_STEPS if time is None else time + _RUN_ON for time in times)
        return self.steps >= min(last, MOST_STEPS)

    def step(self) -> None:
        if self.steps < MOST_STEPS:
            for racer in self.racers.values():
                racer.step()
