"""The churn model that two lessons work with, and its example customers."""

from typing import NamedTuple

import numpy as np

from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS
from logreg_core.model import score, sigmoid


class Customer(NamedTuple):
    months: int
    tickets: int
    autopay: int

    @property
    def terms(self) -> list[float]:
        """The bias, then each feature times its weight."""
        return [CHURN_BIAS, *np.multiply(CHURN_WEIGHTS, self).tolist()]

    @property
    def z(self) -> float:
        # Tenths are not exact in binary, and terms that cancel must give exactly 0.
        return round(float(score(np.array(self), np.array(CHURN_WEIGHTS), CHURN_BIAS)), 9) + 0.0

    @property
    def p(self) -> float:
        return float(sigmoid(self.z))


EXAMPLES = {"A": Customer(3, 4, 0), "B": Customer(12, 1, 1), "C": Customer(9, 4, 1)}
