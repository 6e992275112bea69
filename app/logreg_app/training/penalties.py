"""The penalty that a visitor has chosen."""

from typing import Any

import param

from logreg_core.penalty import NO_PENALTY, Penalty

KINDS = {"None": "none", "L2": "l2", "L1": "l1"}


class PenaltyChoice(param.Parameterized):
    penalty: Any = param.Selector(default="l2", objects=KINDS)
    C = param.Number(1.0, bounds=(1e-6, 1e6), softbounds=(0.001, 1000))

    @property
    def chosen(self) -> Penalty:
        return Penalty(self.penalty, self.C) if self.penalty in ("l1", "l2") else NO_PENALTY


class TablePenalty(PenaltyChoice):
    """On Auto there is none, unless the table is separated."""

    penalty: Any = param.Selector(default="auto", objects={"Auto": "auto"} | KINDS)

    @property
    def asked(self) -> Penalty | None:
        return None if self.penalty == "auto" else self.chosen
