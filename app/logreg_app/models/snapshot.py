"""One model on one data set, worked out once, so that no two parts of a page can disagree."""

from dataclasses import dataclass, replace
from functools import cached_property

from logreg_core.arrays import Bias, Floats, Indices
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS, Loss
from logreg_core.metrics import accuracy
from logreg_core.model import score, sigmoid
from logreg_core.softmax import softmax


def log_loss_for(data: Dataset) -> Loss:
    return LOG_LOSS if len(data.classes) == 2 else CROSS_ENTROPY


@dataclass(frozen=True, eq=False)
class Snapshot:
    data: Dataset
    w: Floats
    b: Bias
    threshold: float = 0.5

    def at(self, threshold: float) -> "Snapshot":
        """The same model with another threshold. Scores and losses are not worked out again."""
        if threshold == self.threshold:
            return self
        moved = replace(self, threshold=threshold)
        vars(moved).update(z=self.z, losses=self.losses, loss=self.loss)
        return moved

    @property
    def binary(self) -> bool:
        return self.w.ndim == 1

    @cached_property
    def z(self) -> Floats:
        return score(self.data.X, self.w, self.b)

    @cached_property
    def p(self) -> Floats:
        return sigmoid(self.z) if self.binary else softmax(self.z)

    @cached_property
    def predicted(self) -> Indices:
        return Model(self.w, self.b).decide(self.z, self.threshold)

    @cached_property
    def losses(self) -> Floats:
        return log_loss_for(self.data).values(self.z, self.data.y)

    @cached_property
    def loss(self) -> float:
        return float(self.losses.mean())

    @cached_property
    def accuracy(self) -> float:
        return accuracy(self.data.y, self.predicted)

    @cached_property
    def mistakes(self) -> int:
        return int((self.predicted != self.data.y).sum())
