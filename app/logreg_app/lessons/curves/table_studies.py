"""A table, parted into the cases to train on and those held out."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from logreg_app import kit
from logreg_app.lessons.curves.studies import Study, fit_of
from logreg_app.lessons.curves.terms import HIGHEST_DEGREE
from logreg_app.scenarios.in_view import in_view, rows_of
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Floats
from logreg_core.polynomial import Term, distinct_terms
from logreg_core.split import hold_out

KINDS = {"Three quarters": "most", "Only a few": "few"}
_FEW, _FEWEST_CASES = 40, 8


def _middle_and_reach(column: Floats) -> tuple[float, float]:
    """Round numbers, so that x can be worked out by hand."""
    low, high = float(column.min()), float(column.max())
    places = 1 - math.floor(math.log10((high - low) / 2))
    middle = round((low + high) / 2, places) + 0.0
    return middle, round(max(high - middle, middle - low), places)


class TableStudies:
    def __init__(self, table: Scenario) -> None:
        scenario = in_view(table)
        self.scenario = replace(scenario, fixed_box=box_around(scenario.points, 0.06))
        data = scenario.data
        self._cases = len(data.y) if data.counts is None else float(np.ceil(data.counts).sum())
        self.terms = distinct_terms(data.X, HIGHEST_DEGREE)
        if self._cases < _FEWEST_CASES:
            raise kit.Refusal(f"it holds some cases out, so it needs {_FEWEST_CASES} or more")
        if len(self.terms) == 1:
            raise kit.Refusal(
                f"{data.features[0]} has only two values, so there is no curve to find. "
                "Add a second feature"
            )
        self.highest = sum(self.terms[-1])
        self._middle, self._reach = np.array([_middle_and_reach(x) for x in data.X.T]).T
        self.study, self.fit = lru_cache(16)(self._part), lru_cache(64)(self._fit)

    def up_to(self, degree: int) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if sum(term) <= degree)

    def _part(self, kind: str, seed: int) -> Study:
        data = self.scenario.data
        share = 0.25 if kind == "most" else max(1 - _FEW / self._cases, 0.5)
        train, held, held_cases = hold_out(data, share, seed)
        rows = np.flatnonzero(held_cases < (1 if data.counts is None else data.counts))
        scenario = replace(rows_of(self.scenario, rows), data=train)
        numbers = rows_of(self.scenario, np.flatnonzero(held_cases)).row_numbers
        return Study(scenario, held, self._middle, self._reach, numbers)

    def _fit(
        self, kind: str, terms: tuple[Term, ...], C: float, seed: int = 0
    ) -> tuple[Snapshot, Snapshot]:
        return fit_of(self.study(kind, seed), terms, C)
