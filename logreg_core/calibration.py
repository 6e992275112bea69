"""Whether probabilities mean what they say: of the cases given 0.8, are 80% in class 1?"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.summary import Z_95


class Groups(NamedTuple):
    """Cases grouped by their probability. An empty group has NaN for its averages."""

    cases: Floats
    positives: Floats
    promised: Floats  # the mean probability

    @property
    def observed(self) -> Floats:
        """The share that is in class 1."""
        return self.positives / np.where(self.cases > 0, self.cases, np.nan)

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """Wilson's 95% interval for that share, which stays between 0 and 1."""
        share, total = self.observed, self.cases + Z_95**2
        middle = (self.positives + Z_95**2 / 2) / total
        margin = Z_95 * np.sqrt(self.cases * share * (1 - share) + Z_95**2 / 4) / total
        return middle - margin, middle + margin


def group_by_probability(
    y: Indices, p: Floats, edges: Floats, counts: Floats | None = None
) -> Groups:
    """A probability on an edge goes in the lower group, as one on a threshold goes to class 0.

    >>> y, p = np.array([0, 1, 1, 1]), np.array([0.1, 0.5, 0.7, 0.9])
    >>> group_by_probability(y, p, np.array([0, 0.5, 1])).observed
    array([0.5, 1. ])
    """
    group = np.searchsorted(edges[1:-1], p)
    summed = (None, y, p) if counts is None else (counts, counts * y, counts * p)
    cases, positives, total = (
        np.bincount(group, each, len(edges) - 1).astype(np.float64) for each in summed
    )
    return Groups(cases, positives, total / np.where(cases > 0, cases, np.nan))


def claimed_accuracy(p: Floats, counts: Floats | None = None) -> float:
    """How often a model expects to be right: the mean probability of the class that it picks."""
    return float(np.average(np.maximum(p, 1 - p), weights=counts))
