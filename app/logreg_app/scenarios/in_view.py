"""A table cut down to what one picture shows: the features in view, and rows enough to see."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_core.arrays import Indices
from logreg_core.datasets import Dataset
from logreg_core.split import stratified_split

MOST_ROWS = 1000
_FEWEST_OF_A_CLASS = 50  # in a sample, if the table has them
_Table = TypeVar("_Table", Scenario, Dataset)
_Made = TypeVar("_Made")


def once_for_each(make: Callable[[_Table], _Made]) -> Callable[[_Table], _Made]:
    """A cache for the visitors who share a table. It lets go when the table does."""
    made: WeakKeyDictionary[_Table, _Made] = WeakKeyDictionary()

    def recall(table: _Table) -> _Made:
        if table not in made:
            made[table] = make(table)
        return made[table]

    return recall


def rows_of(scenario: Scenario, rows: Indices) -> Scenario:
    """They keep their numbers."""
    data = scenario.data
    counts = None if data.counts is None else data.counts[rows]
    numbers = rows + 1 if scenario.row_numbers is None else scenario.row_numbers[rows]
    part = replace(data, X=data.X[rows], y=data.y[rows], counts=counts)
    return replace(scenario, data=part, row_numbers=numbers)


def _sample(data: Dataset) -> tuple[Indices, str]:
    """Its rows, and what to say of them."""
    total, words = len(data.y), f"a random {{:,}} of the table’s {len(data.y):,} rows"
    if total <= MOST_ROWS:
        return np.arange(total), ""
    rows, rare = stratified_split(data.y, MOST_ROWS / total)[1], np.bincount(data.y).argmin()
    members = np.flatnonzero(data.y == rare)
    if np.count_nonzero(data.y[rows] == rare) >= min(_FEWEST_OF_A_CLASS, len(members)):
        return rows, words.format(len(rows))
    kept = members[:: max(len(members) // _FEWEST_OF_A_CLASS, 1)][:_FEWEST_OF_A_CLASS]
    rows = np.union1d(rows[data.y[rows] != rare][: MOST_ROWS - len(kept)], kept)
    return rows, f"{words.format(len(rows))}, with more than their share of the rare class"


def need_two_classes(data: Dataset) -> None:
    if len(data.classes) != 2:
        raise Refusal(
            f"this lesson is about two classes, and the table has {len(data.classes)}. "
            "Make one class the positive one, against all the rest"
        )


def in_view(table: Scenario) -> Scenario:
    """Two classes, and one or two features that vary. The caption says what is left out."""
    data, axes = table.data, list(dict.fromkeys(table.axes))
    need_two_classes(data)
    rows, sampled = _sample(data)
    part = rows_of(table, rows)
    varying = [axis for axis in axes if np.ptp(part.data.X[:, axis]) > 0]
    if not varying:
        still = " or ".join(data.features[axis] for axis in axes) + f" in {sampled}" * bool(sampled)
        raise Refusal(f"nothing varies in {still}. Choose other features")
    names = [data.features[axis] for axis in varying]
    narrow = replace(part.data, X=part.data.X[:, varying], features=tuple(names))
    said = [f"Of the {len(data.features):,} features, this lesson uses only {' and '.join(names)}."]
    said *= len(varying) < len(data.features)
    said += [f"For speed, the lesson works on {sampled}."] * bool(sampled)
    said += ["Each row counts once for every case that it stands for."] * (data.counts is not None)
    return replace(
        part, data=narrow, axes=(0, len(varying) - 1), held_at=None, caption=" ".join(said)
    )


def as_plane(scenario: Scenario) -> Scenario:
    """A single feature gets the class, 0 or 1, for its second axis."""
    data = scenario.data
    if len(data.features) > 1:
        return scenario
    X = np.column_stack([data.X, data.y])
    box = (scenario.fixed_box or box_around(X, 0.07))._replace(bottom=-0.1, top=1.1)
    flat = replace(data, X=X, features=(data.features[0], "y"))
    return replace(scenario, data=flat, axes=(0, 1), fixed_box=box)
