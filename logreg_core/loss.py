"""How wrong a model is, and which way is less wrong."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core import _checks as checks
from logreg_core.arrays import Bias, Floats, Labels
from logreg_core.inputs import as_sample_weight
from logreg_core.model import sigmoid
from logreg_core.softmax import cross_entropies_from_scores, cross_entropy_slopes_from_scores

_NEARLY_0 = np.finfo(np.float64).eps  # stands in for a probability of 0, which would cost infinity


def log_loss(y: ArrayLike, p: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
    """The mean of -ln(the probability given to the true class): what training makes small.

    p is each row's probability of class 1, or has a column for each class.

    >>> round(log_loss([0, 1, 1], [0.2, 0.7, 0.9]), 3)
    0.228
    """
    labels = checks.as_decisions(y, "y")
    p = checks.as_probabilities(p, len(labels))
    p_true = p[np.arange(len(p)), checks.place_among(labels, p.shape[1])]
    losses = -np.log(p_true.clip(_NEARLY_0, 1 - _NEARLY_0))
    return float(np.average(losses, weights=as_sample_weight(sample_weight, len(p))))


def gradient(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    b: ArrayLike,
    loss: "Loss | None" = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[Floats, Bias]:
    """The slope of the mean loss (log loss, unless told) along each weight, and along the bias.

    >>> gradient([[1], [3]], [0, 1], w=[0], b=0)[0]
    array([-0.5])
    """
    X, y, w, b = checks.as_examples(X, y, w, b)
    slopes = (loss or log_loss_for(w)).slopes(X @ w + b, y)  # for log loss, simply p - y
    return mean_gradient(X, slopes, as_sample_weight(sample_weight, len(y)))


def mean_gradient(X: Floats, slopes: Floats, counts: Floats | None = None) -> tuple[Floats, Bias]:
    """A weight moves z in proportion to its feature, so its slope is the mean of x * dloss/dz."""
    n: float = len(X)
    if counts is not None:
        slopes, n = (slopes.T * counts).T, counts.sum()
    return X.T @ slopes / n, slopes.sum(axis=0) / n


def log_losses_from_scores(z: Floats, y: Labels) -> Floats:
    """-[y ln p + (1 - y) ln(1 - p)] for each example, where p = sigmoid(z).

    Training works from z: at z = 50, p rounds to 1 and ln(1 - p) would be infinite.

    >>> log_losses_from_scores(np.array([4.595, -4.595, 50]), np.array([1, 1, 0])).round(1)
    array([ 0. ,  4.6, 50. ])
    """
    wrong_way = z * (1.0 - 2.0 * y)  # how far the score leans toward the other class
    return np.maximum(wrong_way, 0) + np.log1p(np.exp(-np.abs(z)))  # ln(1 + e^wrong_way)


def log_loss_slopes_from_scores(z: Floats, y: Labels) -> Floats:
    """p - y: the bigger the mistake, the harder the push."""
    return sigmoid(z) - y


def squared_errors_from_scores(z: Floats, y: Labels) -> Floats:
    """(p - y)^2, which never charges more than 1."""
    return np.square(sigmoid(z) - y)


def squared_error_slopes_from_scores(z: Floats, y: Labels) -> Floats:
    """2 (p - y) p (1 - p). The last two factors make it vanish on confident mistakes.

    >>> squared_error_slopes_from_scores(np.array([-4.595]), np.array([1])).round(2)
    array([-0.02])
    """
    p = sigmoid(z)
    return 2 * (p - y) * p * (1 - p)


class Loss(NamedTuple):
    """Given scores z and classes y: each example's loss, and its slope dloss/dz."""

    values: Callable[[Floats, Labels], Floats]
    slopes: Callable[[Floats, Labels], Floats]


LOG_LOSS = Loss(log_losses_from_scores, log_loss_slopes_from_scores)
SQUARED_ERROR = Loss(squared_errors_from_scores, squared_error_slopes_from_scores)
CROSS_ENTROPY = Loss(cross_entropies_from_scores, cross_entropy_slopes_from_scores)


def log_loss_for(w: Floats) -> Loss:
    """Cross-entropy is the log loss of softmax, whose weights have a column for each class."""
    return LOG_LOSS if w.ndim == 1 else CROSS_ENTROPY
