"""A step for long, narrow valleys, such as the powers of a feature make."""

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.loss import log_losses_from_scores
from logreg_core.model import sigmoid

_MOST_HALVINGS = 60


def growing_rate(step: int) -> float:
    """1 at first, and 15% more with each step, until it holds nothing back."""
    return 1.15 ** min(step, 200)


def damped_step(
    X: Floats, y: Indices, model: Model, C: float, rate: float, counts: Floats | None = None
) -> Model:
    """Downhill on the mean log loss with an L2 penalty, and never past the bottom.

    At a small rate this is gradient descent. At a large one it is Newton's method: each direction
    gets the step that suits how sharply the loss bends along it.
    """
    A, start = np.column_stack([X, np.ones(len(X))]), model.flat
    cases = np.ones(len(X)) if counts is None else counts
    ridge = np.append(np.full(X.shape[1], 1 / C), 0)

    def total(weights: Floats) -> float:
        return float(
            (cases * log_losses_from_scores(A @ weights, y)).sum() + ridge @ weights**2 / 2
        )

    p = sigmoid(A @ start)
    slope = A.T @ (cases * (p - y)) + ridge * start
    bend = (A.T * (cases * p * (1 - p))) @ A + np.diag(ridge + cases.sum() / rate)
    move, before = np.linalg.solve(bend, slope), total(start)
    for _ in range(_MOST_HALVINGS):
        if total(start - move) <= before:
            return model.with_flat(start - move)
        move /= 2
    return model
