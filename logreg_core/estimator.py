"""The exact solver behind scikit-learn's interface."""

import numbers
import sys
import warnings
from typing import Any, Self

import numpy as np

from logreg_core import model
from logreg_core.arrays import Floats, Labels
from logreg_core.classifier import Model
from logreg_core.inputs import (
    as_features,
    as_labels,
    column_names,
    name_column,
    number_classes,
)
from logreg_core.penalty import Penalty, PenaltyKind
from logreg_core.softmax import softmax, top_scoring_class
from logreg_core.solver.solution import Solution, solve_checked

_SETTINGS = ("C", "penalty", "l1_ratio", "max_iter", "tol", "solver", "random_state")


class FitWarning(UserWarning):
    """The weights are not the best ones: none exist, or they were not reached."""


class LogisticRegression:
    """Logistic regression for two classes, and softmax regression for more.

    It minimizes the mean log loss plus |w|^2 / (2 C n) under penalty="l2", or |w|_1 / (C n) under
    "l1". With penalty=None or C=np.inf nothing is added. l1_ratio=1 is another way to ask for L1.

    max_iter, tol, solver and random_state are accepted so that scikit-learn code runs unchanged.
    They have no effect: every fit goes all the way to the optimum, and nothing is random.

    After `fit`: coef_ is (1, d) for two classes and (k, d) for more, intercept_ is (1,) or (k,),
    classes_ is sorted, and status_ is "converged", "separated" or "not converged".

    >>> fitted = LogisticRegression().fit([[1], [2], [3], [4]], ["no", "no", "yes", "yes"])
    >>> fitted.coef_.round(3), fitted.predict([[0], [5]]).tolist()
    (array([[0.958]]), ['no', 'yes'])
    """

    def __init__(
        self,
        C: float = 1.0,
        penalty: PenaltyKind = "l2",
        *,
        l1_ratio: float | None = None,
        max_iter: int | None = None,
        tol: float | None = None,
        solver: str | None = None,
        random_state: object = None,
    ) -> None:
        self.C, self.penalty, self.l1_ratio = C, penalty, l1_ratio
        self.max_iter, self.tol, self.solver = max_iter, tol, solver
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        penalty = self._penalty()
        table, names = as_features(X), column_names(X)
        classes, class_numbers = number_classes(as_labels(y, len(table)))
        solution = solve_checked(table, class_numbers, penalty)

        self.with_weights(solution.model, classes, names)
        self.status_ = solution.status
        if solution.status != "converged":
            warnings.warn(_explain(solution, names), FitWarning, stacklevel=2)
        return self

    def with_weights(self, model: Model, classes: Any, names: Any = None) -> Self:
        """Predict with these weights from now on, as if `fit` had found them."""
        self.classes_: Labels = np.array(classes)
        self.n_features_in_ = len(model.w)
        self.coef_: Floats = np.array(model.w.T, ndmin=2)
        self.intercept_: Floats = np.array(model.b, ndmin=1)
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        else:
            vars(self).pop("feature_names_in_", None)
        return self

    def decision_function(self, X: Any) -> Floats:
        """The scores z: shape (n,) for two classes, (n, k) for more."""
        if not hasattr(self, "coef_"):
            raise ValueError("This model has no weights yet: call fit(X, y) first")
        table, names = as_features(X), column_names(X)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"The model was fitted on {self.n_features_in_} features, "
                f"but X has {table.shape[1]}"
            )
        fitted = list(getattr(self, "feature_names_in_", ()))
        if names and fitted and names != fitted:
            raise ValueError(f"The model was fitted on columns {fitted}, but X has {names}")
        z = table @ self.coef_.T + self.intercept_
        return z[:, 0] if len(self.coef_) == 1 else z

    def predict_proba(self, X: Any) -> Floats:
        """The probabilities, with a column for each of classes_."""
        z = self.decision_function(X)
        return model.sigmoid(np.column_stack([-z, z])) if z.ndim == 1 else softmax(z)

    def predict_log_proba(self, X: Any) -> Floats:
        z = self.decision_function(X)
        scores = np.column_stack([np.zeros_like(z), z]) if z.ndim == 1 else z
        return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)

    def predict(self, X: Any) -> Labels:
        z = self.decision_function(X)
        return self.classes_[model.classes_from_scores(z) if z.ndim == 1 else top_scoring_class(z)]

    def score(self, X: Any, y: Any) -> float:
        """The accuracy of `predict`."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_labels(y, len(predicted))))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SETTINGS}

    def set_params(self, **settings: Any) -> Self:
        for name, value in settings.items():
            if name not in _SETTINGS:
                raise ValueError(f"The settings are {', '.join(_SETTINGS)}, not {name!r}")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        ratio = "" if self.l1_ratio is None else f", l1_ratio={self.l1_ratio!r}"
        return f"LogisticRegression(C={self.C!r}, penalty={self.penalty!r}{ratio})"

    def __sklearn_tags__(self) -> Any:
        """Lets scikit-learn's pipelines and searches, the only callers, see a classifier."""
        utils = sys.modules["sklearn.utils"]
        return utils.Tags("classifier", utils.TargetTags(True), None, utils.ClassifierTags())

    def _penalty(self) -> Penalty:
        if not isinstance(self.C, numbers.Real) or not self.C > 0:
            raise ValueError(f"C must be a number above 0, not {self.C!r}")
        if self.l1_ratio not in (None, 0, 1):
            raise ValueError(f"l1_ratio must be 0 (L2) or 1 (L1), not {self.l1_ratio!r}")
        wants_l1 = self.l1_ratio == 1 and self.penalty == "l2"
        return Penalty("l1" if wants_l1 else self.penalty, float(self.C))


def _explain(solution: Solution, names: list[str] | None) -> str:
    if solution.status == "not converged":
        return (
            "The fit has not converged, so the weights may not be the best ones. "
            "Leave out columns that nearly repeat others, or use a smaller C."
        )
    columns = ", ".join(name_column(names, column) for column in solution.separating[:10])
    if len(solution.separating) > 10:
        columns += f" and {len(solution.separating) - 10} more"
    return (
        f"The classes are {'completely' if solution.complete else 'partly'} separated by "
        f"{columns}: larger weights always fit better, so no best weights exist. "
        f"Use penalty='l2' with a finite C for a finite answer."
    )
