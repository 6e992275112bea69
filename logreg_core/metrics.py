"""Scoring decisions: accuracy, the four kinds of outcome, ROC and cost."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_core import _checks as checks
from logreg_core.arrays import Floats, Labels
from logreg_core.inputs import as_sample_weight
from logreg_core.model import logit


def accuracy(y: ArrayLike, predicted: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
    """The share of examples that get the right class.

    >>> accuracy([0, 1, 1, 0], [0, 1, 1, 1])
    0.75
    """
    y, predicted = checks.as_answers(y, predicted)
    return float(np.average(y == predicted, weights=as_sample_weight(sample_weight, len(y))))


def confusion_matrix(
    y: ArrayLike, predicted: ArrayLike, classes: int = 2, sample_weight: ArrayLike | None = None
) -> NDArray[Any]:
    """Counts, with a row for each true class and a column for each predicted class."""
    both = np.concatenate(checks.as_answers(y, predicted))
    rows, columns = checks.place_among(both, classes).reshape(2, -1)
    weights = as_sample_weight(sample_weight, len(rows))
    return np.bincount(rows * classes + columns, weights, classes**2).reshape(classes, classes)


class Outcomes(NamedTuple):
    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int

    @property
    def accuracy(self) -> float:
        return (self.true_negatives + self.true_positives) / sum(self)

    @property
    def precision(self) -> float | None:
        """The share of predicted positives that are real, or None if none was predicted."""
        predicted = self.true_positives + self.false_positives
        return self.true_positives / predicted if predicted else None

    @property
    def recall(self) -> float | None:
        """The share of real positives that were found, or None if there are none."""
        real = self.true_positives + self.false_negatives
        return self.true_positives / real if real else None

    @property
    def specificity(self) -> float | None:
        """The share of real negatives that were left alone, or None if there are none."""
        real = self.true_negatives + self.false_positives
        return self.true_negatives / real if real else None

    @property
    def f1(self) -> float | None:
        """The harmonic mean of precision and recall, or None with no positives of either kind."""
        total = 2 * self.true_positives + self.false_positives + self.false_negatives
        return 2 * self.true_positives / total if total else None


def outcomes(
    y: ArrayLike, predicted: ArrayLike, sample_weight: ArrayLike | None = None
) -> Outcomes:
    return Outcomes(*confusion_matrix(y, predicted, 2, sample_weight).ravel().tolist())


class Ranking:
    """Each class's scores in order, so that any threshold's outcomes take no time to count."""

    def __init__(self, y: Labels, z: Floats, counts: Floats | None = None) -> None:
        order = np.argsort(z)
        self._z, cases = z[order], 1 if counts is None else counts[order]
        by_class = np.array([cases * (y[order] == label) for label in (0, 1)])
        self._running = np.pad(np.cumsum(by_class, axis=1), ((0, 0), (1, 0)))

    def _sides(self, cuts: Floats) -> tuple[Floats, Floats]:
        """The cases at or below each cut, and those above it, with a row for each class."""
        below = self._running[:, np.searchsorted(self._z, cuts, side="right")]
        return below, self._running[:, -1:] - below

    def outcomes(self, threshold: float) -> Outcomes:
        counts: NDArray[Any] = np.hstack(self._sides(logit([threshold])))
        return Outcomes(*counts.ravel().tolist())

    def roc_curve(self) -> tuple[Floats, Floats]:
        _, above = self._sides(np.append(np.unique(self._z)[::-1], -np.inf))
        false_positive_rate, true_positive_rate = above / self._running[:, -1:]
        return false_positive_rate, true_positive_rate

    def costs(self, thresholds: Floats, false_negative: float, false_positive: float) -> Floats:
        """What all the mistakes cost at each threshold, given the price of each kind."""
        below, above = self._sides(logit(thresholds))
        return np.asarray(false_negative * below[1] + false_positive * above[0], np.float64)


def roc_curve(y: ArrayLike, p: ArrayLike) -> tuple[Floats, Floats]:
    """The false positive rate and the true positive rate as the threshold falls from 1 to 0.

    Only the order of p matters, so scores do as well as probabilities.
    """
    y = checks.place_among(checks.as_decisions(y, "y"), 2)
    p = np.asarray(p, np.float64)
    if p.shape != y.shape or np.isnan(p).any():
        raise ValueError(f"p must be one number for each of {len(y)} labels, and none may be NaN")
    checks.count_classes(y)
    return Ranking(y, p).roc_curve()


def roc_area(y: ArrayLike, p: ArrayLike) -> float:
    """The chance that a random positive ranks above a random negative; ties count half."""
    false_positive_rate, true_positive_rate = roc_curve(y, p)
    return float(np.trapezoid(true_positive_rate, false_positive_rate))


def best_threshold(false_negative: float, false_positive: float) -> float:
    """Predict class 1 once p * false_negative exceeds (1 - p) * false_positive.

    >>> best_threshold(false_negative=9, false_positive=1)
    0.1
    """
    return false_positive / (false_positive + false_negative)
