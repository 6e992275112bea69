"""The penalty that a visitor has chosen."""

from typing import Any

import param

from logreg_core.penalty import NO_PENALTY, Penalty


class PenaltyChoice(param.Parameterized):
    penalty: param.Selector[Any] = param.Selector(default="l2", objects=["none", "l2", "l1"])
    C = param.Number(default=1.0, bounds=(1e-6, 1e6))

    @property
    def chosen(self) -> Penalty:
        return NO_PENALTY if self.penalty == "none" else Penalty(self.penalty, self.C)
