"""The steps of a training run, thinned out so that a run of any length takes the same memory."""

from typing import NamedTuple

from logreg_core.arrays import Bias, Floats

MOST_CHECKPOINTS = 500
_ALWAYS_KEPT = 50  # most of what there is to see happens in the first steps


class Checkpoint(NamedTuple):
    step: int
    w: Floats
    b: Bias
    loss: float


class History:
    def __init__(self, start: Checkpoint) -> None:
        self.checkpoints = [start]
        self.place = 0  # the checkpoint on screen
        self._stride = 1

    @property
    def start(self) -> Checkpoint:
        return self.checkpoints[0]

    @property
    def current(self) -> Checkpoint:
        return self.checkpoints[self.place]

    def add(self, checkpoint: Checkpoint) -> None:
        """Continues from the checkpoint on screen, in place of whatever came after it."""
        del self.checkpoints[self.place + 1 :]
        if self.current.step <= _ALWAYS_KEPT:
            self._stride = 1
        if not self._is_kept(self.current):
            self.checkpoints.pop()
        if len(self.checkpoints) >= MOST_CHECKPOINTS:
            self._stride *= 2
            self.checkpoints = list(filter(self._is_kept, self.checkpoints))
        self.checkpoints.append(checkpoint)
        self.place = len(self.checkpoints) - 1

    def _is_kept(self, checkpoint: Checkpoint) -> bool:
        return checkpoint.step <= _ALWAYS_KEPT or checkpoint.step % self._stride == 0
