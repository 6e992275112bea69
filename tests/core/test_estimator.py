import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logreg_core import FitWarning, LogisticRegression
from logreg_core.datasets import logins
from logreg_core.penalty import NO_PENALTY, Penalty

pytestmark = pytest.mark.filterwarnings("error::logreg_core.FitWarning")

DATA = logins()
FRAME = pd.DataFrame(DATA.X, columns=["failed", "risk"])
FOUR = [[1], [2], [3], [4]]


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize(
    ("settings", "penalty"),
    [
        ({}, Penalty("l2", 1)),
        ({"C": 0.1, "max_iter": 1000, "solver": "lbfgs", "random_state": 0}, Penalty("l2", 0.1)),
        ({"penalty": None}, NO_PENALTY),
        ({"C": np.inf}, NO_PENALTY),
        ({"penalty": "l1", "C": 0.2}, Penalty("l1", 0.2)),
        ({"l1_ratio": 1, "C": 0.2}, Penalty("l1", 0.2)),
    ],
)
def test_gives_scikit_learns_shapes_and_numbers(problem, scikit_learn, settings, penalty, k):
    X, y = problem(0, k=k)
    labels = np.array(["worm", "adware", "trojan"])[y]
    ours, theirs = LogisticRegression(**settings), scikit_learn(penalty).fit(X, labels)
    assert ours.fit(X, labels) is ours
    assert (ours.status_, ours.n_features_in_) == ("converged", 4)
    assert_array_equal(ours.classes_, theirs.classes_, strict=True)
    for name in ("coef_", "intercept_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-6, strict=True)
    for name in ("decision_function", "predict_proba", "predict_log_proba"):
        assert_allclose(getattr(ours, name)(X), getattr(theirs, name)(X), atol=1e-6, strict=True)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert ours.score(X, labels) == theirs.score(X, labels)


def test_c_applies_to_the_summed_loss():
    twice = LogisticRegression(C=1).fit(FOUR * 2, [0, 0, 1, 1] * 2)
    assert_allclose(twice.coef_, LogisticRegression(C=2).fit(FOUR, [0, 0, 1, 1]).coef_)


@pytest.mark.filterwarnings("ignore:A column-vector")
@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame])
@pytest.mark.parametrize(
    "pair", [("normal", "compromised"), (-1, 1), (False, True), (7, 2), (0.5, 1.5)]
)
def test_any_two_labels_work_and_the_later_one_is_positive(pair, wrap):
    model = LogisticRegression().fit(DATA.X, wrap([pair[label] for label in DATA.y]))
    plain = LogisticRegression().fit(DATA.X, DATA.y)
    assert model.classes_.tolist() == sorted(pair)
    assert_allclose(model.coef_, plain.coef_ * (1 if pair[0] < pair[1] else -1))
    assert model.predict([[0, 0], [12, 10]]).tolist() == list(pair)
    assert model.score([[0, 0], [12, 10]], wrap([pair[0], pair[0]])) == 0.5


@pytest.mark.parametrize("classes", [[2, 5, 9], [-4, 0, 10**12], [1.0, 2.0, 3.0]])
def test_class_numbers_need_not_be_consecutive(problem, classes):
    X, y = problem(0, k=3)
    model = LogisticRegression().fit(X, np.array(classes)[y])
    assert model.classes_.tolist() == classes
    assert_array_equal(model.coef_, LogisticRegression().fit(X, y).coef_)


@pytest.mark.parametrize(
    "X", [DATA.X.tolist(), FRAME, FRAME.convert_dtypes(), sparse.csr_array(DATA.X)]
)
def test_any_kind_of_table(X):
    expected = LogisticRegression().fit(DATA.X, DATA.y).coef_
    assert_allclose(LogisticRegression().fit(X, DATA.y).coef_, expected)


def test_a_frames_columns_are_remembered_and_checked():
    model = LogisticRegression().fit(FRAME, DATA.y)
    assert model.feature_names_in_.tolist() == ["failed", "risk"]
    with pytest.raises(ValueError, match=r"but X has \['risk', 'failed'\]"):
        model.predict(FRAME[["risk", "failed"]])
    assert not hasattr(model.fit(DATA.X, DATA.y), "feature_names_in_")


def test_separation_warns_and_names_the_column():
    with pytest.warns(FitWarning, match=r"completely separated by column 0.*penalty='l2'"):
        model = LogisticRegression(penalty=None).fit(FOUR, [0, 0, 1, 1])
    assert (model.status_, model.score(FOUR, [0, 0, 1, 1])) == ("separated", 1)

    frame = FRAME.assign(flagged=(DATA.y == 1) & (np.arange(200) < 10))
    with pytest.warns(FitWarning, match="partly separated by column 'flagged':"):
        assert LogisticRegression(penalty=None).fit(frame, DATA.y).score(frame, DATA.y) < 1


def test_not_converging_warns():
    X = np.column_stack([DATA.X[:, 0], DATA.X[:, 0] + 1e-9 * DATA.X[:, 1]])
    with pytest.warns(FitWarning, match="not converged"):
        assert LogisticRegression(penalty=None).fit(X, DATA.y).status_ == "not converged"


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2], [0, 1], r"shape \(2,\).*reshape"),
        (np.empty((0, 2)), [], r"0 row.*\(0, 2\)"),
        ([[1, 2], [3]], [0, 1], "rows differ in length"),
        ([[1, 2], [3, np.nan]], [0, 1], "NaN in row 1, column 1"),
        ([[-np.inf], [1]], [0, 1], "-inf in row 0, column 0"),
        ([[1j], [2]], [0, 1], "complex"),
        (pd.DataFrame({"age": [1, 2], "plan": ["pro", "free"]}), [0, 1], "'pro'.*column 'plan'"),
        (pd.DataFrame({"age": pd.array([1, None])}), [0, 1], "row 1, column 'age'"),
        (FOUR, [0, 1], r"4 rows, but found shape \(2,\)"),
        (FOUR, np.eye(4), r"shape \(4, 4\)"),
        (FOUR, ["normal"] * 4, "every label is 'normal'"),
        (FOUR, [1] * 4, "every label is 1"),
        (FOUR, [0, 1, np.nan, 1], "NaN in row 2"),
        (FOUR, ["a", "b", np.nan, "a"], "NaN in row 2"),
        (FOUR, ["a", None, "b", "a"], "None in row 1"),
        (FOUR, pd.array(["a", "b", "a", None]), "in row 3"),
        (FOUR, pd.Series(["a", 1, "a", 1]), "int and str"),
        (FOUR, [0.1, 0.7, 2.3, 1.1], "4 different numbers"),
    ],
)
def test_bad_data_is_described(X, y, message):
    with pytest.raises(ValueError, match=message):
        LogisticRegression().fit(X, y)


@pytest.mark.parametrize(
    "settings",
    [
        {"C": 0},
        {"C": np.nan},
        {"C": "1"},
        {"penalty": "ridge"},
        {"l1_ratio": 1.5},
        {"alpha": -1},
        {"max_iter": 0},
        {"max_iter": 2.5},
        {"tol": -1},
        {"solver": "adam"},
        {"fit_intercept": "no"},
        {"class_weight": "even"},
        {"class_weight": {"1": 2}},
        {"class_weight": {1: -2}},
    ],
)
def test_bad_settings_are_described(settings):
    ((name, value),) = settings.items()
    with pytest.raises(ValueError, match=f"{name} must be .* not {re.escape(repr(value))}"):
        LogisticRegression(**settings).fit(DATA.X, DATA.y)


def test_predicting_too_early_or_on_other_features():
    with pytest.raises(ValueError, match="call fit"):
        LogisticRegression().predict(FOUR)
    with pytest.raises(ValueError, match=r"X has 1 features, .* expecting 2"):
        LogisticRegression().fit(DATA.X, DATA.y).predict(FOUR)


def test_works_in_scikit_learns_pipelines_and_searches(scikit_learn):
    def search(model, grid):
        pipeline = make_pipeline(StandardScaler(), model)
        found = GridSearchCV(pipeline, grid, scoring="neg_log_loss", cv=3).fit(DATA.X, DATA.y)
        return found.best_score_

    ours = search(LogisticRegression(), {"logisticregression__C": [0.001, 2]})
    assert ours == pytest.approx(search(scikit_learn(Penalty("l2", 2)), {}))
