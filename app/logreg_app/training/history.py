"""The steps of a training run, thinned out so that a run of any length takes the same memory."""

from bisect import bisect_right
from typing import NamedTuple

from logreg_core.classifier import Model

MOST_CHECKPOINTS = 500
_ALWAYS_KEPT = 50  # most of what there is to see happens in the first steps


class Checkpoint(NamedTuple):
    step: int
    model: Model
    loss: float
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

    def cut(self, end: Checkpoint) -> None:
        """Forgets what came after this checkpoint."""
        self.checkpoints[self.place(end.step - 1) + 1 :] = [end]
        self.has_gap &= end.step > 0
        if end.step <= _ALWAYS_KEPT:
            self._stride = 1

    def add(self, checkpoint: Checkpoint) -> None:
        if not self._is_kept(self.last):
            self.checkpoints.pop()
        if len(self.checkpoints) >= MOST_CHECKPOINTS:
            self._stride *= 2
            self.checkpoints = list(filter(self._is_kept, self.checkpoints))
        self.checkpoints.append(checkpoint)

    def _is_kept(self, checkpoint: Checkpoint) -> bool:
        return checkpoint.step <= _ALWAYS_KEPT or checkpoint.step % self._stride == 0
