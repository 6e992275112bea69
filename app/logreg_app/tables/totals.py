"""Rows that look like data and are not: totals, subtotals and footnotes."""

import re

import numpy as np

from logreg_app.tables.grid import Cells, Grid
from logreg_app.tables.numbers import MARKS, is_number, parse, read_numbers
from logreg_app.tables.text import key, named_rows, quoted, tidy
from logreg_core.arrays import Indices

_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean)( \(.*\))?:?")
_MOST_FOOTER_ROWS = 10


def without_footer(grid: Grid, rows: Indices, width: int, notes: list[str]) -> Indices:
    for _ in range(min(_MOST_FOOTER_ROWS, len(rows) - 1)):
        cells = [tidy(cell) for cell in grid.row(rows[-1])]
        filled = [cell for cell in cells if cell] or [""]
        if _has_total_label(grid, rows[:-1], cells) or _adds_up(grid, rows[:-1], cells):
            notes.append(f"Skipped as totals: row {rows[-1] + 1}")
        elif len(filled) == 1 and (width > 2 or len(cells) == 1) and not is_number(filled[0]):
            notes.append(f"Skipped below the table: row {rows[-1] + 1}, {quoted(filled[0])}")
        else:
            break
        rows = rows[:-1]
    return rows


def without_subtotals(grid: Grid, rows: Indices, notes: list[str]) -> Indices:
    """A subtotal has "total" in its first cell, and the sum of the rows since the one before."""
    block = grid.column(0, rows[:-1]).block()
    labels = (block | 0x20).view(f"S{block.shape[1]}").ravel()  # in lowercase
    found: list[int] = []
    for at in np.flatnonzero(np.strings.find(labels, b"total") >= 0).tolist():
        group = rows[found[-1] + 1 if found else 0 : at]
        cells = enumerate(grid.row(rows[at]))
        if not _all_sums([(cell, grid.column(j, group)) for j, cell in cells if is_number(cell)]):
            break
        found.append(at)
    if found:
        notes.append(f"Skipped as subtotals: {named_rows(rows[found] + 1)}")
    return np.delete(rows, found)


def _has_total_label(grid: Grid, above: Indices, cells: list[str]) -> bool:
    """A word like "Total", unless it is an ordinary label in its column, as "average" may be."""
    for column, cell in enumerate(cells):
        if _TOTAL.fullmatch(key(cell)):
            return key(cell) not in map(key, grid.column(column, above).sample(1000))
    return False


def _adds_up(grid: Grid, above: Indices, cells: list[str]) -> bool:
    """Whether a row with no telling label holds the sums of its columns, and not by chance."""
    numbers = [(cell, column) for column, cell in enumerate(cells) if is_number(cell)]
    if len(above) < (10 if len(numbers) == 1 and all(cells) else 3):
        return False
    # Reading whole columns is slow, and a sum nearly always outgrows the rows near it.
    for cell, column in numbers:
        near = grid.column(column, above[-50:])
        if not any(
            abs(parse(cell, mark) or 0) > np.fmax.reduce(read_numbers(near, mark)[0])
            for mark in MARKS
        ):
            return False
    return _all_sums([(cell, grid.column(column, above)) for cell, column in numbers])


def _all_sums(pairs: list[tuple[str, Cells]]) -> bool:
    return bool(pairs) and all(_is_sum(*pair) for pair in pairs)


def _is_sum(text: str, cells: Cells) -> bool:
    return len(cells) > 0 and any(
        (total := parse(text, mark)) is not None
        and np.isclose(np.nansum(read_numbers(cells, mark)[0]), total, rtol=1e-4)
        for mark in MARKS
    )
