"""The straight-line fit of ordinary regression, for comparison."""

import numpy as np

from logreg_core.arrays import Floats, Labels


def least_squares(X: Floats, y: Labels) -> tuple[Floats, float]:
    """The w and b that bring X w + b closest to y. Nothing keeps the result within 0 to 1."""
    solution = np.linalg.lstsq(np.column_stack([X, np.ones(len(y))]), y.astype(np.float64))[0]
    return solution[:-1], float(solution[-1])
