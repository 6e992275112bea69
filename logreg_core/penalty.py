"""Regularization: a charge for large weights, added to the mean log loss.

L2 adds |w|^2 / (2 C n) and L1 adds |w|_1 / (C n), as in scikit-learn. The bias is never charged.
"""

from typing import Literal, NamedTuple

import numpy as np

from logreg_core.arrays import Floats

PenaltyKind = Literal["l2", "l1"] | None


class Penalty(NamedTuple):
    kind: PenaltyKind = None
    C: float = 1.0  # smaller C, stronger penalty

    def charge(self, w: Floats, n: float) -> float:
        """What the weights add to the mean loss of n examples."""
        if self.kind == "l2":
            return float(np.square(w).sum()) / (2 * self.C * n)
        if self.kind == "l1":
            return float(np.abs(w).sum()) / (self.C * n)
        return 0.0

    def shrink(self, w: Floats, n: float, rate: float | Floats) -> Floats:
        """Pull the weights toward 0 after a step of size `rate`: a "proximal" step.

        Following the charge's gradient would overshoot 0 when C is small. This cannot, and
        under L1 it lands on exactly 0.

        >>> Penalty("l1").shrink(np.array([0.5, 0.05]), n=10, rate=1.0)
        array([0.4, 0. ])
        """
        pull = rate / (self.C * n)
        if self.kind == "l2":
            return w / (1 + pull)
        if self.kind == "l1":
            return w - np.clip(w, -pull, pull)
        return w


NO_PENALTY = Penalty()
