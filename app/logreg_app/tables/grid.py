"""A file's cells, as a rectangle of text in one NumPy array."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from logreg_app.tables.limits import MAX_CELLS, MAX_ROWS, check_shape
from logreg_app.tables.text import tidy
from logreg_core.arrays import Indices

Cells = NDArray[Any]  # of StringDType
Batch = list[list[str]] | NDArray[np.bytes_]  # any rows, or full ones of one length

BATCH_ROWS = 500  # few enough Python strings at a time to stay in the processor's cache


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
        cells = self.cells[row, : self.widths[row]].tolist()
        whole = "".join(cells)
        is_tidy = whole.isascii() and whole.isprintable() and " " not in whole
        return cells if is_tidy else list(map(tidy, cells))

    def without(self, rows: list[int]) -> "Grid":
        return self[~np.isin(np.arange(len(self)), rows)] if rows else self


def from_batches(batches: Iterable[Batch], most_rows: int) -> Grid:
    check_shape(most_rows // 3, 0)  # some programs write an empty line after every row
    cells = np.empty((0, 0), StringDType())
    widths, filled, height = array("i"), bytearray(), 0
    for batch in batches:
        if isinstance(batch, list):
            filled.extend(map(any, batch))
            lengths = list(map(len, batch := list(filter(any, batch))))
        else:
            filled.extend(b"\1" * len(batch))
            lengths = [batch.shape[1]] * len(batch)
        widths.extend(lengths)
        longest = max(lengths, default=0)
        check_shape(len(widths), max(longest, cells.shape[1]), spare_rows=BATCH_ROWS)
        if longest > cells.shape[1]:
            room = min(most_rows, min(MAX_ROWS, MAX_CELLS // longest) + BATCH_ROWS)
            narrow, cells = cells[:height], np.empty((room, longest), StringDType(), order="F")
            cells[:height, : narrow.shape[1]] = narrow
        if min(lengths, default=0) < longest:
            batch = [row + [""] * (longest - len(row)) for row in batch]
        cells[height : len(widths), :longest] = batch
        height = len(widths)
    return Grid(cells[:height], np.array(widths, np.intp), np.flatnonzero(filled) + 1)


def sample(cells: Cells, size: int = 200) -> list[str]:
    """Cells that are not empty, taken evenly from top to bottom."""
    texts = cells[:: len(cells) // size | 1].tolist()
    if 2 * texts.count("") > len(texts):
        filled = np.flatnonzero(cells != "")
        texts = cells[filled[:: len(filled) // size | 1]].tolist()
    return list(filter(None, texts))


def distinct(cells: Cells) -> tuple[list[str], Indices]:
    """The different texts, and which of them each cell holds."""
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.full(len(cells), -1)
    if len(common := dict.fromkeys(cells[:200].tolist())) <= 8:  # NumPy finds a few texts faster
        for text in common:
            codes[cells == text] = seen[text]
    rest = codes < 0
    codes[rest] = np.fromiter(map(seen.__getitem__, cells[rest].tolist()), np.intp)
    return list(seen), codes
