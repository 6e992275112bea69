"""The step that the lab takes: the textbook one, on standardized features and with a penalty."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Bias, Floats
from logreg_core.classifier import Model
from logreg_core.descent import downhill
from logreg_core.penalty import NO_PENALTY, Penalty


class Scaling(NamedTuple):
    """Each feature's center and spread. Standardized, a feature is (x - center) / spread."""

    center: Floats
    spread: Floats

    def features(self, X: Floats) -> Floats:
        return (X - self.center) / self.spread

    def weights(self, model: Model) -> Model:
        """The two-class model that gives the same scores from the standardized features."""
        return Model(model.w * self.spread, float(model.scores(self.center)))


def standardizing(X: Floats, counts: Floats | None = None) -> Scaling:
    if counts is not None:
        X, counts = X[counts > 0], counts[counts > 0]
    center = np.average(X, axis=0, weights=counts)
    spread = np.sqrt(np.average(np.square(X - center), axis=0, weights=counts))
    return Scaling(center, np.where(np.ptp(X, axis=0) > 0, spread, 1.0))


def scaled_step(
    model: Model,
    gradient: tuple[Floats, Bias],
    rate: float,
    scaling: Scaling | None = None,
    penalty: Penalty = NO_PENALTY,
    n: float = 1,
) -> Model:
    """One step against the gradient (dw, db) of the mean loss of n cases.

    With a scaling it is taken on the standardized features, where the valley is rounder and far
    fewer steps are needed. The weights and the gradient stay in the data's own units.
    """
    (w, b), (dw, db) = model, gradient
    center, spread = scaling or Scaling(np.zeros(len(w)), np.ones(len(w)))

    dw = dw - np.multiply.outer(center, db)  # the slope, were the features centered
    rates = rate / spread**2  # a wide feature needs a smaller step
    if not model.binary:
        rates = rates[:, np.newaxis]

    new_w = penalty.shrink(downhill(w, dw, rates), n, rates)
    return Model(new_w, downhill(b, db, rate) - center @ (new_w - w))  # and undo the centering
