"""Gradient descent: find the slope of the loss, take a small step downhill, repeat."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Bias, Floats, Labels
from logreg_core.loss import LOG_LOSS, Loss, gradient
from logreg_core.penalty import NO_PENALTY, Penalty


class Scaling(NamedTuple):
    """Each feature's center and spread. Standardized, a feature is (x - center) / spread."""

    center: Floats
    spread: Floats


def standardizing(X: Floats) -> Scaling:
    varies = np.ptp(X, axis=0) > 0
    return Scaling(X.mean(axis=0), np.where(varies, X.std(axis=0), 1.0))


def no_scaling(X: Floats) -> Scaling:
    return Scaling(np.zeros(X.shape[1]), np.ones(X.shape[1]))


def step(
    X: Floats,
    y: Labels,
    w: Floats,
    b: Bias,
    rate: float,
    scaling: Scaling | None = None,
    penalty: Penalty = NO_PENALTY,
    loss: Loss = LOG_LOSS,
) -> tuple[Floats, Bias]:
    """One step downhill. With no scaling it is simply w - rate * dw and b - rate * db.

    With a scaling it is that same step taken on the standardized features, where the valley is
    rounder and far fewer steps are needed. Weights come and go in the data's own units.

    >>> step(np.array([[1.0], [3.0]]), np.array([0, 1]), np.zeros(1), 0.0, rate=1.0)[0]
    array([0.5])
    """
    center, spread = scaling or no_scaling(X)
    dw, db = gradient(X, y, w, b, loss)

    dw = dw - np.multiply.outer(center, db)  # the slope, were the features centered
    rates = rate / spread**2  # a wide feature needs a smaller step
    if w.ndim == 2:
        rates = rates[:, np.newaxis]  # softmax has a column of weights per class

    new_w = penalty.shrink(w - rates * dw, len(y), rates)
    new_b = b - rate * db - center @ (new_w - w)  # the last term undoes the centering
    return new_w, new_b
