"""Odds: the scale on which a weight means the same thing for everyone."""

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Floats


def odds(z: ArrayLike) -> Floats:
    """p / (1 - p), which is e^z. Given a weight, it is what one more unit multiplies the odds by.

    >>> odds([0.7, -0.9, -0.1]).round(2)
    array([2.01, 0.41, 0.9 ])
    """
    with np.errstate(over="ignore"):
        return np.exp(np.asarray(z, dtype=np.float64))
