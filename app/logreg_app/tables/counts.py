"""Counted tables, in which a row stands for many cases."""

import numpy as np
from numpy.typing import NDArray

from logreg_app.tables.columns import Column
from logreg_app.tables.limits import MAX_CASES, TableError
from logreg_app.tables.table import Table
from logreg_app.tables.text import advice, name_key, quoted
from logreg_app.tables.words import COUNTS_NAME, FAILURES_NAME, TRIALS_NAME
from logreg_core.arrays import Floats, Indices

_SMALL_CELLS = 20_000  # up to this size, a column of any name may turn out to hold the counts


def whole_numbers(column: Column) -> Floats | None:
    """The column's values, if they could be counts."""
    if column.kind != "number" or column.values is None or column.problem:
        return None
    return None if _uncountable(column.values).any() else column.values


def _uncountable(values: Floats) -> NDArray[np.bool_]:
    return (values < 0) | (values > MAX_CASES) | (values % 1 > 0)


def read_counts(table: Table, column: Column, rows: Indices) -> Floats:
    if column.kind != "number" or column.values is None:
        raise TableError(f"{column.name} cannot count cases, because it does not hold numbers.")
    for row in rows[_uncountable(column.values[rows])][:1]:
        raise TableError(
            f"{column.name} is {quoted(column.texts(slice(row, row + 1))[0])} in row "
            f"{table.row_numbers[row]}, but a count is a whole number from 0 to {MAX_CASES:,}."
        )
    return column.values[rows]


def find_counts(
    table: Table, target: Column, wanted: list[Column], notes: list[str]
) -> Column | None:
    """The frequency column, if its name and the table's shape leave no doubt."""
    small = len(table.row_numbers) * len(table.columns) <= _SMALL_CELLS
    for column in reversed(table.columns):
        named = COUNTS_NAME.fullmatch(name_key(column.name))
        if column is target or not (named or small):
            continue
        if whole_numbers(column) is None:
            continue
        tallied = _is_tally(table, target, column, complete=not named)
        if named and tallied and column not in wanted:
            start = f"Each row stands for as many cases as {column.name} says. If not,"
            notes.append(advice(start, "add --counts=", "change Counts"))
            return column
        if (named or tallied) and not column.left_out:
            start = f"Each row is one case. If {column.name} says how many cases it stands for,"
            notes.append(
                advice(start, f"add --counts {quoted(column.name)}", "choose it under Counts")
            )
    return None


def _is_tally(table: Table, target: Column, counts: Column, complete: bool) -> bool:
    """Whether each combination of the other columns is listed once for each class."""
    groups = np.zeros(len(table.row_numbers), np.intp)
    for column in table.columns:
        if column not in (target, counts) and column.values is not None and not _is_id(column):
            groups = _crossed(groups, column.values)
            if groups.max() + 1 > 0.75 * len(groups):
                return False
    if target.values is None or _crossed(groups, target.values).max() + 1 < len(groups):
        return False
    return not complete or (groups.max() + 1) * len(np.unique(target.values)) == len(groups) > 3


def _is_id(column: Column) -> bool:
    """In a small table, labels that repeat only once for each class may look like free text."""
    return bool(column.left_out) and len(np.unique(column.texts(slice(2000)))) == len(
        column.cells[:2000]
    )


def _crossed(groups: Indices, values: Floats) -> Indices:
    codes = np.unique(values, return_inverse=True)[1]
    return np.unique(groups * np.int64(len(values)) + codes, return_inverse=True)[1]


def partner_of(table: Table, successes: Column) -> tuple[str | None, str | None]:
    """The columns that, by their names and numbers, hold these successes' trials or failures."""
    won = whole_numbers(successes)
    if won is None or not (won > 1).any():
        return None, None
    for column in table.columns:
        if column is not successes and (values := whole_numbers(column)) is not None:
            if TRIALS_NAME.fullmatch(name_key(column.name)) and not (values < won).any():
                return column.name, None
            if FAILURES_NAME.fullmatch(name_key(column.name)):
                return None, column.name
    return None, None


def successes_advice(fact: str, end: str = "") -> str:
    return advice(
        fact,
        f"If it counts successes, name the column of trials with --trials, "
        f"or of failures with --failures{end}",
        f"If it counts successes, choose the column of Trials or of Failures{end}",
    )
