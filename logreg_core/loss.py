"""How wrong a model is, and which way is less wrong.

Each loss gives one number per example, and its slope (d loss / d z) stands beside it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Bias, Floats, Labels
from logreg_core.model import score, sigmoid


def log_losses(z: Floats, y: Labels) -> Floats:
    """-[y ln p + (1 - y) ln(1 - p)] for each example, where p = sigmoid(z).

    It is worked out from z: at z = 50, p rounds to 1 and ln(1 - p) would be infinite.

    >>> log_losses(np.array([4.595, -4.595, 50]), np.array([1, 1, 0])).round(1)
    array([ 0. ,  4.6, 50. ])
    """
    wrong_way = z * (1.0 - 2.0 * y)  # how far the score leans toward the other class
    return np.maximum(wrong_way, 0) + np.log1p(np.exp(-np.abs(z)))  # ln(1 + e^wrong_way)


def log_loss_slopes(z: Floats, y: Labels) -> Floats:
    """p - y: the bigger the mistake, the harder the push."""
    return sigmoid(z) - y


def log_loss(z: Floats, y: Labels) -> float:
    """The mean of `log_losses`: the number that training makes small."""
    return float(log_losses(z, y).mean())


def squared_errors(z: Floats, y: Labels) -> Floats:
    """(p - y)^2, which never charges more than 1."""
    return np.square(sigmoid(z) - y)


def squared_error_slopes(z: Floats, y: Labels) -> Floats:
    """2 (p - y) p (1 - p). The last two factors make it vanish on confident mistakes.

    >>> squared_error_slopes(np.array([-4.595]), np.array([1])).round(2)
    array([-0.02])
    """
    p = sigmoid(z)
    return 2 * (p - y) * p * (1 - p)


class Loss(NamedTuple):
    values: Callable[[Floats, Labels], Floats]
    slopes: Callable[[Floats, Labels], Floats]


LOG_LOSS = Loss(log_losses, log_loss_slopes)
SQUARED_ERROR = Loss(squared_errors, squared_error_slopes)


def gradient(
    X: Floats, y: Labels, w: Floats, b: Bias, loss: Loss = LOG_LOSS
) -> tuple[Floats, Bias]:
    """The slope of the mean loss along each weight, and along the bias.

    A weight moves z in proportion to its feature, so its slope is the mean of x * (d loss / d z).
    """
    slopes = loss.slopes(score(X, w, b), y)
    return X.T @ slopes / len(y), slopes.sum(axis=0) / len(y)
