"""One model on one data set, worked out once, so that no two parts of a page can disagree."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset


@dataclass(frozen=True, eq=False)
class Snapshot:
    data: Dataset
    model: Model
    threshold: float = 0.5

    def at(self, threshold: float) -> "Snapshot":
        """The same model with another threshold. Scores and losses are not worked out again."""
        if threshold == self.threshold:
            return self
        moved = replace(self, threshold=threshold)
        vars(moved).update(z=self.z, losses=self.losses, loss=self.loss)
        return moved

    @cached_property
    def z(self) -> Floats:
        return self.model.scores(self.data.X)

    @cached_property
    def p(self) -> Floats:
        return self.model.probabilities(self.z)

    @cached_property
    def predicted(self) -> Indices:
        return self.model.decide(self.model.with_ties(self.data.X, self.z), self.threshold)

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        return self.predicted != self.data.y

    @cached_property
    def losses(self) -> Floats:
        return self.model.loss.values(self.z, self.data.y)

    @cached_property
    def loss(self) -> float:
        return self._total(self.losses) / self.data.cases

    @cached_property
    def mistakes(self) -> int:
        return round(self._total(self.wrong))

    @cached_property
    def accuracy(self) -> float:
        return (self.data.cases - self._total(self.wrong)) / self.data.cases

    def _total(self, by_row: NDArray[Any]) -> float:
        counts = self.data.counts
        return float(by_row.sum() if counts is None else np.dot(by_row, counts))
