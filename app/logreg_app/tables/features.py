"""From the chosen columns to the rows in use and their features."""

import numpy as np

from logreg_app.machine import MACHINE
from logreg_app.plurals import counted
from logreg_app.tables.columns import Column, levels
from logreg_app.tables.limits import MAX_CELLS, MAX_FEATURES, TableError
from logreg_app.tables.redundant import redundant_features
from logreg_app.tables.table import Table
from logreg_app.tables.text import listed, named_rows, quoted
from logreg_core.arrays import Floats, Indices

_CONSTANT = "has the same value in every row used"


def independent_features(X: Floats, names: list[str], notes: list[str]) -> list[int]:
    redundant = redundant_features(X)
    for feature, causes in redundant.items():
        why = f"follows exactly from {listed([names[cause] for cause in causes], 4)}"
        notes.append(f"Left out: {names[feature]} {why if causes else _CONSTANT}")
    if len(redundant) == len(names):
        raise TableError(f"No feature is left: each one {_CONSTANT}.")
    return [feature for feature in range(len(names)) if feature not in redundant]


def usable_values(column: Column) -> Floats:
    if column.problem:
        raise TableError(column.problem)
    if column.values is None:
        raise TableError(
            f"{column.name} has thousands of different values, each of which would become a "
            f"feature, and the limit is {MAX_FEATURES}. Leave it out."
        )
    if column.missing == len(column.values):
        raise TableError(f"{column.name} is empty. Leave it out.")
    return column.values


def complete_rows(table: Table, columns: list[Column], notes: list[str]) -> Indices:
    """The rows with a value in every column. Any other is noted under its first gap."""
    complete = np.ones(len(table.row_numbers), bool)
    for column in columns:
        gaps = np.isnan(usable_values(column))
        blank = gaps & complete
        notes += column.notes
        if column.strays:
            places = np.array([place for place, _ in column.strays])
            examples = [
                f"{quoted(text)} in row {table.row_numbers[at]}" for at, text in column.strays[:3]
            ]
            more = f" and {len(places) - 3:,} more" if len(places) > 3 else ""
            notes.append(
                f"{counted(len(places), 'row')} left out: {column.name} is not a number "
                f"({', '.join(examples)}{more})"
            )
            blank[places] = False
        if blank.any():
            notes.append(
                f"{counted(int(blank.sum()), 'row')} left out: {column.name} is blank "
                f"({named_rows(table.row_numbers[blank])})"
            )
        complete &= ~gaps
    if not complete.any():
        worst = max(columns, key=lambda column: column.missing)
        raise TableError(
            f"No row has a value in every chosen column. {worst.name} has the most gaps: "
            f"{counted(worst.missing, 'row')}."
        )
    return np.flatnonzero(complete)


def encode(
    columns: list[Column], categorical: list[Column], rows: Indices, notes: list[str]
) -> tuple[Floats, list[str], list[str], dict[str, tuple[str, ...]]]:
    """X, each feature's name and column, and each category's values."""
    coded = {
        column: levels(column, usable_values(column)[rows])
        for column in columns
        if column.kind != "number" or column in categorical
    }
    widths = {c: len(coded[c].labels) - 1 if c in coded else 1 for c in columns}
    _check_size(widths, len(rows))
    MACHINE.get().make_room_to_fit(len(rows), sum(widths.values()))
    X = np.empty((len(rows), sum(widths.values())), order="F")
    names: list[str] = []
    sources: list[str] = []
    for column, width in widths.items():
        block = X[:, len(names) : len(names) + width]
        if column in coded:
            labels, codes = coded[column]
            block.T[:] = codes == np.arange(1, len(labels))[:, np.newaxis]
            names += [f"{column.name}={label}" for label in labels[1:]]
        else:
            usable_values(column).take(rows, out=block[:, 0], mode="clip")
            names.append(column.name)
        sources += [column.name] * width
        if not width:
            notes.append(f"Left out: {column.name} {_CONSTANT}")
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise TableError(f"Two features would be named {quoted(twice)}. Rename one column.")
    return X, names, sources, {column.name: coded[column].labels for column in coded}


def _check_size(widths: dict[Column, int], rows: int) -> None:
    features = sum(widths.values())
    if not features:
        raise TableError(f"No feature is left: each one {_CONSTANT}.")
    limit = min(MAX_FEATURES, MAX_CELLS // rows)
    if features > limit:
        widest = max(widths, key=widths.__getitem__)
        scope = "" if limit == MAX_FEATURES else f" for {rows:,} rows"
        blame = f" {widest.name} alone makes {widths[widest]:,}." if widths[widest] > 1 else ""
        raise TableError(
            f"These columns make {features:,} features, and the limit{scope} is {limit}.{blame} "
            "Choose fewer."
        )
