import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from logreg_core import gradient, logit, score, sigmoid
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS, SQUARED_ERROR
from logreg_core.penalty import Penalty
from logreg_core.softmax import softmax


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("loss", "k"), [(LOG_LOSS, 2), (SQUARED_ERROR, 2), (CROSS_ENTROPY, 4)])
def test_gradient_matches_finite_differences(problem, loss, k, seed):
    X, y = problem(seed, n=40, d=3, k=k)
    weights = np.random.default_rng(seed).normal(size=(4, k) if k > 2 else 4)  # the last is b

    def mean_loss(at):
        return loss.values(score(X, at[:-1], at[-1]), y).mean()

    nudges = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    expected = [(mean_loss(weights + h) - mean_loss(weights - h)) / 2e-6 for h in nudges]
    dw, db = gradient(X, y, weights[:-1], weights[-1], loss)
    assert_allclose(np.append(dw, db), expected, atol=1e-8)


def test_losses_match_scikit_learn(problem):
    X, y = problem(0)
    assert LOG_LOSS.values(X[:, 0], y).mean() == pytest.approx(
        metrics.log_loss(y, sigmoid(X[:, 0]))
    )
    X, y = problem(0, d=4, k=4)
    assert CROSS_ENTROPY.values(X, y).mean() == pytest.approx(metrics.log_loss(y, softmax(X)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("z", [50.0, 1000.0])
def test_a_confident_mistake_costs_its_score(z):
    assert LOG_LOSS.values(np.array([z, -z]), np.array([0, 1])).tolist() == [z, z]
    assert LOG_LOSS.slopes(np.array([z, -z]), np.array([0, 1])).tolist() == [1, -1]
    assert CROSS_ENTROPY.values(np.array([[0, z]]), np.array([0])).tolist() == [z]
    assert CROSS_ENTROPY.slopes(np.array([[0, z]]), np.array([0])).tolist() == [[-1, 1]]


def test_the_log_loss_lessons_figures():
    z, y = logit([0.99, 0.01]), np.array([1, 1])
    assert_allclose(LOG_LOSS.values(z, y), [0.01, 4.6], rtol=0.01)
    assert LOG_LOSS.slopes(z, y)[1].round(2) == -0.99
    assert SQUARED_ERROR.slopes(z, y)[1].round(2) == -0.02
    assert SQUARED_ERROR.values(np.array([-1000.0]), y[:1]) == 1


@pytest.mark.parametrize(("kind", "charge"), [(None, 0), ("l2", 2.5), ("l1", 1.4)])
def test_penalty_charges(kind, charge):
    assert Penalty(kind, C=0.5).charge(np.array([3.0, -4.0]), n=10) == pytest.approx(charge)
