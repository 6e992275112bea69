"""Proposing a step, from what is known of how the objective bends."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver._problem import Problem
from logreg_core.stopping import checkpoint

_Secant = tuple[Floats, Floats, float]  # a step, how it changed the gradient, and their product


class Curvature:
    """A Hessian, corrected by what the steps since have shown (L-BFGS).

    In place of the Hessian it takes one score's block of it, as a rough guess for every score.
    """

    def __init__(self, problem: Problem, hessian: Floats | None, rough: bool = False) -> None:
        assert hessian is not None
        self.lasso, self.rough = problem.lasso, rough
        if not (problem.binary or rough):
            # Softmax is flat along a shift shared by all classes. Bent there, no step goes there.
            hessian = hessian.copy()
            shared = np.einsum("iaja->aij", hessian.reshape(problem.shape * 2))
            if self.lasso is not None:  # L1 does care about such a shift, except in the bias
                shared = shared[:1]
            shared += shared.trace(axis1=1, axis2=2).reshape(-1, 1, 1) / problem.shape[0] ** 2
        self.hessian = hessian
        self.history: deque[_Secant] = deque(maxlen=30)
        self.learns = self.lasso is None or rough  # an exact L1 step takes the Hessian as it is
        if self.learns:
            self.inverse = inverse(hessian)

    def learn(self, step: Floats, change: Floats) -> None:
        if (bend := step.dot(change)) > 0:
            self.history.append((step, change, bend))

    def step(self, theta: Floats, gradient: Floats) -> Floats:
        if self.lasso is None:
            return self._downhill(gradient, self.history)
        if not self.rough:
            return _lasso_step(self.hessian, gradient, theta, self.lasso)
        # L1 has a corner at 0. Move only the weights that it does not hold there, and none across.
        held = -gradient.clip(-self.lasso, self.lasso)
        slope = gradient + np.where(theta == 0, held, self.lasso * np.sign(theta))
        free = (theta != 0) | (slope != 0)
        history = [
            (step * free, change * free, bend)
            for step, change, whole in self.history
            if (bend := (step * free) @ change) > whole / 10
        ]
        step = self._downhill(slope, history) * free
        side = np.sign(np.where(theta == 0, -slope, theta)) * (self.lasso > 0)
        for _ in range(60):
            cut = np.where(side * (theta + step) < 0, -theta, step)
            if cut @ slope <= 0:
                break
            step = step / 2
        return cut

    def bends_every_way(self) -> bool:
        """Whether no direction is nearly flat. A flat one is missing from the inverse."""
        bends, reaches = self.hessian.ravel(), self.inverse.ravel()
        rank, most = bends.dot(reaches), math.sqrt(bends.dot(bends))
        least = reaches.dot(reaches) ** -0.5  # a little less than the least bend
        return bool(rank > len(self.inverse) - 0.5 and least > 1e-9 * (1 + most))

    def overlooks(self, gradient: Floats, step: Floats) -> bool:
        """Whether Newton's step ignored a slope, along a direction too flat to measure."""
        ignored = gradient + self.hessian.dot(step)
        return bool(ignored.dot(ignored) > 1e-21 * (100 + self.hessian.trace()))

    def _downhill(self, gradient: Floats, history: Sequence[_Secant]) -> Floats:
        result, shares = -gradient, []
        for step, change, bend in reversed(history):
            shares.append(step.dot(result) / bend)
            result -= shares[-1] * change
        result = self._divide(result)
        if history and self.rough:
            _, change, bend = history[-1]
            result *= bend / change.dot(self._divide(change))
        for step, change, bend in history:
            result += (shares.pop() - change.dot(result) / bend) * step
        return result

    def _divide(self, gradient: Floats) -> Floats:
        return gradient.reshape(-1, len(self.inverse)).dot(self.inverse).ravel()


def plain_inverse(matrix: Floats) -> Floats | None:
    """The inverse of a Hessian, unless some column is nearly a mix of the others."""
    try:
        result: Any = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        return None
    return result if abs(result.diagonal()).dot(matrix.diagonal()) < 1e10 else None


def inverse(matrix: Floats) -> Floats:
    """The inverse of a Hessian, leaving out directions in which it is flat (repeated columns)."""
    if (result := plain_inverse(matrix)) is not None:
        return result
    diagonal = matrix.diagonal()
    unit = np.where(diagonal > 1e-200, diagonal, np.inf) ** -0.5
    values, vectors = np.linalg.eigh(matrix * unit * unit[:, np.newaxis])
    kept = values > 2e-15 * values[-1]
    root = vectors[:, kept] / np.sqrt(values[kept]) * unit[:, np.newaxis]
    return root @ root.T


def clearly_full_rank(gram: Floats) -> bool:
    """Given A A', whether no row of A comes close to being a mix of the others."""
    try:
        np.linalg.cholesky(gram - 1e-9 * (1 + gram.trace()) * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        return False
    return True


def _lasso_step(hessian: Floats, gradient: Floats, theta: Floats, lasso: Floats) -> Floats:
    """The step to the lowest point of Newton's parabola plus the L1 penalty.

    Once each weight's sign is fixed the penalty is linear, and one solve finds the lowest point.
    So guess the signs, solve, and correct the guess until it holds.
    """
    hessian = hessian + np.diag(1e-12 * hessian.diagonal() + 1e-100)  # in case columns repeat
    target, slope, sign = theta.copy(), gradient, np.sign(theta)
    settled = True  # whether target is the lowest point for the present signs
    for turn in range(20 + 10 * len(theta)):
        checkpoint()
        if settled:
            leaving_zero = (sign == 0) & (np.abs(slope) > lasso * (1 + 1e-10))
            if turn and not leaving_zero.any():
                break
            sign[leaving_zero] = -np.sign(slope[leaving_zero])
        free, pull = np.flatnonzero((sign != 0) | (lasso == 0)), lasso * sign
        move = np.linalg.solve(hessian.take(free, 0).take(free, 1), -(slope + pull)[free])
        crossing = pull[free] * (target[free] + move) < 0
        if settled := not crossing.any():
            target[free] += move
        else:  # go only as far as the first weight to reach 0, and hold it there
            shares = -target[free[crossing]] / move[crossing]
            target[free] += shares.min() * move
            held = free[crossing][shares == shares.min()]
            target[held] = sign[held] = 0
        slope = gradient + hessian @ (target - theta)
    return target - theta
