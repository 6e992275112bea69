"""From features to a decision: X -> score z -> probability p -> class.

X has one row per example and one column per feature: shape (n, d).
w has one weight per feature, shape (d,), and the bias b is a single number.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from logreg_core._checks import as_inputs, for_two_classes, from_0_to_1
from logreg_core.arrays import Floats, Indices


def score(X: ArrayLike, w: ArrayLike, b: ArrayLike) -> Floats:
    """z = w1 x1 + w2 x2 + ... + b, for every row.

    >>> score([[3, 4, 0], [12, 1, 1]], [-0.1, 0.7, -0.9], -1.0)
    array([ 1.5, -2.4])
    """
    X, w, b = as_inputs(X, w, b)
    return X @ w + b


def sigmoid(z: ArrayLike) -> Floats:
    """p = 1 / (1 + e^-z), which squeezes any score into the range 0 to 1.

    >>> sigmoid([-2.4, 0, 1.5]).round(3)
    array([0.083, 0.5  , 0.818])
    """
    # Below z = -709, e^-z overflows to infinity, and 1 / infinity is the 0 that we want.
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-np.asarray(z, dtype=np.float64)))


def logit(p: ArrayLike) -> Floats:
    """z = ln(p / (1 - p)), the log-odds. It undoes the sigmoid.

    >>> logit([0.5, 0.9]).round(3)
    array([0.   , 2.197])
    """
    p = from_0_to_1(p)
    with np.errstate(divide="ignore"):  # certainty has infinite log-odds
        return np.log(p / (1 - p))


def probability(X: ArrayLike, w: ArrayLike, b: float) -> Floats:
    """The probability that each row is in class 1."""
    return sigmoid(score(X, for_two_classes(w), b))


def predict(X: ArrayLike, w: ArrayLike, b: float, threshold: float = 0.5) -> Indices:
    """The class of each row: 1 where its probability is above the threshold, otherwise 0."""
    return classes_from_scores(score(X, for_two_classes(w), b), threshold)


def classes_from_scores(z: Floats, threshold: float = 0.5) -> Indices:
    """Class 1 where p > threshold; a tie goes to class 0.

    Scores are compared, not probabilities, which round to 0.5 or to 1 too early.

    >>> classes_from_scores(np.array([-2.4, 0.0, 1.5])).tolist()
    [0, 0, 1]
    """
    return (z > score_at(float(threshold))).astype(np.intp)


@lru_cache
def score_at(threshold: float) -> float:
    return float(logit(threshold))
