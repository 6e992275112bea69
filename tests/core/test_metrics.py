import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as theirs

from logreg_core import metrics
from logreg_core.datasets import logins
from logreg_core.model import classes_from_scores


@pytest.fixture(params=range(3))
def scored(request):
    """Scores with many ties, and their classes."""
    rng = np.random.default_rng(request.param)
    y = rng.integers(2, size=150)
    return (y + rng.normal(size=150)).round(1), y


def test_counts_and_rates_match_scikit_learn(scored):
    z, y = scored
    predicted = classes_from_scores(z, 0.6)
    counts = metrics.outcomes(y, predicted)
    assert list(counts) == theirs.confusion_matrix(y, predicted).ravel().tolist()
    assert counts.precision == pytest.approx(theirs.precision_score(y, predicted))
    assert counts.recall == pytest.approx(theirs.recall_score(y, predicted))
    assert metrics.accuracy(y, predicted) == pytest.approx(theirs.accuracy_score(y, predicted))


def test_confusion_matrix_of_many_classes():
    y, predicted = np.random.default_rng(0).integers(5, size=(2, 100))
    expected = theirs.confusion_matrix(y, predicted)
    assert_array_equal(metrics.confusion_matrix(y, predicted, 5), expected)


def test_roc_matches_scikit_learn(scored):
    z, y = scored
    assert_allclose(metrics.roc_curve(y, z), theirs.roc_curve(y, z, drop_intermediate=False)[:2])
    assert metrics.roc_area(y, z) == pytest.approx(theirs.roc_auc_score(y, z))


@pytest.mark.parametrize("present", [0, 1])
def test_roc_says_which_class_is_missing(present):
    with pytest.raises(ValueError, match=f"class {1 - present} is missing"):
        metrics.roc_curve(np.full(3, present), np.zeros(3))


def test_costs_agree_with_the_decisions_at_each_threshold(scored):
    z, y = scored
    thresholds = np.linspace(0, 1, 11)
    counts = [metrics.outcomes(y, classes_from_scores(z, threshold)) for threshold in thresholds]
    expected = [9 * count.false_negatives + 2 * count.false_positives for count in counts]
    assert (
        metrics.Ranking(y, z).costs(thresholds, false_negative=9, false_positive=2).tolist()
        == expected
    )
    assert metrics.best_threshold(false_negative=8, false_positive=2) == 0.2


def test_never_alerting_on_rare_attacks_is_accurate_and_useless():
    y = logins("rare").y
    never = np.zeros_like(y)
    assert metrics.accuracy(y, never) == 0.95
    assert (metrics.outcomes(y, never).recall, metrics.outcomes(y, never).precision) == (0, None)
    assert metrics.outcomes(never, never).recall is None
