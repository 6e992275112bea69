"""The exact solver: the weights that gradient descent is heading for, found in a few steps.

`_problem` says what is made small, `_newton` makes it small, with `_curvature` to propose steps,
and `_separation` finds out when no best weights exist. docs/maths.md explains the method.
"""

from logreg_core.solver._newton import MOST_WEIGHTS
from logreg_core.solver._solution import Solution, Status, solve, solve_each

__all__ = ["MOST_WEIGHTS", "Solution", "Status", "solve", "solve_each"]
