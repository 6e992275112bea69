"""The steps of a training run, thinned out so that a run of any length takes the same memory."""

from bisect import bisect_right
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from logreg_core.classifier import Model
from logreg_core.penalty import Penalty

MOST_CHECKPOINTS = 500
_ALWAYS_KEPT = 50  # most of what there is to see happens in the first steps
_BATCH = 16  # steps that are thinned at a time
_LOSS = attrgetter("loss")


class Rule(NamedTuple):
    """All that decides a step, apart from the data and the weights."""

    rate: float
    standardize: bool
    penalty: Penalty


class Checkpoint(NamedTuple):
    step: int
    model: Model
    loss: float
    rule: Rule | None = None  # of the step that led here
    rose_at: int | None = None  # the latest step so far that went uphill


class History:
    def __init__(self, start: Checkpoint, resumed: Checkpoint | None = None) -> None:
        """With `resumed`, the steps between the two are not known."""
        self.checkpoints = [start, resumed] if resumed else [start]
        self.has_gap = resumed is not None
        self._stride = 1

    @property
    def last(self) -> Checkpoint:
        return self.checkpoints[-1]

    def place(self, step: int) -> int:
        return bisect_right(self.checkpoints, step, key=lambda checkpoint: checkpoint.step) - 1

    @property
    def is_thinned(self) -> bool:
        return self._stride > 1

    def cut(self, end: Checkpoint) -> None:
        """Forgets what came after this checkpoint."""
        self.checkpoints[self.place(end.step - 1) + 1 :] = [end]
        self.has_gap &= end.step > 0
        if end.step <= _ALWAYS_KEPT:
            self._stride = 1

    def add(self, checkpoint: Checkpoint) -> None:
        if self.is_thinned and checkpoint.step % min(self._stride, _BATCH) == 0:
            self._thin(max(len(self.checkpoints) - _BATCH - 2, 0))
        while len(self.checkpoints) >= MOST_CHECKPOINTS:
            self._stride *= 2
            self._thin(0)
        self.checkpoints.append(checkpoint)

    def _thin(self, first: int) -> None:
        """It keeps each stretch's highest and lowest step, so that no spike is lost."""
        kept: list[Checkpoint] = []
        for _, group in groupby(self.checkpoints[first:], self._stretch):
            stretch = list(group)
            low, high = min(stretch, key=_LOSS), max(stretch, key=_LOSS)
            kept += (each for each in stretch if each is low or each is high)
        self.checkpoints[first:] = kept

    def _stretch(self, checkpoint: Checkpoint) -> int:
        step = checkpoint.step
        return -step - 1 if step <= _ALWAYS_KEPT else step // self._stride
