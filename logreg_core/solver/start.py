"""Head starts for Newton's method. They change how soon it arrives, never where."""

import math

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver.curvature import Exact, Rough, clearly_full_rank, inverse
from logreg_core.solver.newton import DEAR, hessian_cost, minimize
from logreg_core.solver.objective import Objective

_STRIDE = 13  # a prime, so that a repeating pattern in the rows is unlikely to fall in step
_VERY_DEAR = 100  # past this cost of a Hessian, rely on a penalty to keep valleys from going flat


def start(objective: Objective) -> tuple[Floats, Exact | Rough | None]:
    """Weights near the best ones, and a guess at the curvature if measuring it would be dear."""
    (scores, width), cost = objective.shape, hessian_cost(objective)
    theta = np.zeros(objective.size)
    if np.ptp(objective.counts) > 0:
        return theta, None
    if len(objective.y) >= _STRIDE * max(300, 30 * width, 60 * scores):
        sample = _sample(objective)
        theta = minimize(sample, *start(sample), tolerance=0.03)[0]
        if 0 < cost < math.inf and (guess := _sample_curvature(objective, sample, theta)):
            return theta, guess
    elif cost < DEAR and scores == 1 and objective.lasso is None:
        theta = _long_first_step(objective)
    penalized = objective.ridge is not None or objective.lasso is not None
    if cost >= DEAR and ((penalized and cost > _VERY_DEAR) or _columns_differ(objective)):
        return theta, Rough(objective)
    return theta, None


def _sample(objective: Objective) -> Objective:
    """The same problem on a few of the rows."""
    # A little L2 keeps the sample's weights finite even if it is separable or lacks a class.
    ridge = np.full(objective.size, 0.25)
    if objective.ridge is not None:
        ridge += objective.ridge / _STRIDE
    lasso = None if objective.lasso is None else objective.lasso / _STRIDE
    A, y = objective.A[:, ::_STRIDE].copy("K"), objective.y[::_STRIDE].copy()
    return type(objective)(A, y, objective.shape[0], ridge, lasso, objective.counts[::_STRIDE])


def _sample_curvature(objective: Objective, sample: Objective, theta: Floats) -> Exact | None:
    """The sample's Hessian, if it pins down every weight. With a rare category it does not."""
    _, hessian = sample.derivatives(theta, curved=True)
    assert hessian is not None
    guess = Exact(objective, _STRIDE * hessian)
    variances = _STRIDE * np.linalg.inv(guess.hessian).diagonal()
    return guess if variances.max() < 0.01 else None


def _long_first_step(objective: Objective) -> Floats:
    """The loss bends most at 0, so a first step falls short, the more so the more it gains."""
    gradient, hessian = objective.derivatives(np.zeros(objective.size), curved=True)
    assert hessian is not None
    step = inverse(hessian).dot(gradient)
    return step * (-1 - step.dot(gradient) / len(objective.y))


def _columns_differ(objective: Objective) -> bool:
    """Nearly equal columns make a valley so flat that only the true Hessian can follow it."""
    width, n = objective.A.shape
    rows = objective.A[:, :: max(1, n // (2 * width + 50))].T
    return clearly_full_rank(rows[:, rows.any(axis=0)])
