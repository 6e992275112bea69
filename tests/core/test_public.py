"""The plain functions, called as people call them: with lists, series, labels and mistakes."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as theirs

from logreg_core import (
    accuracy,
    gradient,
    log_loss,
    logit,
    predict,
    probability,
    score,
    step,
    train,
)
from logreg_core.classifier import Model
from logreg_core.metrics import confusion_matrix, roc_area

X, Y = [[1, 2], [3, 1], [0, 4]], [0, 1, 1]


def test_the_first_things_that_anyone_tries():
    assert accuracy([0, 1, 1], [0, 1, 1]) == 1
    assert log_loss([0, 1], [0.5, 0.5]) == pytest.approx(np.log(2))
    assert score([3, 4], [1, 2], 0.5) == 11.5
    assert probability(pd.DataFrame(X), pd.Series([0, 0]), 0).tolist() == [0.5] * 3
    assert predict(X, [1, -1], 0).tolist() == [0, 1, 0]
    assert_allclose(np.append(*step(X, Y, [0, 0], 0, 6)), [2, 3, 1])


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    "classes",
    [(0, 1), (False, True), (-1, 1), (1.0, 2.0), ("yes", "no"), (1, 2, 3), ("c", "a", "b")],
)
def test_metrics_give_scikit_learns_numbers(classes, weighted, wrap):
    rng, k = np.random.default_rng(0), len(classes)
    y, predicted = (wrap([classes[at] for at in row]) for row in rng.integers(k, size=(2, 50)))
    weights = {"sample_weight": wrap(rng.random(50)) if weighted else None}
    p = rng.dirichlet(np.ones(k), size=50)
    p[:k] = np.eye(k)  # certain, and some of them wrong
    assert accuracy(y, predicted, **weights) == pytest.approx(
        theirs.accuracy_score(y, predicted, **weights)
    )
    assert_allclose(
        confusion_matrix(y, predicted, k, **weights),
        theirs.confusion_matrix(y, predicted, **weights),
    )
    assert log_loss(y, p, **weights) == pytest.approx(theirs.log_loss(y, p, **weights))
    if k == 2:
        assert log_loss(y, wrap(p[:, 1])) == pytest.approx(theirs.log_loss(y, p[:, 1]))
        assert roc_area(y, wrap(p[:, 1])) == pytest.approx(theirs.roc_auc_score(y, p[:, 1]))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (log_loss, ([0.2, 0.7, 0.9], Y), "y must hold classes, not probabilities"),
        (log_loss, (Y, [-1.5, 0.3, 2]), "from 0 to 1, but found -1.5"),
        (log_loss, (Y, [0.5, np.nan, 0.5]), "found nan"),
        (log_loss, (Y, [0.5]), "each of 3 labels"),
        (log_loss, (Y, [[0.9, 0.9]] * 3), "row 0 gives 1.8"),
        (log_loss, ([0, 1, 2], [0.5] * 3), "2 classes, but found 3"),
        (log_loss, (Y, [0.5] * 3, [1, -1, 1]), "found -1.0 in row 1"),
        (accuracy, (Y, [0.2, 0.7, 0.9]), "predicted must hold classes, not probabilities"),
        (accuracy, (Y, [1]), "each of the 3 rows"),
        (accuracy, (Y, ["0", "1", "1"]), "of one kind"),
        (accuracy, ([0, None, 1], Y), "None in row 1"),
        (accuracy, ([], []), r"shape \(0,\)"),
        (confusion_matrix, ([0, 1, 2], Y), "2 classes, but found 3"),
        (score, ([1, 2, 3], [0.5], 0), "Reshape"),
        (score, (X, [1, 2, 3], 0), "each of 2 features, not 3"),
        (score, (X, [[1], [2]], 0), r"not \(2, 1\)"),
        (score, (X, [1, 2], [1, 2, 3]), "b must be one number"),
        (score, (X, [1, np.nan], 0), "must be finite"),
        (score, ([[1, np.nan]], [1, 2], 0), "NaN in row 0, column 1"),
        (logit, ([0.5, 75],), "from 0 to 1, but found 75"),
        (predict, (X, [1, 2], 0, 50), "from 0 to 1, but found 50"),
        (predict, (X, np.ones((2, 3)), np.ones(3)), "two classes"),
        (probability, (X, np.ones((2, 3)), np.ones(3)), "two classes"),
        (gradient, (X, [-1, 1, 1], [0, 0], 0), "0 or 1 in every row, but found -1 in row 0"),
        (gradient, (X, ["no", "yes", "yes"], [0, 0], 0), "found 'no'"),
        (step, (X, [1, 2, 2], [0, 0], 0, 1), "found 2 in row 1"),
        (step, (X, Y, [0, 0], 0, -0.1), "rate must be a number above 0"),
        (train, (X, [1, 2, 2]), "class 0 is missing"),
        (train, (X, Y, 0.1, -1), "steps must be a whole number"),
    ],
)
def test_what_cannot_be_right_is_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_a_column_of_labels_is_not_broadcast():
    column = np.array(Y)[:, np.newaxis]
    assert accuracy(column, Y) == 1
    assert_array_equal(gradient(X, column, [1, 0], 0)[0], gradient(X, Y, [1, 0], 0)[0])


@pytest.mark.parametrize("classes", [("stayed", "churned"), ("worm", "adware", "trojan")])
def test_a_model_becomes_an_estimator_with_its_classes_sorted(problem, classes):
    table, _ = problem(0, d=2)
    zeros = Model.zeros(2, len(classes))
    values = np.random.default_rng(0).normal(size=zeros.flat.size)
    model = zeros.with_flat(values)
    assert_array_equal(model.flat, values)

    estimator, z = model.estimator(classes, ["a", "b"]), model.scores(table)
    frame = pd.DataFrame(table, columns=["a", "b"])
    assert estimator.predict(frame).tolist() == [classes[at] for at in model.decide(z)]
    p = estimator.predict_proba(frame)
    assert estimator.classes_.tolist() == sorted(classes)
    p = p[:, np.searchsorted(estimator.classes_, classes)]
    assert_allclose(p[:, 1] if model.binary else p, model.probabilities(z))
    with pytest.raises(ValueError, match="given, not fitted"):
        estimator.summary()
