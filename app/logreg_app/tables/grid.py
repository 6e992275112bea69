"""A file's cells, as a rectangle of text in one NumPy array."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from logreg_app.tables.limits import check_shape
from logreg_app.tables.text import tidy
from logreg_core.arrays import Indices

Cells = NDArray[Any]  # of StringDType

_BATCH_ROWS = 500  # few enough Python strings at a time to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that hold something. Short ones are padded with empty cells."""

    cells: Cells
    widths: Indices  # before the padding
    numbers: Indices  # as a spreadsheet would number the rows, from 1

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: slice | NDArray[np.bool_]) -> "Grid":
        return Grid(self.cells[rows], self.widths[rows], self.numbers[rows])

    def row(self, row: int) -> list[str]:
        return [tidy(cell) for cell in self.cells[row, : self.widths[row]].tolist()]

    def without(self, rows: list[int]) -> "Grid":
        return self[~np.isin(np.arange(len(self)), rows)] if rows else self


def from_rows(rows: Iterable[list[str]]) -> Grid:
    rows, batches, widths, filled = iter(rows), [], [], []
    height = width = 0
    while batch := list(islice(rows, _BATCH_ROWS)):
        filled += (marks := list(map(any, batch)))
        batch = batch if all(marks) else list(filter(any, batch))
        widths += (lengths := list(map(len, batch)))
        longest = max(lengths, default=0)
        height, width = height + len(batch), max(width, longest)
        check_shape(height, width, spare_rows=_BATCH_ROWS)
        if min(lengths, default=0) < longest:
            batch = [row + [""] * (longest - len(row)) for row in batch]
        flat = np.array(list(chain.from_iterable(batch)), StringDType())
        batches.append(flat.reshape(len(batch), longest))
    cells = np.empty((height, width), StringDType(), order="F")
    while batches:
        part = batches.pop()
        cells[height - len(part) : height, : part.shape[1]] = part
        height -= len(part)
    return Grid(cells, np.array(widths, np.intp), np.flatnonzero(filled) + 1)


def sample(cells: Cells, size: int = 200) -> list[str]:
    """Cells that are not empty, taken evenly from top to bottom."""
    filled = np.flatnonzero(cells != "")
    return cells[filled[:: max(1, len(filled) // size)]].tolist()


def distinct(cells: Cells) -> tuple[list[str], Indices]:
    """The different texts, and which of them each cell holds."""
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(seen.__getitem__, cells.tolist()), np.intp, len(cells))
    return list(seen), codes
