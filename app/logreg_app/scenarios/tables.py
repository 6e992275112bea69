"""A user's own data as a scenario."""

from dataclasses import replace

import numpy as np

from logreg_app.plurals import counted
from logreg_app.reports import is_zero_or_one
from logreg_app.scenarios.scenario import Scenario
from logreg_app.tables import Prepared
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset, logins
from logreg_core.standardized import standardizing


def data_scenario(data: Dataset) -> Scenario:
    """In view are the first two features, with any others held at their averages."""
    axes = 0, min(1, len(data.features) - 1)
    caption = f"{counted(len(data.y), 'row')}."
    return Scenario(
        data, caption=caption, axes=axes, held_at=standardizing(data.X, data.counts).center
    )


def table_scenario(prepared: Prepared) -> Scenario:
    data, caption = prepared.data, counted(prepared.rows_used, "row")
    if tally := prepared.counts or prepared.trials or prepared.failures:
        columns = tally if prepared.counts else f"{prepared.target} and {tally}"
        caption += f" stand for {data.cases:,} cases, as counted in {columns}"
    if prepared.rows_dropped:
        verb = "is" if prepared.rows_dropped == 1 else "are"
        caption += f"; {prepared.rows_dropped:,} more with gaps {verb} left out"
    numbers = prepared.table.row_numbers[prepared.rows]
    plain = data_scenario(data)
    return replace(plain, caption=f"{caption}.", row_numbers=numbers, target=prepared.target)


def stand_in() -> Scenario:
    """For laying out a lesson that will be given its table later."""
    return data_scenario(replace(logins(), features=("x₁", "x₂"), classes=("no", "yes")))


def most_telling(prepared: Prepared, model: Model) -> tuple[int, int]:
    """The two features that move the score most, preferring measurements to 0/1s."""
    X, columns = prepared.data.X, prepared.sources
    glimpse = X[:: 1 + len(X) // 5000]
    influence = np.abs(model.w).reshape(len(columns), -1).max(axis=1) * glimpse.std(axis=0)
    first, *others = np.lexsort((influence, ~is_zero_or_one(glimpse)))[::-1].tolist()
    second = min(others, key=lambda j: columns[j] == columns[first], default=first)
    return min(first, second), max(first, second)


def poor_guess(scenario: Scenario) -> Model:
    """A level line through the middle of the data, which gives the visitor something to move."""
    data, up = scenario.data, scenario.axes[1]
    model = Model.zeros(len(data.features), len(data.classes))
    if not model.binary:
        return model
    center, spread = (values[up] for values in standardizing(data.X, data.counts))
    model.w[up] = float(f"{0.5 / spread:.1g}")
    return Model(model.w, round(float(-model.w[up] * center), 1) + 0.0)
