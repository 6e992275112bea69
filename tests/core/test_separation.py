import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_iris

from logreg_core.datasets import logins
from logreg_core.penalty import Penalty
from logreg_core.solver import solve

pytestmark = pytest.mark.filterwarnings("error")


def verdict(X, y):
    solution = solve(np.array(X, dtype=float), np.array(y))
    assert np.isfinite(np.append(solution.w, solution.b)).all()
    return solution.status, solution.complete, solution.separating


def predicted(X, solution):
    z = X @ solution.w + solution.b
    return z > 0 if z.ndim == 1 else z.argmax(axis=1)


def test_four_points_in_a_row_are_separated_and_keep_their_line():
    X, y = np.array([[1.0], [2], [3], [4]]), np.array([0, 0, 1, 1])
    assert verdict(X, y) == ("separated", True, (0,))
    assert -solve(X, y).b / solve(X, y).w[0] == pytest.approx(2.5)
    assert solve(X, y, Penalty("l2")).status == "converged"
    assert solve(X, y, Penalty("l2", np.inf)).status == "separated"


@pytest.mark.parametrize("gap", [1e-2, 1e-5, 1e-8, 1e-10])
def test_the_narrowest_gap_or_overlap_decides(gap):
    y = [0, 0, 0, 1, 1, 1]
    assert verdict([[1], [2], [3], [3 + gap], [4], [5]], y) == ("separated", True, (0,))
    assert verdict([[1], [2], [3], [3], [4], [5]], y) == ("separated", False, (0,))
    assert verdict([[1], [2], [3], [3 - gap], [4], [5]], y) == ("converged", False, ())


def test_a_tie_on_a_slanted_line_survives_rounding():
    on_the_line = [[0.1, 0.9], [0.3, 0.7], [0.8, 0.2]]
    X = [*on_the_line, [0.2, 0.2], [0.6, 0.1], [0.9, 0.6], [0.4, 0.9]]
    assert verdict(X, [0, 1, 0, 0, 0, 1, 1]) == ("separated", False, (0, 1))


def test_useless_columns_are_not_blamed():
    data = logins("separable")
    noise = np.random.default_rng(0).normal(size=(200, 3))
    X = np.column_stack([noise, np.ones(200), data.X])
    assert verdict(X, data.y) == ("separated", True, (4, 5))


@pytest.mark.parametrize("shape", [(80, 3, 2), (20_000, 3, 2), (3000, 120, 2), (9000, 3, 4)])
def test_a_category_seen_in_one_class_only_is_named(problem, shape):
    X, y = problem(0, *shape)
    X[:, 1] = 0
    X[np.flatnonzero(y == 1)[:3], 1] = 1
    assert verdict(X, y) == ("separated", False, (1,))
    assert (predicted(X, solve(X, y)) == y)[X[:, 1] == 1].all()
    for label in np.unique(y):
        X[np.flatnonzero(y == label)[-1], 1] = 1
    assert verdict(X, y) == ("converged", False, ())


def test_the_other_weights_are_those_of_the_rows_that_are_not_separated(problem):
    X, y = problem(0)
    flag = (y == 1) & (np.arange(len(y)) < 20)
    w = solve(np.column_stack([X, flag]), y).w
    assert w[:-1] == pytest.approx(solve(X[~flag], y[~flag]).w, abs=1e-6)


def test_two_such_categories_are_both_named(problem):
    X, y = problem(0)
    early = np.arange(len(y)) < 10
    X = np.column_stack([X, early & (y == 0), early & (y == 1)])
    assert verdict(X, y) == ("separated", False, (4, 5))


@pytest.mark.parametrize(("y", "status"), [([0, 1], "converged"), ([1, 1], "separated")])
def test_a_category_whose_rows_are_already_certain(problem, y, status):
    X, rest = problem(0, d=1)
    far = 25 / solve(X, rest).w[0] * (2 * np.array(y) - 1)
    X = np.column_stack([np.append(X, far), [0] * len(rest) + [1, 1]])
    assert verdict(X, [*rest, *y])[0] == status


def test_iris_is_separated_by_one_petal_measurement():
    X, y = load_iris(return_X_y=True)
    assert verdict(X, y) in [("separated", False, (2,)), ("separated", False, (3,))]
    assert verdict(X[50:], y[50:] - 1) == ("converged", False, ())


def test_three_wedges_are_separated_though_no_line_cuts_one_off():
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = (X @ np.array([[1, -0.5, -0.5], [0, 0.87, -0.87]])).argmax(axis=1)
    assert verdict(X, y) == ("separated", True, (0, 1))
    assert verdict(X, y == 0)[0] == "converged"


def separable_pairs(X, y):
    """By linear programming: how many (example, rival) pairs can gain while none loses."""
    A, classes = np.column_stack([np.ones(len(y)), X]), np.eye(y.max() + 1)
    leads = [
        np.kron(classes[own] - rival, row)
        for row, own in zip(A, y, strict=True)
        for rival in np.delete(classes, own, axis=0)
    ]
    count, size = np.shape(leads)
    best = linprog(
        [0] * size + [-1] * count,
        A_ub=np.hstack([np.negative(leads), np.eye(count)]),
        b_ub=np.zeros(count),
        bounds=[(None, None)] * size + [(0, 1)] * count,
    )
    return round(-best.fun)


@pytest.mark.parametrize("seed", range(120))
def test_verdict_and_columns_agree_with_linear_programming(seed):
    rng = np.random.default_rng(seed)
    n, d, k = rng.integers([6, 1, 2], [40, 6, 5])
    X = rng.normal(size=(n, d)).round(seed % 2)
    if seed % 3 == 0:
        X[:, -1] = rng.random(n) < 0.15
    y = (2 * X @ rng.normal(size=(d, k)) + rng.gumbel(size=(n, k))).argmax(axis=1)
    y[:k] = range(k)

    solution, pairs = solve(X, y), separable_pairs(X, y)
    assert solution.status == ("separated" if pairs else "converged")
    assert solution.complete == (pairs == n * (k - 1))
    if solution.complete:
        assert (predicted(X, solution) == y).all()
    named = X[:, list(solution.separating)]
    assert separable_pairs(named, y) == pairs
    for spared in range(named.shape[1]):
        assert separable_pairs(np.delete(named, spared, axis=1), y) < pairs


@pytest.mark.parametrize("seed", range(60))
def test_counts_however_uneven_change_no_verdict(seed):
    rng = np.random.default_rng(seed)
    n, d, k = rng.integers([6, 1, 2], [40, 12, 4])
    X = rng.normal(size=(n, d)).round(seed % 2)
    X[:, -1] = rng.random(n) < 0.2
    y = (X @ rng.normal(size=(d, k)) + rng.gumbel(size=(n, k))).argmax(axis=1)
    y[:k] = range(k)
    solution = solve(X, y, sample_weight=10 ** rng.integers(1 + seed % 10, size=n))
    pairs = separable_pairs(X, y)
    assert solution.status == ("separated" if pairs else "converged")
    assert solution.complete == (pairs == n * (k - 1))
