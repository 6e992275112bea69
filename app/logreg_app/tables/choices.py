"""From a Table and the user's choices to a Dataset."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg_app.plurals import counted
from logreg_app.tables.columns import Column, levels
from logreg_app.tables.defaults import default_features
from logreg_app.tables.limits import MAX_CELLS, MAX_FEATURES, TableError
from logreg_app.tables.redundant import redundant_features
from logreg_app.tables.table import Table
from logreg_app.tables.target import read_classes, target_levels
from logreg_app.tables.text import listed, named_rows, quoted
from logreg_core.arrays import Floats, Indices
from logreg_core.datasets import Dataset

_CONSTANT = "has the same value in every row used"


@dataclass(frozen=True)
class Choices:
    target: str
    features: tuple[str, ...] | None = None  # None for the defaults
    categorical: tuple[str, ...] = ()  # numbers that are really categories
    positive: str | None = None  # this class against the rest


@dataclass(frozen=True, eq=False)
class Prepared:
    data: Dataset  # of two classes, the positive one is second
    target: str
    sources: tuple[str, ...]  # the column that each feature came from
    baselines: dict[str, str]  # for each category column, the value that has no feature
    rows: Indices  # the places in the table of the rows in use
    rows_dropped: int
    notes: tuple[str, ...]

    @property
    def positive(self) -> str | None:
        return self.data.classes[1] if len(self.data.classes) == 2 else None


def prepare(table: Table, choices: Choices) -> Prepared:
    target = table.column(choices.target)
    target_levels(target, against_the_rest=choices.positive is not None)
    categorical = [table.column(name) for name in choices.categorical]
    notes = list(table.notes)
    columns = _feature_columns(table, target, choices.features, categorical, notes)
    rows = _complete_rows(table, [target, *columns], notes)
    classes, y = read_classes(target, _values(target)[rows], choices.positive)
    X, names, sources, baselines = _encode(columns, categorical, rows, notes)

    redundant = redundant_features(X)
    for feature, causes in redundant.items():
        why = f"follows exactly from {listed([names[cause] for cause in causes], 4)}"
        notes.append(f"Left out: {names[feature]} {why if causes else _CONSTANT}")
    kept = [feature for feature in range(len(names)) if feature not in redundant]
    if not kept:
        raise TableError(f"No feature is left: each one {_CONSTANT}.")
    if len(classes) > 2:
        for rare in np.flatnonzero(np.bincount(y) == 1):
            row = table.row_numbers[rows[y == rare][0]]
            notes.append(f"Only row {row} has the class {quoted(classes[rare])}")
    data = Dataset(X[:, kept] if redundant else X, y, tuple(names[j] for j in kept), classes)
    dropped = len(table.row_numbers) - len(rows)
    origins = tuple(sources[j] for j in kept)
    return Prepared(data, target.name, origins, baselines, rows, dropped, tuple(notes))


def _values(column: Column) -> Floats:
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


def _feature_columns(
    table: Table,
    target: Column,
    names: Sequence[str] | None,
    categorical: list[Column],
    notes: list[str],
) -> list[Column]:
    if names is not None:
        columns = list(dict.fromkeys(map(table.column, names)))
        if target in columns:
            raise TableError(f"{target.name} is the target, so it cannot be a feature too.")
        if not columns:
            raise TableError("Choose at least one feature.")
        return columns
    wanted = {*default_features(table, target.name), *(column.name for column in categorical)}
    others = [column for column in table.columns if column is not target]
    unused = [f"{c.name} {c.left_out}" for c in others if c.name not in wanted]
    if len(unused) == len(others):
        raise TableError(
            f"No column makes a good feature: {listed(unused)}. Choose one to use it anyway."
        )
    notes += [f"Left out: {reason}" for reason in unused]
    return [column for column in others if column.name in wanted]


def _complete_rows(table: Table, columns: list[Column], notes: list[str]) -> Indices:
    """The rows with a value in every column. Any other is noted under its first gap."""
    complete = np.ones(len(table.row_numbers), bool)
    for column in columns:
        gaps = np.isnan(_values(column))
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


def _encode(
    columns: list[Column], categorical: list[Column], rows: Indices, notes: list[str]
) -> tuple[Floats, list[str], list[str], dict[str, str]]:
    """X, each feature's name and column, and each category's first value: its baseline."""
    coded = {
        column: levels(column, _values(column)[rows])
        for column in columns
        if column.kind != "number" or column in categorical
    }
    widths = {c: len(coded[c].labels) - 1 if c in coded else 1 for c in columns}
    _check_size(widths, len(rows))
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
            block[:, 0] = _values(column)[rows]
            names.append(column.name)
        sources += [column.name] * width
        if not width:
            notes.append(f"Left out: {column.name} {_CONSTANT}")
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise TableError(f"Two features would be named {quoted(twice)}. Rename one column.")
    return X, names, sources, {column.name: coded[column].labels[0] for column in coded}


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
