"""From data to the best weights, or to the reason that there are none."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Bias, Floats, Indices
from logreg_core.checks import as_class_numbers, count_classes
from logreg_core.classifier import Model
from logreg_core.inputs import as_features, as_sample_weight
from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver.design import Design, design
from logreg_core.solver.newton import MOST_WEIGHTS, minimize
from logreg_core.solver.objective import Binary, Objective, Softmax
from logreg_core.solver.pairs import Pairs
from logreg_core.solver.separation import find_separation, responsible_columns
from logreg_core.solver.start import start

Status = Literal["converged", "separated", "not converged"]


class Solution(NamedTuple):
    w: Floats  # (d,) for two classes, (d, k) for more
    b: Bias
    status: Status
    separating: tuple[int, ...] = ()  # when separated, the columns responsible
    complete: bool = False  # when separated, whether every example is on its own class's side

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

    >>> X, y = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([0, 0, 1, 1])
    >>> solve(X, y).status
    'separated'
    >>> solve(X, y, Penalty("l2")).w.round(3)
    array([0.958])
    """
    X = as_features(X, allow_empty=True)
    y = as_class_numbers(y, len(X))
    return solve_checked(X, y, penalty, as_sample_weight(sample_weight, len(y)))


def solve_checked(
    X: Floats, y: Indices, penalty: Penalty, counts: Floats | None = None
) -> Solution:
    """`solve`, for a caller that has already checked the shapes and the numbers."""
    classes = count_classes(y)
    if counts is not None:
        X, y, counts = X[counts > 0], y[counts > 0], counts[counts > 0]
        count_classes(np.append(y, classes))
        penalty, counts = Penalty(penalty.kind, penalty.C * counts.mean()), counts / counts.mean()

    with np.errstate(all="ignore"):  # a trial step may overflow; it is then turned down
        data = design(X)
        objective = _objective(data, y, classes, penalty, counts)
        if objective.ridge is None and objective.lasso is None:
            return _solve_unpenalized(data, objective, classes)
        theta, outcome = minimize(objective, *start(objective))
        w, b = data.in_data_units(theta.reshape(objective.shape))
        return Solution(w, b, "converged" if outcome == "converged" else "not converged")


def _objective(
    data: Design, y: Indices, classes: int, penalty: Penalty, counts: Floats | None
) -> Objective:
    if penalty.kind not in ("l2", "l1", None):
        raise ValueError(f"penalty must be 'l2', 'l1' or None, not {penalty.kind!r}")
    if penalty.kind and not penalty.C > 0:
        raise ValueError(f"C must be above 0, not {penalty.C!r}")
    kind, scores = (Binary, 1) if classes == 2 else (Softmax, classes)
    if penalty.kind is None or np.inf == penalty.C:
        return kind(data.A, y, scores, None, None, counts)
    # The penalty is on weights in the data's own units, w = theta / spread, and not on the bias.
    charges = np.zeros((scores, len(data.A)))
    units = data.spread**2 if penalty.kind == "l2" else data.spread
    charges[:, 1:] = np.minimum(1 / (penalty.C * units), 1e300)
    if penalty.kind == "l2":
        return kind(data.A, y, scores, charges.ravel(), None, counts)
    return kind(data.A, y, scores, None, charges.ravel(), counts)


def _solve_unpenalized(data: Design, objective: Objective, classes: int) -> Solution:
    pairs = Pairs(data.A, objective.y, classes)
    theta, guess = start(objective)
    for watch in (True, False):  # if the weights only seemed to run off, go on to the end
        theta, outcome = minimize(objective, theta, guess, watch=watch)
        rows = theta.reshape(objective.shape)
        fitted = theta if classes == 2 else (rows[1:] - rows[0]).ravel()
        separation = find_separation(pairs, fitted, settled=outcome != "not converged")
        if separation is not None or outcome != "running off" or pairs.size > MOST_WEIGHTS:
            break
        guess = None
    if separation is None:
        status: Status = "converged" if outcome == "converged" else "not converged"
        return Solution(*data.in_data_units(rows), status)

    direction, ahead = separation
    # Newton's method may have stopped short of putting every separated example on its own side.
    if direction is not fitted:
        short = (1 - pairs.leads(fitted)[ahead]) / pairs.leads(direction)[ahead]
        rows[1 - classes :] += max(short.max(), 0) * direction.reshape(classes - 1, -1)
    if classes > 2:
        rows -= rows.mean(axis=0)
    columns = responsible_columns(pairs, separation)
    return Solution(*data.in_data_units(rows), "separated", columns, bool(ahead.all()))
