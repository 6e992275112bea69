import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kstest
from sklearn.calibration import calibration_curve
from statsmodels.api import Logit, add_constant
from statsmodels.stats.proportion import proportion_confint

from logreg_core.calibration import group_by_probability
from logreg_core.datasets import logins
from logreg_core.sampling import die_rolls, fit_each, log_likelihoods, login_source, lots, ridge
from logreg_core.solver import solve


def their_fit(X, y, **options):
    return Logit(y, add_constant(X, prepend=False), **options).fit(disp=0, maxiter=200)


def test_lots_are_splitmix64_and_uniform():
    assert lots([0], 1)[0, 0] == (0xE220A8397B1DCDAF >> 11) / 2**53
    drawn = lots([1, 2, 2_999_999_999], 20_000)
    assert kstest(drawn.ravel(), "uniform").pvalue > 0.01
    assert np.abs(np.corrcoef(drawn) - np.eye(3)).max() < 0.03
    assert_array_equal(lots([2], 5)[0], drawn[1, :5])


def test_the_source_has_its_true_weights_and_resembles_the_seeded_logins():
    source, first = login_source(), np.array([1])
    (X,), (y,) = source.draw(first, 100_000)
    fit = their_fit(np.column_stack([X, die_rolls(first, len(y))[0]]), y)
    assert (np.abs(fit.params - np.insert(source.truth.flat, 2, 0)) < 3 * fit.bse).all()
    seeded = [logins(seed=seed) for seed in range(60)]
    pooled = their_fit(np.vstack([d.X for d in seeded]), np.hstack([d.y for d in seeded]))
    assert_allclose(pooled.params, source.truth.flat, rtol=0.08)


@pytest.mark.parametrize("size", [20, 35, 200, 800])
@pytest.mark.parametrize("steepness", [0, 0.85, 6])
def test_each_fit_is_statsmodels_or_else_separated(size, steepness):
    source = login_source()
    X, y = source.draw(np.arange(30), size)
    fits = fit_each(X, y, steepness * source.truth.flat)
    for rows, labels, weights, errors in zip(X, y, fits.weights, fits.standard_errors, strict=True):
        if solve(rows, labels).status == "separated":
            assert np.isnan(errors).all()
            assert ((rows @ weights[:-1] + weights[-1]) * (2 * labels - 1) > -1e-6).all()
        else:
            with np.errstate(over="ignore"):
                fit = their_fit(rows, labels)
            assert_allclose([weights, errors], [fit.params, fit.bse], rtol=1e-5, atol=1e-7)
            assert log_likelihoods(rows, labels, weights) == pytest.approx(fit.llf)


def test_a_tie_on_the_separating_line_is_still_separation():
    X, y = np.array([[[1.0], [2], [2], [3]]]), np.array([[0, 0, 1, 1]])
    assert np.isnan(fit_each(X, y, np.zeros(2)).standard_errors).all()


def test_the_ridge_is_close_to_the_profile_likelihood():
    data, values = logins(), np.linspace(0.4, 1.3, 10)
    fit = their_fit(data.X, data.y)
    ours = log_likelihoods(data.X, data.y, ridge(fit.params, fit.cov_params(), 0, values))
    profile = [their_fit(data.X[:, 1:], data.y, offset=w * data.X[:, 0]).llf for w in values]
    assert_allclose(np.exp(ours - fit.llf), np.exp(np.array(profile) - fit.llf), atol=0.01)


def test_groups_are_scikit_learns_with_wilsons_intervals():
    rng = np.random.default_rng(0)
    p = np.append(rng.random(300) * 0.7, [0, 0.5, 1])
    y = (rng.random(len(p)) < p).astype(int)
    groups = group_by_probability(y, p, np.linspace(0, 1, 11))
    full = groups.cases > 0
    assert not full.all() and np.isnan(groups.observed[~full]).all()
    assert_allclose(
        [groups.observed[full], groups.promised[full]], calibration_curve(y, p, n_bins=10)
    )
    theirs = proportion_confint(groups.positives[full], groups.cases[full], method="wilson")
    assert_allclose(np.array(groups.interval)[:, full], theirs, atol=1e-12)
