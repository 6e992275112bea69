"""Rows that look like data and are not: totals, subtotals and footnotes."""

import re

import numpy as np

from logreg_app.tables.grid import Cells, Grid, sample
from logreg_app.tables.numbers import MARKS, Style, is_number, is_quantity, parse, read_numbers
from logreg_app.tables.text import key, named_rows, quoted

_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean)( \(.*\))?:?")
_MOST_FOOTER_ROWS = 10


def without_footer(data: Grid, width: int, notes: list[str]) -> Grid:
    for _ in range(min(_MOST_FOOTER_ROWS, len(data) - 1)):
        cells, above = data.row(-1), data[:-1]
        filled = [cell for cell in cells if cell] or [""]
        alone = len(filled) == 1 and (width > 2 or len(cells) < width)
        if _has_total_label(above, cells) or _adds_up(above, cells):
            notes.append(f"Skipped as totals: row {data.numbers[-1]}")
        elif alone and not is_quantity(filled[0]):
            notes.append(f"Skipped below the table: row {data.numbers[-1]}, {quoted(filled[0])}")
        else:
            break
        data = above
    return data


def without_subtotals(data: Grid, notes: list[str]) -> Grid:
    """A subtotal has "total" in its first cell, and the sum of the rows since the one before."""
    labels = data.cells[:-1, 0]
    named = (np.strings.find(labels, "otal") >= 0) | (np.strings.find(labels, "OTAL") >= 0)
    found: list[int] = []
    for row in np.flatnonzero(named).tolist():
        if not _holds_sums(data.row(row), data[found[-1] + 1 if found else 0 : row]):
            break
        found.append(row)
    if found:
        notes.append(f"Skipped as subtotals: {named_rows(data.numbers[found])}")
    return data.without(found)


def _has_total_label(above: Grid, cells: list[str]) -> bool:
    """A word like "Total", unless it is an ordinary label in its column, as "average" may be."""
    for column, cell in enumerate(cells):
        if _TOTAL.fullmatch(key(cell)):
            return key(cell) not in map(key, sample(above.cells[:, column], 1000))
    return False


def _adds_up(above: Grid, cells: list[str]) -> bool:
    """Whether a row with no telling label holds the sums of its columns, and not by chance."""
    numbers = [(cell, column) for column, cell in enumerate(cells) if is_number(cell)]
    if len(above) < (10 if len(numbers) == 1 and all(cells) else 3):
        return False
    # Reading whole columns is slow, and a sum nearly always outgrows the rows near it.
    for cell, column in numbers:
        near = above.cells[-50:, column]
        if not any(
            abs(parse(cell, mark) or 0)
            > np.fmax.reduce(read_numbers(near, Style(mark, percent=True)))
            for mark in MARKS
        ):
            return False
    return _holds_sums(cells, above)


def _holds_sums(cells: list[str], rows: Grid) -> bool:
    numbers = [(cell, rows.cells[:, j]) for j, cell in enumerate(cells) if is_number(cell)]
    return bool(numbers and len(rows)) and all(_is_sum(*pair) for pair in numbers)


def _is_sum(text: str, cells: Cells) -> bool:
    return any(
        (total := parse(text, mark)) is not None
        and np.isclose(np.nansum(read_numbers(cells, Style(mark, percent=True))), total, rtol=1e-4)
        for mark in MARKS
    )
