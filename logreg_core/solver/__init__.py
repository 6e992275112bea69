"""The exact solver: the weights that gradient descent is heading for, found in a few steps.

`problem` says what is made small, `newton` makes it small, with `curvature` to propose each step,
and `separation` finds out when no best weights exist. docs/maths.md explains the method.
"""

from logreg_core.solver.solution import Solution, Status, solve

__all__ = ["Solution", "Status", "solve"]
