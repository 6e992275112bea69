"""Scoring decisions: accuracy, the four kinds of outcome, ROC and cost."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats, Indices, Labels
from logreg_core.model import logit


def accuracy(predicted: Labels, y: Labels) -> float:
    """The share of examples that get the right class."""
    return int(np.count_nonzero(predicted == y)) / len(y)


def confusion_matrix(predicted: Labels, y: Labels, classes: int = 2) -> Indices:
    """Counts, with a row for each true class and a column for each predicted class."""
    cells = y.astype(np.intp) * classes + predicted
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


class Outcomes(NamedTuple):
    allowed: int  # true negatives
    false_alarms: int  # false positives
    missed: int  # false negatives
    caught: int  # true positives

    @property
    def precision(self) -> float | None:
        """The share of alerts that were real, or None if there was no alert."""
        alerts = self.caught + self.false_alarms
        return self.caught / alerts if alerts else None

    @property
    def recall(self) -> float | None:
        """The share of real cases that were caught, or None if there was no real case."""
        real = self.caught + self.missed
        return self.caught / real if real else None


def outcomes(predicted: Labels, y: Labels) -> Outcomes:
    return Outcomes(*confusion_matrix(predicted, y).ravel().tolist())


def _count_above(z: Floats, cuts: Floats) -> Indices:
    return len(z) - np.searchsorted(np.sort(z), cuts, side="right")


def roc_curve(z: Floats, y: Labels) -> tuple[Floats, Floats]:
    """The false-alarm rate and the catch rate as the threshold falls from 1 to 0."""
    negatives, positives = z[y == 0], z[y == 1]
    if not len(negatives) or not len(positives):
        raise ValueError(f"ROC needs both classes, but class {int(not len(positives))} is missing")
    cuts = np.append(np.unique(z)[::-1], -np.inf)
    return (
        _count_above(negatives, cuts) / len(negatives),
        _count_above(positives, cuts) / len(positives),
    )


def roc_area(z: Floats, y: Labels) -> float:
    """The chance that a random positive outscores a random negative; ties count half."""
    false_alarm_rate, catch_rate = roc_curve(z, y)
    return float(np.trapezoid(catch_rate, false_alarm_rate))


def total_costs(
    z: Floats, y: Labels, thresholds: Floats, miss: float, false_alarm: float
) -> Floats:
    """What all the mistakes cost at each threshold."""
    cuts = logit(thresholds)
    missed = np.count_nonzero(y) - _count_above(z[y == 1], cuts)
    return np.asarray(miss * missed + false_alarm * _count_above(z[y == 0], cuts), np.float64)


def best_threshold(miss: float, false_alarm: float) -> float:
    """Alert once p * miss exceeds (1 - p) * false_alarm.

    >>> best_threshold(miss=9, false_alarm=1)
    0.1
    """
    return false_alarm / (false_alarm + miss)
