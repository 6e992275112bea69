"""Where the table is among the cells: its header, its data, and the rows that are neither."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from logreg_app.plurals import counted
from logreg_app.tables.gaps import is_gap, is_missing
from logreg_app.tables.grid import Grid, distinct
from logreg_app.tables.limits import TableError, check_shape
from logreg_app.tables.numbers import is_quantity
from logreg_app.tables.stacked import one_table, without_repeated_header
from logreg_app.tables.text import key, name_key, named_rows, quoted
from logreg_app.tables.totals import without_footer, without_subtotals

_HEAD_ROWS = 120
_LONGEST_NAME = 200
_UNIT = re.compile(r"[(\[].*[)\]]|[-%$€£]|units?|[kcm]?[gml]|s|h|min|years?|days?|usd|eur|°[cf]")
_YEAR = re.compile(r"(19|20)\d\d")


class Layout(NamedTuple):
    names: list[str]  # "" where the header has none
    data: Grid
    header: int | None  # its row number
    notes: list[str]


class _Likeness(NamedTuple):
    """How a row compares with the data in its columns."""

    filled: int
    fits: int  # numbers among numbers, and familiar labels
    misfits: int  # words among numbers, and unheard-of labels


def find_layout(grid: Grid, aligned_by_spaces: bool, target: str | None) -> Layout:
    if not len(grid):
        raise TableError("There is no table here: the file is empty.")
    notes: list[str] = []
    grid = one_table(grid, target, notes)
    head = [grid.row(row) for row in range(min(len(grid), _HEAD_ROWS))]
    header, first = _find_header(head, grid, aligned_by_spaces, target)
    if first == len(grid):
        raise TableError("There are no rows of data below the header.")

    if above := (first if header is None else header):
        notes.append(f"Skipped above the table: {named_rows(grid.numbers[:above])}")
    if header is None:
        notes.append("No header row was found, so the columns are named by number")
    elif first > header + 1:
        skipped = grid.numbers[header + 1 : first]
        notes.append(f"Skipped as units or headings: {named_rows(skipped)}")

    names = [""] * len(head[first]) if header is None else head[header]
    data = without_repeated_header(grid[first:], names, notes)
    data = without_footer(without_subtotals(data, notes), len(names), notes)
    one_more = (data.widths == len(names) + 1).all() and data.row(0)[-1]
    if one_more and len(distinct(data.cells[:, 0])[0]) == len(data):
        names = ["", *names]  # R writes row names with no heading above them
    check_shape(len(data), len(names))
    notes += _check_widths(data, len(names), aligned_by_spaces)
    names = [name[:_LONGEST_NAME] for name in names]
    return Layout(names, data, None if header is None else int(grid.numbers[header]), notes)


def _for_each(judge: Callable[[str], Any], cells: Sequence[str]) -> list[Any]:
    """Cells repeat, so each text is judged once."""
    verdicts = {text: judge(text) for text in set(cells)}
    return [verdicts[text] for text in cells]


def _likenesses(head: list[list[str]]) -> list[_Likeness]:
    width = max(map(len, head))
    columns = list(zip(*(row + [""] * (width - len(row)) for row in head), strict=True))
    fits, misfits = np.zeros((2, len(head)), int)
    worded = []
    for column in columns:
        present = ~np.array(_for_each(is_gap, column))
        numbers = np.array(_for_each(is_quantity, column))
        lower = slice(len(head) // 2, None)  # titles and headings are above this
        if 2 * numbers[lower].sum() > present[lower].sum():
            fits += numbers
            misfits += present & ~numbers
        else:
            worded.append(_for_each(lambda cell: "" if is_missing(cell) else key(cell), column))
    # A header that is repeated further down must not make its own words familiar.
    ordinary = np.flatnonzero(misfits == 0).tolist()
    for labels in worded:
        seen = Counter(labels[row] for row in ordinary if labels[row])
        if 2 * (len(seen) - 1) <= seen.total():  # labels repeat, all but the header's
            fits += [seen[label] > 1 for label in labels]
            misfits += [bool(label) and seen[label] <= 1 for label in labels]
    filled = [sum(map(bool, row)) for row in head]
    return list(map(_Likeness, filled, fits.tolist(), misfits.tolist()))


def _find_header(
    head: list[list[str]], grid: Grid, aligned_by_spaces: bool, target: str | None
) -> tuple[int | None, int]:
    """The places in `head` of the header, if there is one, and of the first row of data."""
    likes = _likenesses(head)
    usual = median_low(like.filled for like in likes[len(likes) // 2 :])
    width = median_low(map(len, head[len(head) // 2 :]))
    counting = [str(number) for number in range(len(head[0]))]
    if len(counting) > 2 and head[0] in (counting, ["", *counting[:-1]]):
        return 0, 1  # pandas numbers the columns that have no names

    def names_target(at: int) -> bool:
        return target is not None and name_key(target) in map(name_key, head[at])

    def merit(at: int) -> tuple[int, ...]:
        words = {key(cell) for cell in head[at] if cell}
        # A line of prose falls into cells too, but seldom into as many as the data has.
        as_wide = width - 1 <= len(head[at]) <= width or not aligned_by_spaces
        sentence = likes[at].filled > width and "".join(head[at]).endswith((".", ":"))
        all_units = all(_UNIT.fullmatch(word) for word in words)
        after_gap = at > 0 and bool(grid.numbers[at] > grid.numbers[at - 1] + 1)
        names = min(len(words), width) - likes[at].fits
        nearness = at if aligned_by_spaces else -sum(word.count(" ") > 2 for word in words)
        return as_wide, not sentence, not all_units, names, names_target(at), after_gap, nearness

    wide = [at for at, like in enumerate(likes) if 2 * like.filled > usual]
    data_rows = (at for at in wide if likes[at].fits and not likes[at].misfits)
    surely_data = next((at for at in data_rows if likes[at].filled >= usual), None)
    if surely_data is None:
        header = next(filter(names_target, wide), wide[0] if wide else 0)
        return header, header + 1
    candidates = [
        at for at in wide if at < surely_data and (likes[at].misfits or not likes[at].fits)
    ]
    if not candidates:
        years = [_are_years(row) for row in head[surely_data:]]
        if names_target(surely_data) or (years[0] and sum(years) == 1 < len(years)):
            return surely_data, surely_data + 1
        return None, next(at for at, like in enumerate(likes) if like.fits)
    header = max(candidates, key=merit)
    first = header + 1
    while not likes[first].fits and not all(map(is_gap, head[first][1:])):
        first += 1
    return header, first


def _are_years(row: list[str]) -> bool:
    numbers = list(filter(is_quantity, row))
    return len(numbers) > 1 and all(map(_YEAR.fullmatch, numbers))


def _check_widths(data: Grid, width: int, aligned_by_spaces: bool) -> list[str]:
    if aligned_by_spaces and (data.widths != width).any():
        row = np.argmax(data.widths != width)
        raise TableError(
            f"Row {data.numbers[row]} has {counted(int(data.widths[row]), 'cell')}, but the table "
            f"has {counted(width, 'column')}. With spaces as the separator, write NA in empty "
            "cells and put quotes around text that contains a space."
        )
    for row, column in np.argwhere(data.cells[:, width:] != "")[:1]:
        raise TableError(
            f"Row {data.numbers[row]} has more cells than the table's {counted(width, 'column')}: "
            f"{quoted(data.cells[row, width + column])} is left over. "
            "Put quotes around any value that contains the separator."
        )
    short = data.numbers[data.widths < np.median(data.widths).clip(max=width)]
    if len(short):
        return [f"Too few cells, so the last ones count as blank: {named_rows(short)}"]
    return []
