"""How far fitted weights stray from the true ones, just by the luck of the sample.

The more sharply the loss curves around its lowest point, the better that point is pinned down:
the weights' covariance is the inverse of the Hessian there.
"""

import numpy as np

from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.solver.design import design
from logreg_core.solver.objective import Binary, Softmax
from logreg_core.summary import Summary

__all__ = ["Summary", "summarize"]


def summarize(data: Dataset, model: Model) -> Summary:
    """Standard errors, tests and intervals for a converged fit with no penalty.

    Raises ValueError, with the reason, if there are none, as when columns repeat each other.
    """
    k, width = len(data.classes), data.X.shape[1] + 1
    scaled = design(data.X)
    kind, scores = (Binary, 1) if model.binary else (Softmax, k)
    objective = kind(scaled.A, data.y, scores, None, None, data.counts)
    to_data = np.zeros((width, width))
    to_data[:-1, 1:] = np.diag(1 / scaled.spread)
    to_data[-1] = 1, *(-scaled.center / scaled.spread)
    theta = np.vstack(
        [
            model.b + scaled.center @ model.w,
            (model.w.T * scaled.spread).T.reshape(width - 1, scores),
        ]
    ).T
    if scores > 1:
        theta = theta - theta[0]
    theta, size = theta.ravel(), (k - 1) * width
    for _ in range(2):
        gradient, hessian = objective.derivatives(theta, curved=True)
        assert hessian is not None
        hessian = hessian[-size:, -size:]
        if np.linalg.matrix_rank(hessian, hermitian=True) < size:
            raise ValueError("There are no standard errors, because some columns repeat others.")
        covariance = np.linalg.inv(hessian)
        theta[-size:] -= covariance @ gradient[-size:]
    own = np.einsum("iaib->iab", covariance.reshape(k - 1, width, k - 1, width))
    errors = np.sqrt(((to_data @ own) * to_data).sum(axis=2))
    totals = np.bincount(data.y, data.counts)
    null = float(totals @ np.log(totals / totals.sum()))
    weights = theta[-size:].reshape(k - 1, width) @ to_data.T
    return Summary(
        data.features, data.classes, weights, errors, -objective.value(theta), null, data.cases
    )
