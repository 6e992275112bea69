"""The solver's answers, against other libraries and against the conditions for an optimum."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver import solve
from logreg_core.solver._problem import Problem

PENALTIES = [NO_PENALTY, Penalty("l2", 0.3), Penalty("l1", 0.1)]
each_penalty = pytest.mark.parametrize("penalty", PENALTIES, ids=lambda penalty: str(penalty.kind))


@each_penalty
@pytest.mark.parametrize("k", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_matches_scikit_learn(problem, scikit_learn, seed, k, penalty):
    X, y = problem(seed, n=200 + 100 * seed, d=1 + 2 * seed, k=k)
    if penalty.kind != "l1":  # saga, the reference for L1, needs tame columns
        X = (X + 3) * np.geomspace(0.1, 100, X.shape[1])
    ours, theirs = solve(X, y, penalty), scikit_learn(penalty).fit(X, y)
    assert ours.status == "converged"
    assert_allclose(np.atleast_2d(ours.w.T), theirs.coef_, atol=1e-6, rtol=0)
    assert_array_equal(np.atleast_2d(ours.w.T) == 0, theirs.coef_ == 0)
    if ours.w.any():  # saga stops as soon as the weights do, whatever the bias
        assert_allclose(ours.b, theirs.intercept_, atol=1e-6, rtol=0)


@pytest.mark.parametrize("k", [2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_matches_statsmodels(problem, seed, k):
    X, y = problem(seed, n=500 * 3**seed, k=k)
    ours = solve(X, y)
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12).params
    rows = np.vstack([ours.b, ours.w.reshape(4, -1)])
    assert_allclose(rows if k == 2 else rows[:, 1:] - rows[:, :1], theirs, atol=1e-6, rtol=0)


@each_penalty
@pytest.mark.parametrize("twist", ["plain", "sorted", "correlated", "rare", "heavy tails"])
@pytest.mark.parametrize("shape", [(9000, 3, 2), (30_000, 16, 2), (9000, 14, 3), (2000, 120, 2)])
def test_shortcuts_for_large_data_reach_the_optimum(problem, slope_left, shape, twist, penalty):
    X, y = problem(0, *shape)
    if twist == "sorted":
        order = np.lexsort((X[:, 0], y))
        X, y = X[order], y[order]
    if twist == "correlated":
        X = X[:, :1] + 0.05 * X
    if twist == "rare":
        X[:, -1] = np.arange(len(y)) % (len(y) // 25) == 7
    if twist == "heavy tails":
        X = np.exp(2 * X)
    solution = solve(X, y, penalty)
    assert solution.status == "converged"
    assert slope_left(X, y, penalty, solution) < 1e-7


@pytest.mark.parametrize("penalty", PENALTIES[1:])
@pytest.mark.parametrize("shape", [(40, 150, 2), (60, 80, 4), (300, 300, 5), (600, 160, 20)])
def test_more_weights_than_rows(problem, slope_left, shape, penalty):
    X, y = problem(0, *shape)
    solution = solve(X, y, penalty)
    assert solution.status == "converged"
    assert slope_left(X, y, penalty, solution) < 1e-7


@pytest.mark.parametrize("k", [2, 3, 4])
@pytest.mark.parametrize("kind", ["l2", "l1"])
def test_every_strength_converges_on_separable_data(problem, slope_left, kind, k):
    X, _ = problem(0, n=60)
    y = X[:, :k].argmax(axis=1)
    for C in np.geomspace(1e-6, 1e8, 15):
        solution = solve(X, y, Penalty(kind, C))
        assert solution.status == "converged"
        assert slope_left(X, y, Penalty(kind, C), solution) < 1e-8


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1e200, 0), (1, 1e9)])
def test_a_columns_units_and_origin_change_only_its_own_weight(problem, scale, shift, k):
    X, y = problem(0, k=k)
    X = (X * 64).round() / 64  # so that the shift is exact
    moved = solve(X * [scale, 1, 1, 1] + [shift, 0, 0, 0], y)
    assert moved.status == "converged"
    assert_allclose(moved.w.T * [scale, 1, 1, 1], solve(X, y).w.T, atol=1e-8)


def test_income_beside_a_yes_or_no_column(problem, scikit_learn):
    X, y = problem(2, n=2000, d=2)
    X = np.column_stack([4e4 + 1e4 * X[:, 0], X[:, 1] > 0])
    assert_allclose(solve(X, y).w, scikit_learn(NO_PENALTY).fit(X, y).coef_[0], rtol=1e-6)


@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize("outlier", [1e6, 999_999_999, 1e12])
def test_a_wild_value_on_its_own_classs_side_changes_nothing(problem, outlier, row):
    X, y = problem(0, n=1000)
    without = solve(np.delete(X, row, axis=0), np.delete(y, row))
    X[row, 0], y[row] = outlier, without.w[0] > 0
    assert solve(X, y).status == "converged"
    assert_allclose(solve(X, y).w, without.w, atol=1e-6)


@each_penalty
@pytest.mark.parametrize("k", [2, 3])
def test_a_constant_column_gets_no_weight(problem, k, penalty):
    X, y = problem(0, k=k)
    padded, plain = solve(np.insert(X, 0, 0.1, axis=1), y, penalty), solve(X, y, penalty)
    assert padded.status == "converged"
    assert_allclose(padded.w, np.insert(plain.w, 0, 0, axis=0), atol=1e-7)
    assert_allclose(padded.b, plain.b, atol=1e-7)


@each_penalty
@pytest.mark.parametrize("k", [2, 3])
def test_a_repeated_column_shares_its_weight(problem, slope_left, k, penalty):
    X, y = problem(0, k=k)
    X = np.column_stack([X, X[:, 0]])
    solution = solve(X, y, penalty)
    assert solution.status == "converged"
    assert slope_left(X, y, penalty, solution) < 1e-8
    if penalty.kind != "l1":  # under L1 every split costs the same
        assert_allclose(solution.w[0], solution.w[-1], atol=1e-9)


@pytest.mark.parametrize("shape", [(500, 2), (4000, 120)])
def test_nearly_equal_columns_are_told_apart(problem, shape):
    X, y = problem(0, *shape)
    plain = solve(X, y)
    X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
    assert solve(X, y).w[1] == pytest.approx(1e5 * plain.w[1], rel=1e-5)


def test_columns_too_alike_to_tell_apart_are_not_called_converged(problem):
    X, y = problem(0, d=2)
    X[:, 1] = X[:, 0] + 1e-9 * X[:, 1]
    assert solve(X, y).status == "not converged"


def test_a_strong_l1_leaves_only_the_base_rate(problem):
    X, y = problem(0)
    solution = solve(X, y, Penalty("l1", 1e-4))
    assert solution.w.tolist() == [0, 0, 0, 0]
    assert solution.b == pytest.approx(np.log(y.mean() / (1 - y.mean())))


@pytest.mark.parametrize(("y", "missing"), [([0, 0, 0], 1), ([1, 1, 1], 0), ([0, 3, 1], 2)])
def test_a_missing_class_is_named(y, missing):
    with pytest.raises(ValueError, match=f"class {missing} is missing"):
        solve(np.eye(3), np.array(y))


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_value_that_is_not_finite_is_named(value):
    with pytest.raises(ValueError, match=f"(?i)found {value}"):
        solve(np.array([[1], [value]]), np.array([0, 1]))


@pytest.mark.parametrize("d", [2, 20])
def test_the_data_is_left_untouched(problem, d):
    X, y = problem(0, d=d)
    X.flags.writeable = y.flags.writeable = False
    assert solve(X, y).status == "converged"


@pytest.mark.parametrize(("k", "d"), [(2, 3), (2, 17), (3, 2), (3, 14)])
def test_derivatives_match_finite_differences(problem, k, d):
    X, y = problem(0, n=50, d=d, k=k)
    rng = np.random.default_rng(0)
    objective = Problem(X, y, rng.exponential(size=50), l2=0.5)
    theta = rng.normal(size=objective.size) / 3
    gradient, hessian = objective.derivatives(theta, curved=True)

    def differences(f):
        return [(f(theta + h) - f(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))]

    assert_allclose(gradient, differences(objective.value), atol=1e-7)
    assert_allclose(hessian, differences(lambda at: objective.derivatives(at, False)[0]), atol=1e-7)


@each_penalty
@pytest.mark.parametrize("shape", [(80, 3, 2), (9000, 3, 2), (9000, 4, 3), (1500, 100, 2)])
def test_a_count_is_so_many_copies_of_the_row(problem, shape, penalty):
    X, y = problem(0, *shape)
    counts = np.random.default_rng(0).zipf(2.5, size=len(y)) - (np.arange(len(y)) % 5 == 0)
    counted, copied = (
        solve(X, y, penalty, counts),
        solve(X.repeat(counts, 0), y.repeat(counts), penalty),
    )
    assert counted.status == "converged"
    assert_allclose(counted.model.flat, copied.model.flat, atol=1e-6)


def test_a_class_whose_rows_count_for_nothing_is_named():
    with pytest.raises(ValueError, match="class 2 is missing, or has a weight of zero"):
        solve(np.eye(3), [0, 1, 2], sample_weight=[1, 1, 0])
