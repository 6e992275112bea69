"""scikit-learn's settings give scikit-learn's numbers, and its tools accept the estimator."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.utils.estimator_checks import check_estimator

from logreg_core import FitWarning, LogisticRegression
from logreg_core.datasets import logins, noisy_logins
from logreg_core.penalty import NO_PENALTY, Penalty

pytestmark = pytest.mark.filterwarnings("error::logreg_core.FitWarning")

DATA = logins()


def assert_same_weights(ours, theirs, atol=1e-6):
    assert_allclose(ours.coef_, theirs.coef_, atol=atol, rtol=0)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=atol, rtol=0)


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("penalty", [NO_PENALTY, Penalty("l2", 0.2), Penalty("l1", 0.2)])
@pytest.mark.parametrize(
    "settings",
    [{}, {"class_weight": "balanced"}, {"class_weight": {1: 3}}, {"fit_intercept": False}],
)
def test_weights_and_no_bias(problem, scikit_learn, settings, penalty, weighted, k):
    X, y = problem(1, n=200, k=k)
    weights = np.arange(200) % 4 / 2 if weighted else None
    ours = LogisticRegression(penalty.C, penalty.kind, **settings).fit(X + 1, y, weights)
    theirs = scikit_learn(penalty, **settings).fit(X + 1, y, weights)
    assert_same_weights(ours, theirs)
    assert ours.score(X + 1, y, weights) == pytest.approx(theirs.score(X + 1, y, weights))


@pytest.mark.parametrize(("alpha", "C"), [(4, 0.25), (0, np.inf)])
def test_alpha_is_one_over_c(alpha, C):
    ours = LogisticRegression(alpha=alpha).fit(DATA.X, DATA.y)
    assert_same_weights(ours, LogisticRegression(C=C).fit(DATA.X, DATA.y), atol=0)


@pytest.mark.parametrize("k", [2, 3])
def test_elastic_net(problem, scikit_learn, k):
    X, y = problem(0, k=k)
    theirs = scikit_learn(Penalty("l1", 0.1), l1_ratio=0.6).fit(X, y)
    assert_same_weights(LogisticRegression(0.1, "elasticnet", l1_ratio=0.6).fit(X, y), theirs)


@pytest.mark.filterwarnings("ignore:The solver 'liblinear' was deprecated")
@pytest.mark.parametrize("kind", ["l2", "l1"])
def test_liblinear_penalizes_the_bias(scikit_learn, kind):
    theirs = scikit_learn(Penalty(kind), solver="liblinear", tol=1e-9).fit(DATA.X, DATA.y)
    ours = LogisticRegression(penalty=kind, solver="liblinear").fit(DATA.X, DATA.y)
    assert_same_weights(ours, theirs, atol=1e-5)


def test_a_class_that_counts_for_nothing_is_named_by_its_label():
    with pytest.raises(ValueError, match="class 'no' has a weight of zero"):
        LogisticRegression(class_weight={"no": 0}).fit(DATA.X, np.where(DATA.y, "yes", "no"))


def test_settings_that_contradict_each_other_are_pointed_out():
    with pytest.raises(ValueError, match="C must be left out when alpha"):
        LogisticRegression(C=2, alpha=2).fit(DATA.X, DATA.y)
    with pytest.raises(ValueError, match="l1_ratio must be left out"):
        LogisticRegression(penalty="l1", l1_ratio=0.5).fit(DATA.X, DATA.y)
    with pytest.warns(UserWarning, match="no effect"):
        LogisticRegression(C=2, penalty=None).fit(DATA.X, DATA.y)


@pytest.mark.parametrize("penalty", [None, "l2", "l1"])
def test_max_iter_stops_the_fit_and_n_iter_counts_its_steps(penalty):
    full = LogisticRegression(penalty=penalty).fit(DATA.X, DATA.y)
    (needed,), distances = full.n_iter_, []
    for limit in range(1, needed):
        with pytest.warns(FitWarning, match=f"max_iter={limit}"):
            early = LogisticRegression(penalty=penalty, max_iter=limit).fit(DATA.X, DATA.y)
        assert (early.n_iter_.tolist(), early.status_) == ([limit], "not converged")
        distances.append(np.abs(early.coef_ - full.coef_).max())
    assert distances[0] > 0.1
    assert distances == sorted(distances, reverse=True)
    enough = LogisticRegression(penalty=penalty, max_iter=needed).fit(DATA.X, DATA.y)
    assert_array_equal(enough.coef_, full.coef_)


def test_a_warm_start_goes_on_from_the_last_weights():
    model = LogisticRegression(max_iter=1, warm_start=True)
    with pytest.warns(FitWarning):
        for _ in range(12):
            model.fit(DATA.X, DATA.y)
    assert model.status_ == "converged"
    assert_same_weights(model, LogisticRegression().fit(DATA.X, DATA.y))


def test_tol_trades_steps_for_precision():
    loose, usual, exact = (LogisticRegression(tol=tol).fit(DATA.X, DATA.y) for tol in (1, None, 0))
    assert loose.n_iter_ < usual.n_iter_ < exact.n_iter_
    assert_same_weights(usual, exact, atol=1e-8)


@pytest.mark.parametrize("tol", [0, 1e-4, 0.1, 10])
def test_separation_is_found_at_any_tol(tol):
    flagged = (DATA.y == 1) & (np.arange(200) < 10)
    with pytest.warns(FitWarning, match="partly separated by column 2"):
        LogisticRegression(penalty=None, tol=tol).fit(np.column_stack([DATA.X, flagged]), DATA.y)


@pytest.mark.parametrize(
    "settings", [{"C": 0.01}, {"penalty": "l1", "C": 0.03}, {"l1_ratio": 1, "alpha": 30}]
)
def test_feature_selectors_find_the_two_real_features(settings):
    data, model = noisy_logins(), LogisticRegression(**settings)
    for selector in (SelectFromModel(model), RFE(model, n_features_to_select=2)):
        assert selector.fit(data.X, data.y).get_support(indices=True).tolist() == [0, 1]


@pytest.mark.filterwarnings("ignore:.*does not inherit", "ignore:Skipping check")
def test_passes_scikit_learns_checks():
    results = check_estimator(LogisticRegression())
    assert sum(result["status"] == "passed" for result in results) > 50
