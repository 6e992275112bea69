"""Summaries, against statsmodels."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logreg_core import LogisticRegression
from logreg_core.datasets import Dataset, logins
from logreg_core.inference import summarize
from logreg_core.penalty import Penalty
from logreg_core.solver import solve

DATA = logins()


def both_summaries(X, y, counts=None):
    """The function's and the estimator's."""
    names = tuple(f"x{at}" for at in range(X.shape[1])), tuple(map(str, range(y.max() + 1)))
    model = solve(X, y, sample_weight=counts).model
    fitted = LogisticRegression(penalty=None).fit(X, y, counts)
    return summarize(Dataset(X, y, *names, counts), model), fitted.summary()


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def assert_matches(ours, theirs):
    low, high = np.moveaxis(theirs.conf_int(), -1, 0)
    arrays = {
        "weights": theirs.params.T,
        "standard_errors": theirs.bse.T,
        "z": theirs.tvalues.T,
        "p_values": theirs.pvalues.T,
        "low": low,
        "high": high,
    }
    for name, expected in arrays.items():
        assert_allclose(getattr(ours, name), np.atleast_2d(expected), 1e-6, 1e-300, err_msg=name)
    assert ours.log_likelihood == pytest.approx(theirs.llf, rel=1e-10)
    assert ours.aic == pytest.approx(theirs.aic, rel=1e-10)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "shape",
    [
        (60, 1, 2),
        (300, 4, 2),
        (6000, 3, 2),
        (12_000, 20, 2),
        (1500, 90, 2),
        (400, 3, 4),
        (9000, 5, 3),
    ],
)
def test_matches_statsmodels(problem, shape, seed):
    X, y = problem(seed, *shape)
    model = sm.Logit if shape[2] == 2 else sm.MNLogit
    theirs = model(y, with_ones(X)).fit(disp=False, tol=1e-12)
    for ours in both_summaries(X, y):
        assert_matches(ours, theirs)
        assert ours.null_log_likelihood == pytest.approx(theirs.llnull, rel=1e-7)
        assert (ours.cases, ours.reference) == (shape[0], "0")


@pytest.mark.parametrize("n", [50, 6000])
def test_counts_are_frequency_weights(problem, n):
    X, y = problem(0, n=n, d=3)
    counts = np.random.default_rng(0).geometric(0.2, size=n) - 1.0
    theirs = sm.GLM(y, with_ones(X), sm.families.Binomial(), freq_weights=counts)
    theirs = theirs.fit(theirs.fit().params)  # its errors are from the step before the last
    for ours in both_summaries(X, y, counts):
        assert_matches(ours, theirs)
        assert ours.null_log_likelihood == pytest.approx(theirs.llnull)
        assert ours.cases == counts.sum()


@pytest.mark.parametrize("counts", [(12, 5, 7, 30), (3e9, 1e9, 2, 5), (1e12, 3, 1e12, 1)])
def test_a_two_by_two_table_gives_the_textbook_odds_ratio(counts):
    X, y, counts = np.array([[0.0], [0], [1], [1]]), np.array([0, 1, 0, 1]), np.array(counts, float)
    for ours in both_summaries(X, y, counts):
        assert ours.weights[0, 0] == pytest.approx(np.log(counts) @ [1, -1, -1, 1], rel=1e-6)
        assert ours.standard_errors[0, 0] == pytest.approx(np.sqrt((1 / counts).sum()), rel=1e-6)


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_a_columns_units_and_origin_change_no_test(problem, scale, shift, k):
    X, y = problem(0, d=2, k=k)
    X = (X * 64).round() / 64  # so that the shift is exact
    theirs = sm.MNLogit(y, with_ones(X)).fit(disp=False, tol=1e-12)
    to_bias = np.array([-shift, 0, 1])
    covariance = theirs.cov_params()[:3, :3]
    for ours in both_summaries(X * [scale, 1] + [shift, 0], y):
        assert_allclose(ours.standard_errors[:, :2] * [scale, 1], theirs.bse.T[:, :2], rtol=1e-7)
        assert_allclose(ours.p_values[:, :2], theirs.pvalues.T[:, :2], rtol=1e-6)
        assert ours.standard_errors[0, 2] ** 2 == pytest.approx(to_bias @ covariance @ to_bias)


@pytest.mark.parametrize("k", [2, 3])
def test_with_no_bias(problem, k):
    X, y = problem(0, k=k)
    ours = LogisticRegression(penalty=None, fit_intercept=False).fit(X + 1, y).summary()
    assert_matches(ours, sm.MNLogit(y, X + 1).fit(disp=False, tol=1e-12))
    assert "(bias)" not in str(ours)


def test_prints_as_a_table_and_names_stay_text():
    frame = pd.DataFrame(DATA.X, columns=["failed", "<b>risk"])
    summary = LogisticRegression(penalty=None).fit(frame, np.where(DATA.y, "yes", "no")).summary()
    lines = [" ".join(line.split()) for line in str(summary).splitlines()]
    assert lines[:3] == [
        "yes against no",
        "weight std. error z p-value odds ratio 95% low 95% high",
        "failed 0.8133 0.1313 6.19 5.85e-10 2.255 1.744 2.917",
    ]
    assert "200 cases; log-likelihood -54.116 (-138.629 with no features); AIC 114.231" in lines
    assert "&lt;b&gt;risk" in summary._repr_html_()


@pytest.mark.filterwarnings("ignore::logreg_core.FitWarning")
@pytest.mark.parametrize(
    ("settings", "extra", "reason"),
    [
        ({"penalty": "l2"}, None, "a penalty"),
        ({"class_weight": "balanced"}, None, "class weights"),
        ({"max_iter": 2}, None, "not converged"),
        ({"tol": 0.5}, None, "tol is too loose"),
        ({}, DATA.y, "separated"),
        ({}, np.full(200, 0.1), "'x2' never varies"),
        ({}, 3 * DATA.X[:, 1] + 7, "'x1' and 'x2' are constant or repeat"),
    ],
)
def test_the_estimator_says_why_it_has_no_summary(settings, extra, reason):
    X = DATA.X if extra is None else np.column_stack([DATA.X, extra])
    fitted = LogisticRegression(**{"penalty": None} | settings).fit(X, DATA.y)
    with pytest.raises(ValueError, match=f"no standard errors, because .*{reason}"):
        fitted.summary()


@pytest.mark.parametrize(
    ("data", "penalty", "reason"),
    [
        (DATA, Penalty("l2"), "not the weights that fit best"),
        (logins("separable"), Penalty(), "separated"),
    ],
)
def test_other_weights_are_not_summarized(data, penalty, reason):
    with pytest.raises(ValueError, match=reason):
        summarize(data, solve(data.X, data.y, penalty).model)


def test_a_saved_estimator_holds_none_of_the_rows(problem):
    fitted = LogisticRegression(penalty=None).fit(*problem(0, n=5000))
    saved = pickle.dumps(fitted)
    assert len(saved) < 3000
    assert str(pickle.loads(saved).summary()) == str(fitted.summary())
