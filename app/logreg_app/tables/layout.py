"""Where the table is among the cells: its header, its data, and the rows that are neither."""

import re
from collections import Counter
from statistics import median_low
from typing import NamedTuple

import numpy as np

from logreg_app.plurals import counted
from logreg_app.tables.grid import Grid
from logreg_app.tables.limits import TableError, check_shape
from logreg_app.tables.numbers import is_gap, is_number
from logreg_app.tables.text import is_missing, key, named_rows, quoted, tidy
from logreg_app.tables.totals import without_footer, without_subtotals
from logreg_core.arrays import Indices

_HEAD_ROWS = 120
_LONGEST_NAME = 200
_UNIT = re.compile(r"[(\[].*[)\]]|[-%$€£]|units?|[kcm]?[gml]|s|h|min|years?|days?|usd|eur|°[cf]")


class Layout(NamedTuple):
    names: list[str]  # "" where the header has none
    rows: Indices  # the grid's rows of data
    header: int | None
    notes: list[str]


class _Likeness(NamedTuple):
    """How a row compares with the data in its columns."""

    filled: int
    fits: int  # numbers among numbers, and familiar labels
    misfits: int  # words among numbers, and unheard-of labels


def find_layout(grid: Grid, aligned_by_spaces: bool) -> Layout:
    rows = grid.filled_rows()
    if not len(rows):
        raise TableError("There is no table here: the file is empty.")
    check_shape(0, int(grid.widths[rows].max()))
    head = [[tidy(cell) for cell in grid.row(row)] for row in rows[:_HEAD_ROWS]]
    header, first = _find_header(head, rows)
    if first == len(rows):
        raise TableError("There are no rows of data below the header.")

    notes = []
    above = first if header is None else header
    if above:
        notes.append(f"Skipped above the table: {named_rows(rows[:above] + 1)}")
    if header is None:
        notes.append("No header row was found, so the columns are named by number")
    elif first > header + 1:
        notes.append(f"Skipped as units or headings: {named_rows(rows[header + 1 : first] + 1)}")

    names = [""] * len(head[first]) if header is None else head[header]
    data = without_subtotals(grid, rows[first:], notes)
    data = without_footer(grid, data, len(names), notes)
    if (grid.widths[data] == len(names) + 1).all() and grid.row(data[0])[-1]:
        labels, _ = grid.column(0, data).distinct()
        if len(labels) == len(data):
            names = ["", *names]  # R writes row names with no heading above them
    check_shape(len(data), len(names))
    notes += _check_widths(grid, data, len(names), aligned_by_spaces)
    names = [name[:_LONGEST_NAME] for name in names]
    return Layout(names, data, None if header is None else int(rows[header]), notes)


def _likenesses(head: list[list[str]]) -> list[_Likeness]:
    width = max(map(len, head))
    columns = list(zip(*(row + [""] * (width - len(row)) for row in head), strict=True))
    fits, misfits = np.zeros((2, len(head)), int)
    worded = []
    for column in columns:
        present = np.array([not is_gap(cell) for cell in column])
        numbers = np.array([is_number(cell) for cell in column])
        lower = slice(len(head) // 2, None)  # titles and headings are above this
        if 2 * numbers[lower].sum() > present[lower].sum():
            fits += numbers
            misfits += present & ~numbers
        else:
            worded.append(["" if is_missing(cell) else key(cell) for cell in column])
    # A header that is repeated further down must not make its own words familiar.
    ordinary = np.flatnonzero(misfits == 0)
    for labels in worded:
        seen = Counter(labels[row] for row in ordinary if labels[row])
        if 2 * (len(seen) - 1) <= seen.total():  # labels repeat, all but the header's
            fits += [seen[label] > 1 for label in labels]
            misfits += [bool(label) and seen[label] <= 1 for label in labels]
    filled = [sum(map(bool, row)) for row in head]
    return list(map(_Likeness, filled, fits.tolist(), misfits.tolist()))


def _find_header(head: list[list[str]], rows: Indices) -> tuple[int | None, int]:
    """The places in `head` of the header, if there is one, and of the first row of data."""
    likes = _likenesses(head)
    usual = median_low(like.filled for like in likes[len(likes) // 2 :])
    counting = [str(number) for number in range(len(head[0]))]
    if len(counting) > 2 and head[0] in (counting, ["", *counting[:-1]]):
        return 0, 1  # pandas numbers the columns that have no names

    def is_data(like: _Likeness) -> bool:
        return like.fits > 0 and like.misfits == 0 and like.filled >= usual

    def merit(at: int) -> tuple[bool, int, bool]:
        words = {key(cell) for cell in head[at] if cell}
        all_units = all(_UNIT.fullmatch(word) for word in words)
        after_gap = at > 0 and bool(rows[at] > rows[at - 1] + 1)
        return not all_units, len(words) - likes[at].fits, after_gap

    wide = [at for at, like in enumerate(likes) if 2 * like.filled > usual]
    surely_data = next((at for at in wide if is_data(likes[at])), None)
    if surely_data is None:
        return (wide[0], wide[0] + 1) if wide else (0, 1)
    candidates = [
        at for at in wide if at < surely_data and (likes[at].misfits or not likes[at].fits)
    ]
    if not candidates:
        return None, next(at for at, like in enumerate(likes) if like.fits)
    header = max(candidates, key=merit)
    first = header + 1
    while not likes[first].fits and not all(map(is_gap, head[first][1:])):
        first += 1
    return header, first


def _check_widths(grid: Grid, rows: Indices, width: int, aligned_by_spaces: bool) -> list[str]:
    widths = grid.widths[rows]
    if aligned_by_spaces and (widths != width).any():
        row = rows[widths != width][0]
        raise TableError(
            f"Row {row + 1} has {counted(int(grid.widths[row]), 'cell')}, but the table has "
            f"{counted(width, 'column')}. With spaces as the separator, write NA in empty cells "
            "and put quotes around text that contains a space."
        )
    long = rows[widths > width]
    for column in range(width, int(widths.max())):
        extra = grid.column(column, long)
        if len(filled := np.flatnonzero(extra.ends > extra.starts)):
            raise TableError(
                f"Row {long[filled[0]] + 1} has more cells than the table's "
                f"{counted(width, 'column')}: {quoted(extra[filled[:1]].texts()[0])} is left over. "
                "Put quotes around any value that contains the separator."
            )
    short = rows[widths < np.median(widths).clip(max=width)]
    if len(short):
        return [f"Too few cells, so the last ones count as blank: {named_rows(short + 1)}"]
    return []
