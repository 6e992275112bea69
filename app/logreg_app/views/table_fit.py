"""A table's usual fit, for the lessons that read a finished model."""

from typing import NamedTuple

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.reports import is_zero_or_one
from logreg_app.reports.fit import best_fit, usual_steps
from logreg_app.scenarios.in_view import need_two_classes, once_for_each
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.solver import Solution
from logreg_core.standardized import standardizing

_FLAT = 0.01  # a spread of scores that leaves every probability within a point of the others


class Column(NamedTuple):
    name: str
    weight: float
    step: float  # a change that is large enough to see
    is_switch: bool  # it is 0 or 1
    influence: float  # how far it typically moves a score, whatever its units

    @property
    def short_name(self) -> str:
        return formats.shortened(self.name, 32)

    @property
    def shift(self) -> float:
        """What one step adds to the score."""
        return self.weight * self.step

    def change(self, by: float | None = None) -> str:
        """As the subject of a sentence."""
        by = self.step if by is None else by
        if self.is_switch:
            return f"Taking {self.short_name} from 0 to 1"
        return (
            f"{'Raising' if by >= 0 else 'Lowering'} {self.short_name} by {formats.plain(abs(by))}"
        )


class TableFit(NamedTuple):
    model: Model
    columns: list[Column]
    separation: Solution | None
    warning: str

    @property
    def strongest(self) -> int:
        """The place of the column with the most influence."""
        return max(range(len(self.columns)), key=lambda j: self.columns[j].influence)


@once_for_each
def table_fit(data: Dataset) -> TableFit:
    """What Your data and the `fit` command give by default."""
    need_two_classes(data)
    _, solution, separation, notes = best_fit(data, None)
    if solution.model.scores(data.X).std() < _FLAT:
        raise kit.Refusal(
            "the best fit gives every row about the same probability, so there is nothing "
            "to read from it. Choose columns that tell the classes apart"
        )
    facts = solution.w.tolist(), usual_steps(data.X), is_zero_or_one(data.X).tolist()
    influences = np.abs(solution.w) * standardizing(data.X, data.counts).spread
    columns = list(map(Column, data.features, *facts, influences.tolist()))
    warning = " ".join(f"{note}." for note in notes)
    return TableFit(solution.model, columns, separation, warning)
