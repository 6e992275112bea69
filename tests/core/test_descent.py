import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logreg_core import accuracy, gradient, predict, step, train
from logreg_core.classifier import Model
from logreg_core.datasets import logins, malware, noisy_logins
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS, SQUARED_ERROR
from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver import solve
from logreg_core.standardized import scaled_step, standardizing


def distance(scaling, dw, db):
    """The size of a change in the weights, measured where the steps are taken."""
    along_weights = np.abs(dw.T * scaling.spread).max()
    along_bias = np.abs(db + scaling.center @ dw).max()
    return float(max(along_weights, along_bias))


def descend(X, y, penalty=NO_PENALTY, rate=2.0, steps=20_000):
    k, scaling = y.max() + 1, standardizing(X)
    loss, shape = (LOG_LOSS, ()) if k == 2 else (CROSS_ENTROPY, (k,))
    w, b = np.zeros((X.shape[1], *shape)), np.zeros(shape)
    for _ in range(steps):
        old_w, old_b = w, b
        w, b = scaled_step(Model(w, b), gradient(X, y, w, b, loss), rate, scaling, penalty, len(y))
        if distance(scaling, w - old_w, b - old_b) < 1e-11:
            break
    return w, b


@pytest.mark.parametrize("penalty", [NO_PENALTY, Penalty("l2", 0.1), Penalty("l1", 0.1)])
@pytest.mark.parametrize("k", [2, 3])
def test_descent_arrives_at_the_exact_answer(problem, k, penalty):
    X, y = problem(1, k=k)
    X = X * [1, 10, 0.2, 3] + [0, 50, -1, 5]
    w, b = descend(X, y, penalty)
    best = solve(X, y, penalty)
    assert_allclose(w, best.w, atol=1e-7)
    assert_allclose(b - (b.mean() if k > 2 else 0), best.b, atol=1e-6)
    assert_array_equal(w == 0, best.w == 0)


def test_l1_zeroes_useless_features_and_l2_does_not():
    data = noisy_logins()
    w, _ = descend(data.X, data.y, Penalty("l1", 0.03))
    assert (w != 0).tolist() == [True] * 2 + [False] * 8
    assert descend(data.X, data.y, Penalty("l2", 0.03))[0].all()


def test_without_scaling_a_step_is_the_textbook_one():
    data, w = logins(), np.array([0.3, -0.2])
    dw, db = gradient(data.X, data.y, w, 1.0)
    assert_allclose(np.append(*step(data.X, data.y, w, 1.0, 0.1)), [*w - dw / 10, 1 - db / 10])


@pytest.mark.parametrize("kind", ["l2", "l1", None])
@pytest.mark.parametrize("data", [logins(), malware()])
def test_a_huge_rate_with_a_strong_penalty_stays_finite(data, kind):
    w, b = descend(data.X, data.y, Penalty(kind, 1e-6), rate=1e4, steps=200)
    assert np.isfinite(np.append(w, b)).all()


def test_a_constant_column_keeps_a_weight_of_zero():
    data = logins()
    w, _ = descend(np.column_stack([data.X, np.full(200, 0.1)]), data.y)
    assert_allclose(w, [*solve(data.X, data.y).w, 0], atol=1e-7)


def test_weights_keep_growing_on_separable_data():
    data = logins("separable")
    sizes = [np.linalg.norm(descend(data.X, data.y, steps=steps)[0]) for steps in (10, 100, 1000)]
    assert sizes[2] > 1.5 * sizes[1] > 1.5**2 * sizes[0]


def test_log_loss_wins_the_race_from_a_confidently_wrong_start():
    data = logins()

    def steps_to_80_percent(loss):
        w, b, steps = np.array([-3.0, -3.0]), 29.0, 0
        while accuracy(data.y, predict(data.X, w, b)) < 0.8 and steps < 1000:
            w, b = scaled_step(
                Model(w, b), gradient(data.X, data.y, w, b, loss), 1.0, standardizing(data.X)
            )
            steps += 1
        return steps

    assert steps_to_80_percent(SQUARED_ERROR) > 10 * steps_to_80_percent(LOG_LOSS)


@pytest.mark.parametrize("k", [2, 3])
def test_the_plain_loop_arrives_at_scikit_learns_answer(problem, scikit_learn, k):
    X, y = problem(0, n=100, d=2, k=k)
    w, b = train(X.tolist(), y.tolist(), rate=2, steps=400)
    theirs = scikit_learn(NO_PENALTY).fit(X, y)
    assert_allclose(np.atleast_2d(w.T), theirs.coef_, atol=1e-7)
    assert_allclose(b, theirs.intercept_, atol=1e-7)


def test_with_no_scaling_and_no_penalty_the_labs_step_is_the_textbook_one():
    data, model = logins(), Model(np.array([0.3, -0.2]), 1.0)
    stepped = scaled_step(model, model.gradient(data.X, data.y), 0.1)
    assert_array_equal(stepped.flat, np.append(*step(data.X, data.y, *model, 0.1)))


@pytest.mark.parametrize("k", [2, 3])
def test_a_counted_row_steps_like_so_many_copies(problem, k):
    X, y = problem(0, n=40, k=k)
    counts, model = np.arange(40) % 4, Model.zeros(4, k)
    many_X, many_y, rest = X.repeat(counts, axis=0), y.repeat(counts), (Penalty("l2"), counts.sum())
    slope = gradient(X, y, *model, sample_weight=counts)
    ours = scaled_step(model, slope, 1, standardizing(X, counts), *rest)
    copies = scaled_step(model, gradient(many_X, many_y, *model), 1, standardizing(many_X), *rest)
    assert_allclose(ours.flat, copies.flat)
