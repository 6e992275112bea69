"""Gradient descent that can be watched, paused and scrubbed, for two classes or more."""

from typing import Any, NamedTuple, Self

import numpy as np
import param

from logreg_app.models.history import Checkpoint, History
from logreg_app.models.runner import Runner
from logreg_app.models.settings import Actions, parse_within
from logreg_app.models.snapshot import Snapshot, log_loss_for
from logreg_core.arrays import Bias, Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.loss import Loss
from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver import Solution, solve
from logreg_core.standardized import scaled_step, standardizing

_CLOSE_ENOUGH = 1e-10  # above the exact optimum's loss: weights then agree to about 0.001
_RISE_REMEMBERED = 20  # steps, so that the warning does not flicker while the loss bounces


class _Goal(NamedTuple):
    solution: Solution
    loss: float
    objective: float


class Trainer(Runner):
    rate = param.Number(default=1.0, bounds=(0.0001, 1000))
    standardize = param.Boolean(default=True)

    def __init__(
        self, data: Dataset, w: Floats, b: Bias, loss: Loss | None = None, **settings: Any
    ) -> None:
        super().__init__(**settings)
        self.opening = w, b
        self.penalty = NO_PENALTY
        self.has_trained = False  # whether the weights owe anything to training
        self._loss = loss
        self._goal: _Goal | None = None
        self._take(data)
        self.set_weights(w, b)

    def set_weights(self, w: Floats, b: Bias) -> None:
        """Pauses, and begins a new run from here."""
        self.pause()
        self.history = History(self.checkpoint(0, w, b))
        self._before = self.history.start
        self._rose_at: int | None = None
        self.stuck = False

    def set_data(self, data: Dataset, weights: tuple[Floats, Bias] | None = None) -> None:
        self._take(data)
        self.set_weights(*(weights or (self.now.w, self.now.b)))

    def set_penalty(self, penalty: Penalty) -> None:
        """Keeps the weights and the run, which now heads for another optimum."""
        self.penalty, self._goal = penalty, None

    def _take(self, data: Dataset) -> None:
        self.data = data
        self._goal = None
        self.scaling = standardizing(data.X)

    def checkpoint(self, step: int, w: Floats, b: Bias) -> Checkpoint:
        self._latest = Snapshot(self.data, w, b)
        return Checkpoint(step, w, b, self._latest.loss)

    @property
    def now(self) -> Checkpoint:
        return self.history.current

    @property
    def steps(self) -> int:
        return self.now.step

    @property
    def goal(self) -> _Goal:
        if self._goal is None:
            solution = solve(self.data.X, self.data.y, self.penalty)
            best = self.checkpoint(0, solution.w, solution.b)
            self._goal = _Goal(solution, best.loss, self._objective(best))
        return self._goal

    @property
    def separated(self) -> bool:
        return self.goal.solution.status == "separated"

    @property
    def optimal(self) -> bool:
        gap = self._objective(self.now) - self.goal.objective
        return gap < _CLOSE_ENOUGH and not self.separated

    @property
    def rising(self) -> bool:
        return self._rose_at is not None and 0 <= self.steps - self._rose_at < _RISE_REMEMBERED

    @property
    def finished(self) -> bool:
        return self.stuck or self.optimal

    def _objective(self, at: Checkpoint) -> float:
        return at.loss + self.penalty.charge(at.w, len(self.data.y))

    def descend(self, w: Floats, b: Bias) -> tuple[Floats, Bias]:
        scaling = self.scaling if self.standardize else None
        loss = self._loss or log_loss_for(self.data)
        slope = Model(w, b).gradient(self.data.X, self.data.y, loss)
        return scaled_step(Model(w, b), slope, self.rate, scaling, self.penalty, self.data.cases)

    def step(self) -> None:
        before = self._before = self.now
        after = self.checkpoint(before.step + 1, *self.descend(before.w, before.b))
        self.history.add(after)
        self.has_trained = True
        if self._objective(after) > self._objective(before) * (1 + 1e-9):
            self._rose_at = after.step
        # Next to a huge weight, a step is lost in rounding.
        self.stuck = after.loss == before.loss and np.array_equal(after.w, before.w)

    def train(self) -> None:
        self.stuck = False
        super().train()

    def reset(self) -> None:
        self.set_weights(*self.opening)
        self.has_trained = False

    def open_like(self, other: Self) -> None:
        self.opening = other.history.start.w, other.history.start.b

    def scrub(self, text: str) -> None:
        self.pause()
        self.stuck = False
        place = int(parse_within(text, 0, 1e6, whole=True))
        self.history.place = min(place, len(self.history.checkpoints) - 1)

    def snapshot(self, threshold: float = 0.5) -> Snapshot:
        """The weights on screen, which glide from step to step while the run is slow."""
        now, before = self.now, self._before
        if not self.lag:
            if self._latest.w is not now.w:
                self._latest = Snapshot(self.data, now.w, now.b)
            return self._latest.at(threshold)
        w, b = now.w + self.lag * (before.w - now.w), now.b + self.lag * (before.b - now.b)
        return Snapshot(self.data, w, b, threshold)

    def actions(self) -> Actions:
        return super().actions() | {"scrub": self.scrub}
