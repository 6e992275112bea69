"""Seeded problems and outside answers, shared by the core's tests."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from sklearn import linear_model

from logreg_core.arrays import Floats, Indices
from logreg_core.penalty import Penalty
from logreg_core.softmax import softmax
from logreg_core.solver import Solution


@pytest.fixture
def problem() -> Callable[..., tuple[Floats, Indices]]:
    """Draws overlapping classes from a softmax model."""

    def draw(seed: int, n: int = 300, d: int = 4, k: int = 2) -> tuple[Floats, Indices]:
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(n, d))
        z = X @ rng.normal(size=(d, k)) / np.sqrt(d) + rng.normal(size=k) / 2
        return X, (z + rng.gumbel(size=(n, k))).argmax(axis=1)

    return draw


@pytest.fixture
def scikit_learn() -> Callable[..., Any]:
    """Builds scikit-learn's model with a tight tolerance, in the spelling of its release."""

    def build(penalty: Penalty, **settings: Any) -> Any:
        C = penalty.C if penalty.kind else np.inf
        has_alpha = "alpha" in inspect.signature(linear_model.LogisticRegression).parameters
        model = linear_model.LogisticRegression(
            **({"alpha": 1 / C} if has_alpha else {"C": C}),
            l1_ratio=float(penalty.kind == "l1"),
            solver="saga" if penalty.kind == "l1" else "newton-cholesky",
            tol=1e-12,
            max_iter=10_000,
            random_state=0,
        )
        return model.set_params(**settings)

    return build


@pytest.fixture
def slope_left() -> Callable[[Floats, Indices, Penalty, Solution], float]:
    """The steepest way down from a solution, on standardized columns. At the optimum it is 0."""

    def measure(X: Floats, y: Indices, penalty: Penalty, solution: Solution) -> float:
        z, w = X @ solution.w + solution.b, solution.w.reshape(X.shape[1], -1)
        scores = np.column_stack([0 * z, z]) if z.ndim == 1 else z
        errors = (softmax(scores) - np.eye(scores.shape[1])[y])[:, -w.shape[1] :]
        dw, pull = (X - X.mean(axis=0)).T @ errors, 1 / penalty.C
        if penalty.kind == "l2":
            dw += pull * w
        if penalty.kind == "l1":
            dw += np.where(w == 0, -dw.clip(-pull, pull), pull * np.sign(w))
        dw /= np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)[:, np.newaxis]
        return float(max(np.abs(dw).max(), np.abs(errors.sum(axis=0)).max())) / len(y)

    return measure
