"""The exact solver behind scikit-learn's interface."""

import sys
import warnings
from typing import Any, Self

import numpy as np

from logreg_core import inputs
from logreg_core._settings import LogisticRegressionSettings
from logreg_core.arrays import Floats, Labels
from logreg_core.classifier import Model
from logreg_core.inference import NOT_CONVERGED, SEPARATED, Peak, Summary, find_peak, no_summary
from logreg_core.metrics import accuracy
from logreg_core.solver._problem import Problem
from logreg_core.solver._solution import Solution, solve_problem


class FitWarning(UserWarning):
    """The weights are not the best ones: none exist, or they were not reached."""


class LogisticRegression(LogisticRegressionSettings):
    """Logistic regression for two classes, and softmax regression for more.

    It minimizes the summed log loss plus |w|^2 / (2 C) under penalty="l2", or |w|_1 / C under
    "l1". With penalty=None, C=np.inf or alpha=0 nothing is added. docs/maths.md lists the settings.

    After `fit`: coef_ is (1, d) for two classes and (k, d) for more, intercept_ is (1,) or (k,),
    classes_ is sorted, and status_ is "converged", "separated" or "not converged".

    >>> fitted = LogisticRegression().fit([[1], [2], [3], [4]], ["no", "no", "yes", "yes"])
    >>> fitted.coef_.round(3), fitted.predict([[0], [5]]).tolist()
    (array([[0.958]]), ['no', 'yes'])
    """

    # What `summary` needs, or the reason that there is none. The rows wait here until it is asked
    # for, so that a fit does not pay for it.
    _peak: Peak | Problem | str

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        (l2, l1), limits = self._strengths(), self._limits()
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None")
        table, names = inputs.as_features(X), inputs.column_names(X)
        labels = inputs.as_labels(y, len(table))
        if len(getattr(y, "shape", ())) == 2:
            message = "A column-vector y was passed when a 1d array was expected; it was flattened."
            warnings.warn(message, _theirs("DataConversionWarning", UserWarning), stacklevel=2)
        classes, y = inputs.number_classes(labels)
        counts = self._weigh(classes, y, inputs.as_sample_weight(sample_weight, len(y)))
        if counts is not None and not (totals := np.bincount(y, counts)).all():
            empty = classes.item(totals.argmin())
            raise ValueError(f"Every class must count, but class {empty!r} has a weight of zero")
        # All of scikit-learn's solvers head for one optimum, except that this penalizes the bias.
        bias_as_feature = self.solver == "liblinear" and self.fit_intercept and (l2 or l1)
        if bias_as_feature:
            self._require("solver", len(classes) == 2, "left out for more than two classes")
            table = np.column_stack([table, np.ones(len(y))])

        problem = Problem(
            table, y, counts, l2, l1, bool(self.fit_intercept and not bias_as_feature)
        )
        warm = self.warm_start and hasattr(self, "coef_") and not bias_as_feature
        warm = warm and self.coef_.shape == (problem.shape[0], table.shape[1])
        solution = solve_problem(problem, self._model if warm else None, *limits)
        model = Model(solution.w[:-1], solution.w[-1]) if bias_as_feature else solution.model
        self.with_weights(model, classes, names)
        self.status_, self.n_iter_ = solution.status, np.array([solution.steps], np.int32)
        if self.class_weight:
            self._peak = "class weights make the rows stand for cases that were never seen"
        elif limits[0] > 1e-3:
            self._peak = "tol is too loose to reach the best weights"
        elif problem.penalized:
            self._peak = "a penalty pulls the weights toward 0; fit with penalty=None"
        else:
            reasons = {"separated": SEPARATED, "not converged": NOT_CONVERGED}
            self._peak = reasons.get(solution.status, problem)
        if solution.status != "converged":
            warnings.warn(self._explain(solution, names), FitWarning, stacklevel=2)
        return self

    def with_weights(self, model: Model, classes: Any, names: Any = None) -> Self:
        """Predict with these weights from now on, as if `fit` had found them."""
        if len(classes) != (wanted := 2 if model.binary else model.w.shape[1]):
            raise ValueError(f"These weights are for {wanted} classes, not {len(classes)}")
        if names is not None and len(names) != len(model.w):
            raise ValueError(f"These weights are for {len(model.w)} features, not {len(names)}")
        self.classes_: Labels = np.array(classes)
        self.n_features_in_ = len(model.w)
        self.coef_: Floats = np.array(model.w.T, ndmin=2)
        self.intercept_: Floats = np.array(model.b, ndmin=1)
        self._peak = "these weights were given, not fitted; call fit with penalty=None"
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        else:
            vars(self).pop("feature_names_in_", None)
        return self

    def summary(self) -> Summary:
        """Standard errors, p-values and odds ratios, after a fit with no penalty.

        sample_weight is read as the number of cases that each row stands for.
        """
        unnamed = [f"x{column}" for column in range(len(self._model.w))]
        if isinstance(peak := self._found_peak(), str):
            raise no_summary(peak)
        names = list(getattr(self, "feature_names_in_", unnamed))
        return peak.summary(names, [str(label) for label in self.classes_])

    def _found_peak(self) -> Peak | str:
        if isinstance(self._peak, Problem):
            self._peak = find_peak(self._peak, self._model)
        return self._peak

    def __getstate__(self) -> dict[str, Any]:
        """A saved model holds none of the rows."""
        if hasattr(self, "_peak"):
            self._found_peak()
        return vars(self)

    def decision_function(self, X: Any) -> Floats:
        """The scores z: shape (n,) for two classes, (n, k) for more."""
        model, table, names = self._model, inputs.as_features(X), inputs.column_names(X)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.shape[1]} features, but {type(self).__name__} "
                f"is expecting {self.n_features_in_} features as input"
            )
        fitted = list(getattr(self, "feature_names_in_", ()))
        if names and fitted and names != fitted:
            raise ValueError(f"The model was fitted on columns {fitted}, but X has {names}")
        return model.scores(table)

    def predict_proba(self, X: Any) -> Floats:
        """The probabilities, with a column for each of classes_."""
        model, z = self._model, self.decision_function(X)
        return model.probabilities(np.column_stack([-z, z]) if model.binary else z)

    def predict_log_proba(self, X: Any) -> Floats:
        z = self.decision_function(X)
        scores = np.column_stack([np.zeros_like(z), z]) if self._model.binary else z
        return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)

    def predict(self, X: Any) -> Labels:
        decided = self._model.decide(self.decision_function(X))
        return self.classes_[decided]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy of `predict`."""
        predicted = self.predict(X)
        if predicted.dtype.kind == "f":  # `accuracy` would take 0.5 and 1.5 for scores
            y, predicted = inputs.as_labels(y, len(predicted)) == predicted, np.ones(len(predicted))
        return accuracy(y, predicted, sample_weight)

    @property
    def _model(self) -> Model:
        if not hasattr(self, "coef_"):
            message = "This model has no weights yet: call fit(X, y) first"
            raise _theirs("NotFittedError", ValueError)(message)
        if len(self.coef_) == 1:
            return Model(self.coef_[0], float(self.intercept_[0]))
        return Model(self.coef_.T, self.intercept_)

    def _explain(self, solution: Solution, names: list[str] | None) -> str:
        if solution.status == "separated":
            columns = inputs.list_names([inputs.name_column(names, c) for c in solution.separating])
            return (
                f"The classes are {'completely' if solution.complete else 'partly'} separated by "
                f"{columns}: larger weights always fit better, so no best weights exist. "
                f"Use penalty='l2' with a finite C for a finite answer."
            )
        advice = "Leave out columns that nearly repeat others, or use a smaller C."
        if solution.steps == self.max_iter:
            advice = f"It stopped at max_iter={self.max_iter}; raise that, or leave it out."
        return f"The fit has not converged, so the weights may not be the best ones. {advice}"

    def __sklearn_tags__(self) -> Any:
        """Lets scikit-learn's pipelines and searches, the only callers, see a classifier."""
        utils = sys.modules["sklearn.utils"]
        tags = utils.Tags("classifier", utils.TargetTags(True), None, utils.ClassifierTags())
        tags.input_tags.sparse = True
        return tags


def _theirs(name: str, otherwise: type[Exception]) -> Any:
    """scikit-learn's class of error or warning, for a program that has imported it to catch."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)
