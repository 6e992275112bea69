import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from logreg_core import datasets, step
from logreg_core.classifier import Model
from logreg_core.contour import contour
from logreg_core.damped import damped_step, growing_rate
from logreg_core.polynomial import expand, scores_on_grid, terms_up_to

GRID = np.linspace(-1, 1, 81), np.linspace(-1, 1, 60)


def pieces(points):
    ends = np.flatnonzero(np.isnan(points[:, 0]))
    return [piece[:-1] for piece in np.split(points, ends + 1)[:-1]]


@pytest.mark.parametrize("degree", range(1, 9))
def test_terms_and_grid_scores_are_scikit_learns(degree):
    terms, theirs = terms_up_to(degree), PolynomialFeatures(degree, include_bias=False)
    points = np.column_stack([each.ravel() for each in np.meshgrid(*GRID)])
    X = theirs.fit_transform(points)
    assert np.allclose(expand(points, terms), X)
    model = Model(np.random.default_rng(degree).normal(size=len(terms)), 0.3)
    assert np.allclose(scores_on_grid(model, terms, *GRID).ravel(), X @ model.w + 0.3)


def test_a_circle_is_one_closed_curve_of_the_right_size():
    x, y = np.meshgrid(*GRID)
    (circle,) = pieces(contour(x**2 + y**2 - 0.49, *GRID))
    assert (circle[0] == circle[-1]).all()
    assert np.hypot(*circle.T) == pytest.approx(0.7, abs=5e-4)
    assert np.hypot(*np.diff(circle, axis=0).T).sum() == pytest.approx(1.4 * np.pi, rel=1e-3)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("gap", [0.1, -0.1])
def test_a_hyperbolas_branches_stay_apart_inside_one_cell(sign, gap):
    ends = np.array([-1.0, 1.0])
    branches = pieces(contour(sign * (np.outer(ends, ends) - gap), ends, ends))
    assert len(branches) == 2
    assert all((np.sign(branch) == np.sign(branch[0])).all() for branch in branches)


@pytest.mark.parametrize("level", [-1.0, 0.0, 1.0])
def test_a_flat_score_has_no_contour(level):
    assert contour(np.full((60, 81), level), *GRID).shape == (0, 2)


@pytest.mark.parametrize("seed", range(20))
def test_every_crossing_is_drawn_once_and_joined_to_a_neighbor(seed):
    z = np.random.default_rng(seed).normal(size=(7, 9))
    curves = pieces(contour(z, np.arange(9), np.arange(7)))
    crossings = sum(np.diff(z > 0, axis=axis).sum() for axis in (0, 1))
    closed = [(curve[0] == curve[-1]).all() for curve in curves]
    assert sum(map(len, curves)) - sum(closed) == crossings
    for curve, is_closed in zip(curves, closed, strict=True):
        assert np.abs(np.diff(curve, axis=0)).max() <= 1
        assert is_closed or all(x in (0, 8) or y in (0, 6) for x, y in curve[[0, -1]])


def test_a_damped_step_at_a_small_rate_is_the_textbook_step():
    data, start = datasets.ring(), Model(np.array([0.2, -0.1]), 0.3)
    w, b = step(data.X, data.y, *start, rate=1e-6)
    moved = damped_step(data.X, data.y, start, 1e12, 1e-6).flat - start.flat
    assert moved == pytest.approx(np.append(w, b) - start.flat, rel=1e-3)


@pytest.mark.parametrize("C", [0.01, 10, 1e6])
@pytest.mark.parametrize("start", [0, 50])
def test_damped_steps_arrive_at_scikit_learns_fit(C, start):
    data = datasets.noisy_arch(n=60)
    X, model = expand(data.X / 5 - 1, terms_up_to(8)), Model(np.full(44, float(start)), 0.0)
    for count in range(200):
        model = damped_step(X, data.y, model, C, growing_rate(count))
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-14).fit(X, data.y)
    assert model.w == pytest.approx(theirs.coef_[0], rel=1e-3, abs=1e-4)
