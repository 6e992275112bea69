"""The estimator's settings: scikit-learn's names for them, and what they ask of the solver."""

import math
import warnings
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, fields
from numbers import Real
from typing import Any, Self

import numpy as np

from logreg_core._checks import count_classes, whole
from logreg_core.arrays import Floats, Indices, Labels
from logreg_core.solver._newton import MOST_STEPS, TOLERANCE

_SOLVERS = (
    "auto",
    "lbfgs",
    "liblinear",
    "newton-cd",
    "newton-cd-gram",
    "newton-cg",
    "newton-cholesky",
    "sag",
    "saga",
)


@dataclass(eq=False, repr=False)
class LogisticRegressionSettings:
    """As in scikit-learn, they are stored as given and checked by `fit`."""

    C: float = 1.0
    penalty: str | None = "l2"
    _: KW_ONLY
    alpha: float | None = None
    l1_ratio: float = 0.0
    class_weight: Mapping[Any, float] | str | None = None
    fit_intercept: bool = True
    max_iter: int | None = None
    tol: float | None = None
    warm_start: bool = False
    solver: str | None = None
    random_state: object = None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        for name, value in settings.items():
            if name not in self.get_params():
                raise ValueError(f"The settings are {', '.join(self.get_params())}, not {name!r}")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(getattr(LogisticRegressionSettings, name))
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _require(self, name: str, fine: bool, wanted: str) -> None:
        if not fine:
            raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}")

    def _strengths(self) -> tuple[float, float]:
        """Of the L2 penalty and of the L1 penalty."""
        C, alpha, ratio = self.C, self.alpha, self.l1_ratio or 0
        known = self.penalty in ("l2", "l1", "elasticnet", None)
        self._require("penalty", known, "'l2', 'l1', 'elasticnet' or None")
        self._require("C", _within(C, 0, math.inf) and C > 0, "a number above 0")
        self._require("l1_ratio", _within(ratio, 0, 1), "from 0 (L2) to 1 (L1)")
        if alpha is not None:
            self._require("alpha", _within(alpha, 0, 1e300), "a number, 0 or more")
            self._require("C", C == 1, "left out when alpha, which is 1 / C, is given")
        strength = 1 / C if alpha is None else alpha
        if self.penalty is None:
            if C not in (1, math.inf) or alpha:
                warnings.warn("With penalty=None, C and alpha have no effect.", stacklevel=3)
            return 0, 0
        if self.penalty == "l1":
            self._require("l1_ratio", ratio in (0, 1), "left out when penalty is 'l1'")
            ratio = 1
        return strength * (1 - ratio), strength * ratio

    def _limits(self) -> tuple[float, int]:
        """The tolerance and the most steps. The settings that are left get checked here too."""
        for name in ("fit_intercept", "warm_start"):
            self._require(name, getattr(self, name) in (True, False), "True or False")
        self._require("solver", self.solver in (None, *_SOLVERS), "one of scikit-learn's")
        tol = TOLERANCE if self.tol is None else self.tol
        self._require("tol", _within(tol, 0, 1e300), "a number, 0 or more")
        return tol, MOST_STEPS if self.max_iter is None else whole(self.max_iter, "max_iter", 1)

    def _weigh(self, classes: Labels, y: Indices, counts: Floats | None) -> Floats | None:
        """Each row's weight: its own, times its class's."""
        if self.class_weight is None:
            return counts
        if isinstance(given := self.class_weight, Mapping):
            labels = classes.tolist()
            # A fold of a cross-validation may lack a class, so an extra name alone is no mistake.
            fine = set(given) <= set(labels) or set(labels) <= set(given)
            self._require("class_weight", fine, f"keyed by the classes {labels}")
            fine = all(_within(weight, 0, 1e300) for weight in given.values())
            self._require("class_weight", fine, "made of numbers, 0 or more")
            weights = np.array([given.get(label, 1) for label in labels], np.float64)
        else:
            self._require("class_weight", str(given) == "balanced", "'balanced', a dict or None")
            totals = count_classes(y, counts)
            weights = totals.mean() / totals
        return weights[y] if counts is None else weights[y] * counts


def _within(value: Any, low: float, high: float) -> bool:
    return (
        isinstance(value, (float, int, Real)) and low <= float(value) <= high
    )  # Real alone is slow
