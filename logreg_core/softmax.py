"""More than two classes: one score per class, turned into probabilities that add up to 1.

With k classes, w has shape (d, k), b has shape (k,), and the scores z have shape (n, k).
"""

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Floats, Indices, Labels


def _below_the_top(z: Floats) -> Floats:
    # Adding a constant to every score changes nothing, and with the top one at 0 none overflows.
    return z - z.max(axis=-1, keepdims=True)


def softmax(z: ArrayLike) -> Floats:
    """p_j = e^z_j / (e^z_1 + ... + e^z_k), along each row.

    >>> softmax([2, 1, 0, -1, -2]).round(3)
    array([0.636, 0.234, 0.086, 0.032, 0.012])
    """
    p = np.exp(_below_the_top(np.asarray(z, dtype=np.float64)))
    p /= p.sum(axis=-1, keepdims=True)
    return p


def top_scoring_class(z: Floats) -> Indices:
    """The class with the top score; a tie goes to the first."""
    return z.argmax(axis=-1)


def cross_entropies_from_scores(z: Floats, y: Labels) -> Floats:
    """-ln(the probability given to the true class), for each example."""
    z = _below_the_top(z)
    return np.log(np.exp(z).sum(axis=1)) - z[np.arange(len(y)), y]


def cross_entropy_slopes_from_scores(z: Floats, y: Labels) -> Floats:
    """p - y once more, with y written as 1 for the true class and 0 for the rest."""
    slopes = softmax(z)
    slopes[np.arange(len(y)), y] -= 1
    return slopes
