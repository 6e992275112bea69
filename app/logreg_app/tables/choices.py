"""From a Table and the user's choices to a Dataset."""

from dataclasses import dataclass, replace

import numpy as np

from logreg_app.tables.columns import Column
from logreg_app.tables.counts import find_counts, partner_of, read_counts, successes_advice
from logreg_app.tables.features import complete_rows, encode, independent_features, usable_values
from logreg_app.tables.limits import TableError
from logreg_app.tables.suitable import names_groups
from logreg_app.tables.table import Table
from logreg_app.tables.target import as_outcome, place_of, read_classes, target_levels
from logreg_app.tables.text import advice, listed, quoted
from logreg_core.arrays import Floats, Indices
from logreg_core.datasets import Dataset


@dataclass(frozen=True)
class Choices:
    target: str
    features: tuple[str, ...] | None = None  # None for the defaults
    categorical: tuple[str, ...] = ()  # numbers that are really categories
    positive: str | None = None  # this class against the rest
    counts: str | None = None  # the cases in each row; None to look for such a column, "" for none
    trials: str | None = None  # the target counts successes, out of this column
    failures: str | None = None  # or against this one


@dataclass(frozen=True, eq=False)
class Prepared:
    data: Dataset  # of two classes, the positive one is second
    table: Table
    target: str
    outcomes: tuple[str, ...]  # what the positive class can be chosen from
    sources: tuple[str, ...]  # the column that each feature came from
    levels: dict[str, tuple[str, ...]]  # each category column's values, the reference first
    rows: Indices  # each row's place in the table; a row of trials is there once for each class
    rows_dropped: int
    notes: tuple[str, ...]
    counts: str | None = None
    trials: str | None = None
    failures: str | None = None

    @property
    def positive(self) -> str | None:
        return self.data.classes[1] if len(self.data.classes) == 2 else None

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.sources))

    @property
    def baselines(self) -> dict[str, str]:
        """For each category column, the value that has no feature."""
        return {name: labels[0] for name, labels in self.levels.items()}

    @property
    def rows_used(self) -> int:
        return len(self.table.row_numbers) - self.rows_dropped


def prepare(table: Table, choices: Choices) -> Prepared:
    if len(table.columns) < 2:
        raise TableError(
            "Only one column was found, and a fit needs a target and a feature. Separate the "
            "columns with commas, semicolons, tabs, vertical bars or spaces."
        )
    notes, target = list(table.notes), table.column(choices.target)
    grouped = bool(choices.trials or choices.failures)
    outcomes = () if grouped else target_levels(target, choices.positive is not None)
    tally = _tally(table, choices, target, notes)
    columns = _feature_columns(table, choices, target, tally, notes)
    outcome = target if grouped else as_outcome(target)
    rows = complete_rows(table, [outcome, *filter(None, [tally]), *columns], notes)
    dropped = len(table.row_numbers) - len(rows)
    if tally and grouped:
        rows, counts, classes, y = _successes(table, choices, target, tally, rows)
    else:
        counts = None
        if tally:
            counts = read_counts(table, tally, rows)
            rows, counts = rows[counts > 0], counts[counts > 0]
            if not len(rows):
                raise TableError(f"{tally.name} is 0 in every row, so there are no cases to fit.")
        classes, y = read_classes(outcome, usable_values(outcome)[rows], choices.positive)
    if len(classes) > 2:
        if any(partner_of(table, target)):
            notes.append(successes_advice(f"Each number in {target.name} is read as a class."))
        for rare in np.flatnonzero(np.bincount(y, counts) == 1):
            row = table.row_numbers[rows[y == rare][0]]
            notes.append(f"Only row {row} has the class {quoted(classes[rare])}")

    categorical = list(map(table.column, choices.categorical))
    X, names, sources, labels = encode(columns, categorical, rows, notes)
    kept = independent_features(X, names, notes)
    X = X if len(kept) == len(names) else X[:, kept]
    data = Dataset(X, y, tuple(names[j] for j in kept), classes, counts)
    origins = tuple(sources[j] for j in kept)
    labels = {name: labels[name] for name in labels if name in origins}
    role = "trials" if choices.trials else "failures" if choices.failures else "counts"
    found = data, table, target.name, outcomes or classes, origins, labels, rows, dropped
    named = [
        tally.name if tally and role == each else None for each in ("counts", "trials", "failures")
    ]
    return Prepared(*found, tuple(notes), *named)


def _tally(table: Table, choices: Choices, target: Column, notes: list[str]) -> Column | None:
    """The column of counts, trials or failures, if there is one."""
    named = [name for name in (choices.counts, choices.trials, choices.failures) if name]
    if len(named) > 1:
        options = "--counts, --trials and --failures.", "Counts, Trials and Failures."
        raise TableError(advice("Choose only one of", *options))
    if named:
        if (column := table.column(named[0])) is target:
            raise TableError(f"{target.name} is the target, so the counts need another column.")
        return column
    wanted = list(map(table.column, (*(choices.features or ()), *choices.categorical)))
    return find_counts(table, target, wanted, notes) if choices.counts is None else None


def _successes(
    table: Table, choices: Choices, target: Column, tally: Column, rows: Indices
) -> tuple[Indices, Floats, tuple[str, ...], Indices]:
    """Each row becomes one for its failures and one for its successes: rows, counts, classes, y."""
    won, other = read_counts(table, target, rows), read_counts(table, tally, rows)
    lost = other - won if choices.trials else other
    for at in np.flatnonzero(lost < 0)[:1]:
        start = (
            f"Row {table.row_numbers[rows[at]]} has {won[at]:.0f} in {target.name}, out of only "
            f"{other[at]:.0f} in {tally.name}. If {tally.name} counts the failures,"
        )
        raise TableError(advice(start, "use --failures.", "choose it under Failures."))
    classes = (f"not {target.name}" if choices.trials else tally.name, target.name)
    counts = np.column_stack([lost, won])
    if choices.positive and not place_of(replace(target, kind="text"), classes, choices.positive):
        classes, counts = (classes[1], classes[0]), counts[:, ::-1]
    for empty in np.flatnonzero(counts.sum(axis=0) == 0):
        raise TableError(f"No case is {quoted(classes[empty])}. A fit needs both classes.")
    places, y = np.nonzero(counts)
    return rows[places], counts[places, y], classes, y


def _feature_columns(
    table: Table, choices: Choices, target: Column, tally: Column | None, notes: list[str]
) -> list[Column]:
    if choices.features is not None:
        columns = list(dict.fromkeys(map(table.column, choices.features)))
        if target in columns:
            raise TableError(f"{target.name} is the target, so it cannot be a feature too.")
        if not (columns := [column for column in columns if column is not tally]):
            raise TableError("Choose at least one feature.")
        return columns
    categorical = list(map(table.column, choices.categorical))
    others = [column for column in table.columns if column not in (target, tally)]
    if not others:
        raise TableError("No column is left to be a feature.")
    unused = [column for column in others if column.left_out and column not in categorical]
    if tally and unused == others:  # each group has just one row, so its name looks like an ID
        unused = [column for column in others if not names_groups(column)]
    reasons = [f"{column.name} {column.left_out}" for column in unused]
    if len(unused) == len(others):
        start = f"No column makes a good feature: {listed(reasons)}. To use one anyway,"
        raise TableError(advice(start, "name it with --features.", "tick it under Features."))
    notes += [f"Left out: {reason}" for reason in reasons]
    notes += [
        note
        for column in unused
        if column.kind == "category"
        for note in column.notes[-1:]
        if column.missing
    ]
    return [column for column in others if column not in unused]
