"""The exact solver: the weights that gradient descent is heading for, found in a few steps.

Read `solution`, then `newton`. docs/maths.md explains the method.
"""

from logreg_core.solver.solution import Solution, Status, solve

__all__ = ["Solution", "Status", "solve"]
