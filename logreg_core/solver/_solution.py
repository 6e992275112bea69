"""From data to the best weights, or to the reason that there are none."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core._checks import as_class_numbers
from logreg_core.arrays import Bias, Floats, Indices
from logreg_core.classifier import Model
from logreg_core.inputs import as_features, as_sample_weight
from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver._newton import MOST_STEPS, MOST_WEIGHTS, TOLERANCE, minimize
from logreg_core.solver._problem import Problem
from logreg_core.solver._separation import find_separation

Status = Literal["converged", "separated", "not converged"]


class Solution(NamedTuple):
    w: Floats  # (d,) for two classes, (d, k) for more
    b: Bias
    status: Status
    separating: tuple[int, ...] = ()  # when separated, the columns responsible
    complete: bool = False  # when separated, whether every example is on its own class's side
    steps: int = 0
    hessian: Floats | None = None  # in the solver's coordinates, for standard errors

    @property
    def model(self) -> Model:
        return Model(self.w, self.b)


def solve(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty = NO_PENALTY,
    sample_weight: ArrayLike | None = None,
) -> Solution:
    """The weights with the lowest mean log loss plus penalty, for classes y = 0, 1, ...

    If the classes are separated, no weights are best; those returned are finite and separate them.

    >>> X, y = [[1], [2], [3], [4]], [0, 0, 1, 1]
    >>> solve(X, y).status
    'separated'
    >>> solve(X, y, Penalty("l2")).w.round(3)
    array([0.958])
    """
    if penalty.kind not in ("l2", "l1", None):
        raise ValueError(f"penalty must be 'l2', 'l1' or None, not {penalty.kind!r}")
    if penalty.kind and not penalty.C > 0:
        raise ValueError(f"C must be above 0, not {penalty.C!r}")
    X = as_features(X, allow_empty=True)
    y, counts = as_class_numbers(y, len(X)), as_sample_weight(sample_weight, len(X))
    return solve_problem(Problem(X, y, counts, *_strengths(penalty)))


def solve_each(X: Floats, y: Indices, penalties: Iterable[Penalty]) -> list[Model]:
    """A fit for each penalty, close enough to plot. Each starts from the last, which is quick."""
    fits: list[Model] = []
    for penalty in penalties:
        problem = Problem(X, y, None, *_strengths(penalty))
        fits.append(solve_problem(problem, fits[-1] if fits else None, tolerance=1e-3).model)
    return fits


def _strengths(penalty: Penalty) -> tuple[float, float]:
    l2, l1 = (1 / penalty.C if penalty.kind == kind else 0 for kind in ("l2", "l1"))
    return l2, l1


@np.errstate(all="ignore")  # a trial step may overflow; it is then turned down
def solve_problem(
    problem: Problem,
    start: Model | None = None,
    tolerance: float = TOLERANCE,
    most_steps: int = MOST_STEPS,
    confirm: bool = False,
) -> Solution:
    theta, steps = None if start is None else problem.to_theta(start), 0
    for watch in (not problem.penalized, False):  # if weights only seemed to run off, go on
        stop = minimize(problem, theta, tolerance, most_steps - steps, watch, confirm)
        theta, steps = stop.theta, steps + stop.steps
        cut_short = stop.reason == "not converged" and steps == most_steps != MOST_STEPS
        if problem.penalized or cut_short:
            break
        settled = stop.reason != "not converged" and tolerance <= 1e-3
        if settled and stop.firm:
            break  # the loss curves up in every direction, so none separates the classes
        if found := find_separation(problem, theta, settled):
            model = problem.to_model(found.theta)
            return Solution(*model, "separated", found.columns, found.complete, steps)
        if stop.reason != "running off" or problem.size > MOST_WEIGHTS:
            break
    status: Status = "converged" if stop.reason == "converged" else "not converged"
    return Solution(*problem.to_model(stop.theta), status, steps=steps, hessian=stop.hessian)
