"""How far fitted weights stray from the true ones, just by the luck of the sample."""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.model import probability


def standard_errors(X: Floats, w: Floats, b: float) -> Floats:
    """One for each weight and then one for the bias, for a fit with no penalty.

    The more sharply the loss curves around its lowest point, the better that point is pinned down.
    """
    p = probability(X, w, b)
    with_ones = np.column_stack([X, np.ones(len(X))])
    curvature = with_ones.T @ (with_ones * (p * (1 - p))[:, np.newaxis])
    return np.sqrt(np.abs(np.diag(np.linalg.pinv(curvature))))
