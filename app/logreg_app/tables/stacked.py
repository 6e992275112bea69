"""Several tables in one file, one below another."""

from itertools import pairwise

import numpy as np

from logreg_app.tables.gaps import is_gap
from logreg_app.tables.grid import Grid
from logreg_app.tables.numbers import is_quantity
from logreg_app.tables.text import key, name_key, named_rows
from logreg_app.tables.words import OUTCOME_NAME

_TITLE_ROWS = 3
_ROWS_COMPARED = 20
_MOST_GAPS = 20


def one_table(grid: Grid, target: str | None, notes: list[str]) -> Grid:
    """The longest of the tables, or of those that have the target."""
    steps = np.diff(grid.numbers)
    # Some programs write an empty line after every row.
    gaps = np.flatnonzero(steps > steps.min(initial=2))[:_MOST_GAPS] + 1
    near_gaps = {gap + below for gap in gaps.tolist() for below in range(_TITLE_ROWS + 1)}
    starts = [0]
    for row in sorted(near_gaps | set(range(len(grid))[-_ROWS_COMPARED:])):
        if row < len(grid) - 1 and _is_new_header(grid, row, starts[-1], row in near_gaps):
            while not any(map(is_quantity, grid.row(row - 1))):
                row -= 1  # its title
            starts.append(row)
    tables = [grid[start:end] for start, end in pairwise([*starts, len(grid)])]

    def merit(table: Grid) -> tuple[bool, int]:
        words = map(name_key, table.cells[:_ROWS_COMPARED].ravel().tolist())
        if target is None:  # a summary may name the outcome too, but it is short
            return len(table) > 10 and any(map(OUTCOME_NAME.fullmatch, words)), len(table)
        return name_key(target) in words, len(table)

    best = max(tables, key=merit) if len(tables) > 1 else tables[0]
    for other in tables:
        if other is not best:
            first, last = other.numbers[[0, -1]]
            notes.append(f"Skipped as another table: rows {first} to {last}")
    return best


def _is_new_header(grid: Grid, row: int, start: int, near_gap: bool) -> bool:
    """Words with numbers under them, below rows of data that hold none of those words."""
    cells = grid.row(row)
    if any(map(is_quantity, cells)) or sum(not is_gap(cell) for cell in cells) < 2:
        return False
    pairs = zip(cells, grid.row(row + 1), strict=False)
    if sum(not is_gap(cell) and is_quantity(below) for cell, below in pairs) < 2 - near_gap:
        return False
    if cells in map(grid.row, range(start, min(row, start + _ROWS_COMPARED))):
        return False  # the same table goes on
    above = map(grid.row, range(max(start, row - _ROWS_COMPARED), row))
    data = [each for each in above if any(map(is_quantity, each))]
    seen = {(place, key(cell)) for each in data for place, cell in enumerate(each) if cell}
    return len(data) > 2 and not seen & set(enumerate(map(key, cells)))


def without_repeated_header(data: Grid, names: list[str], notes: list[str]) -> Grid:
    """Files that were joined end to end, and printed pages, have the header more than once."""
    if sum(map(bool, names)) < 2:
        return data
    place = next(place for place, name in enumerate(names) if name)
    alike = np.flatnonzero(data.cells[:, place] == names[place]).tolist()
    repeats = [row for row in alike[:5000] if data.row(row) == names]
    if not repeats or len(repeats) == len(data):
        return data
    notes.append(f"Skipped as the header again: {named_rows(data.numbers[repeats])}")
    return data.without(repeats)
