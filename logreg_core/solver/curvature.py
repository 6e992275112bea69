"""Two pictures of how the objective bends. Each proposes a step, and learns from how it went."""

from collections import deque

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver.lasso import lasso_step, steepest_slope, stop_at_zero
from logreg_core.solver.objective import Objective

_COLLINEAR = 1e10  # a variance inflation beyond this calls for the careful inverse
_ROUNDING = 2e-15


def inverse(matrix: Floats) -> Floats:
    """The inverse of a Hessian, leaving out directions in which it is flat (repeated columns)."""
    diagonal = matrix.diagonal()
    try:
        result = np.asarray(np.linalg.inv(matrix), np.float64)
        if abs(result.diagonal()).dot(diagonal) < _COLLINEAR:
            return result
    except np.linalg.LinAlgError:
        pass
    unit = np.where(diagonal > 1e-200, diagonal, np.inf) ** -0.5
    values, vectors = np.linalg.eigh(matrix * unit * unit[:, np.newaxis])
    kept = values > _ROUNDING * values[-1]
    root = vectors[:, kept] / np.sqrt(values[kept]) * unit[:, np.newaxis]
    return root @ root.T


def clearly_full_rank(rows: Floats) -> bool:
    """Whether no column comes close to being a mix of the others."""
    gram = rows.T @ rows
    try:
        np.linalg.cholesky(gram - 1e-9 * (1 + gram.trace()) * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        return False
    return True


class Exact:
    """The Hessian, kept up to date between measurements by the BFGS rule."""

    def __init__(self, objective: Objective, hessian: Floats) -> None:
        self.lasso = objective.lasso
        if objective.shape[0] > 1:
            _pin_shared_shifts(objective, hessian)
        self.hessian = hessian
        if self.lasso is None:
            self.inverse = inverse(hessian)

    def step(self, theta: Floats, gradient: Floats) -> Floats:
        if self.lasso is None:
            return -self.inverse.dot(gradient)
        return lasso_step(self.hessian, gradient, theta, self.lasso)

    def learn(self, step: Floats, change: Floats) -> None:
        """Take in that `step` changed the gradient by `change`."""
        bend = step @ change
        if bend <= 0:
            return
        if self.lasso is None:
            guess = self.inverse @ change
            half = np.outer(step / bend, (1 + change @ guess / bend) / 2 * step - guess)
            self.inverse += half + half.T
        elif (expected := step @ (guess := self.hessian @ step)) > 0:
            self.hessian += np.outer(change, change / bend) - np.outer(guess, guess / expected)


def _pin_shared_shifts(objective: Objective, hessian: Floats) -> None:
    """Softmax is flat along a shift shared by all classes; bend it there, so no step goes there.

    The lasso does care about such a shift in the weights, so then only the bias is pinned.
    """
    shared = np.einsum("iaja->aij", hessian.reshape(objective.shape * 2))
    if objective.lasso is not None:
        shared = shared[:1]
    shared += shared.trace(axis1=1, axis2=2).reshape(-1, 1, 1) / objective.shape[0] ** 2


class Rough:
    """For many weights, where a Hessian is dear: a first guess plus the last steps (L-BFGS)."""

    def __init__(self, objective: Objective) -> None:
        self.shape, self.lasso = objective.shape, objective.lasso
        self.inverse = inverse(_first_guess(objective))
        self.history: deque[tuple[Floats, Floats, float]] = deque(maxlen=30)

    def _guess(self, gradient: Floats) -> Floats:
        return (gradient.reshape(self.shape) @ self.inverse).ravel()

    def _downhill(self, gradient: Floats, history: list[tuple[Floats, Floats, float]]) -> Floats:
        result, shares = -gradient, []
        for step, change, bend in reversed(history):
            shares.append(step @ result / bend)
            result -= shares[-1] * change
        result = self._guess(result)
        if history:
            _, change, bend = history[-1]
            result *= bend / (change @ self._guess(change))
        for step, change, bend in history:
            result += (shares.pop() - change @ result / bend) * step
        return result

    def step(self, theta: Floats, gradient: Floats) -> Floats:
        if self.lasso is None:
            return self._downhill(gradient, list(self.history))
        slope = steepest_slope(gradient, theta, self.lasso)
        free = (theta != 0) | (slope != 0)
        history = [
            (step * free, change * free, bend)
            for step, change, whole in self.history
            if (bend := (step * free) @ change) > whole / 10
        ]
        return stop_at_zero(self._downhill(slope, history) * free, slope, theta, self.lasso)

    def learn(self, step: Floats, change: Floats) -> None:
        if (bend := float(step @ change)) > 0:
            self.history.append((step, change, bend))


def _first_guess(objective: Objective) -> Floats:
    """One class's Hessian when all classes are equally likely."""
    A, (scores, width) = objective.A, objective.shape
    if scores > 1:
        guess = A @ A.T / scores
        if objective.lasso is not None:  # the lasso also moves weights where the loss is flat
            guess += np.diag(guess.diagonal())
    else:  # as if the features were unrelated, which saves multiplying each by every other
        sums, squares = np.zeros((2, width))
        for block, *_ in objective.blocks:
            sums += block @ np.ones(block.shape[1])
            squares += np.einsum("in,in->i", block, block)
        guess = np.outer(sums, sums / (4 * A.shape[1]))
        np.fill_diagonal(guess, squares / 4)
    return guess if objective.ridge is None else guess + np.diag(objective.ridge[:width])
