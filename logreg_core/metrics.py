"""Scoring decisions: accuracy, the four kinds of outcome, ROC and cost."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_core import _checks as checks
from logreg_core.arrays import Floats, Indices, Labels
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


def _count_above(z: Floats, cuts: Floats) -> Indices:
    return len(z) - np.searchsorted(np.sort(z), cuts, side="right")


def roc_curve(y: ArrayLike, p: ArrayLike) -> tuple[Floats, Floats]:
    """The false positive rate and the true positive rate as the threshold falls from 1 to 0.

    Only the order of p matters, so scores do as well as probabilities.
    """
    y = checks.place_among(checks.as_decisions(y, "y"), 2)
    p = np.asarray(p, np.float64)
    if p.shape != y.shape or np.isnan(p).any():
        raise ValueError(f"p must be one number for each of {len(y)} labels, and none may be NaN")
    checks.count_classes(y)
    negatives, positives = p[y == 0], p[y == 1]
    cuts = np.append(np.unique(p)[::-1], -np.inf)
    return (
        _count_above(negatives, cuts) / len(negatives),
        _count_above(positives, cuts) / len(positives),
    )


def roc_area(y: ArrayLike, p: ArrayLike) -> float:
    """The chance that a random positive ranks above a random negative; ties count half."""
    false_positive_rate, true_positive_rate = roc_curve(y, p)
    return float(np.trapezoid(true_positive_rate, false_positive_rate))


def costs_from_scores(
    y: Labels, z: Floats, thresholds: Floats, false_negative: float, false_positive: float
) -> Floats:
    """What all the mistakes cost at each threshold, given the price of each kind."""
    cuts = logit(thresholds)
    missed = np.count_nonzero(y) - _count_above(z[y == 1], cuts)
    costs = false_negative * missed + false_positive * _count_above(z[y == 0], cuts)
    return np.asarray(costs, np.float64)


def best_threshold(false_negative: float, false_positive: float) -> float:
    """Predict class 1 once p * false_negative exceeds (1 - p) * false_positive.

    >>> best_threshold(false_negative=9, false_positive=1)
    0.1
    """
    return false_positive / (false_positive + false_negative)
