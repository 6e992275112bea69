"""Curved boundaries: powers and products of two features, each with a weight of its own."""

from collections.abc import Sequence

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.classifier import Model

Term = tuple[int, int]  # the powers of x1 and x2: (2, 1) is x1 * x1 * x2


def terms_up_to(degree: int) -> tuple[Term, ...]:
    """Every term whose powers add up to the degree or less, apart from the bias.

    >>> terms_up_to(2)
    ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2))
    """
    return tuple((total - up, up) for total in range(1, degree + 1) for up in range(total + 1))


def distinct_terms(X: Floats, degree: int) -> tuple[Term, ...]:
    """Those that add something. On k different values, the k-th power is a sum of lower ones.

    >>> distinct_terms(np.array([[0, 0], [0, 1], [1, 1]]), 8)
    ((1, 0), (0, 1), (1, 1))
    """
    across, up = [*(len(np.unique(column)) for column in X.T), 1][:2]
    return tuple(term for term in terms_up_to(degree) if term[0] < across and term[1] < up)


def expand(X: Floats, terms: Sequence[Term]) -> Floats:
    """A column for each term. X has a column for x1 and, if a term needs it, one for x2.

    >>> expand(np.array([[2.0, 3.0]]), terms_up_to(2)).tolist()
    [[2.0, 3.0, 4.0, 6.0, 9.0]]
    """
    powers = np.array(terms)
    first, second = (
        np.vander(column, powers.max() + 1, increasing=True) for column in X.T[[0, -1]]
    )
    return first[:, powers[:, 0]] * second[:, powers[:, 1]]


def scores_on_grid(model: Model, terms: Sequence[Term], x1: Floats, x2: Floats) -> Floats:
    """z at every pair of values, with a row for each x2. No point has to be expanded."""
    powers = np.array(terms)
    size = powers.max() + 1
    weights = np.zeros((size, size))
    weights[powers[:, 1], powers[:, 0]], weights[0, 0] = model.w, model.b
    return np.vander(x2, size, increasing=True) @ weights @ np.vander(x1, size, increasing=True).T
