"""A file's cells, held as positions in its bytes: no Python object per cell."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from logreg_app.tables.limits import MAX_ROWS, TableError
from logreg_core.arrays import Indices

Offsets = NDArray[np.int32]

WIDEST_BLOCK = 48  # bytes of a cell that are handled in bulk
_MOST_LINES = 2 * MAX_ROWS + 200_000  # some programs write an empty line after every row
_CELL_END, _ROW_END = "\x1f", "\x1e"  # ASCII's own separators, which no real cell holds


@dataclass(frozen=True, eq=False)
class Cells:
    """Some cells, usually a column. Each is `data[start:end]`, in UTF-8."""

    data: bytes
    starts: Offsets
    ends: Offsets

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: slice | Indices) -> "Cells":
        return Cells(self.data, self.starts[which], self.ends[which])

    def _pieces(self) -> list[bytes]:
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [self.data[start:end] for start, end in spans]

    def texts(self) -> list[str]:
        return [piece.decode() for piece in self._pieces()]

    def sample(self, size: int) -> list[str]:
        """Cells that are not empty, taken evenly from top to bottom."""
        filled = np.flatnonzero(self.ends > self.starts)
        return self[filled[:: max(1, len(filled) // size)]].texts()

    def block(self) -> NDArray[np.uint8]:
        """One row of bytes per cell, padded with zeros and cut at WIDEST_BLOCK."""
        lengths = np.minimum(self.ends - self.starts, WIDEST_BLOCK)
        width = int(lengths.max(initial=1))
        block = sliding_window_view(np.frombuffer(self.data, np.uint8), width)[self.starts]
        block *= np.tri(width + 1, width, -1, np.uint8).take(lengths, axis=0)
        return block

    def distinct(self) -> tuple[list[str], Indices]:
        """The different texts, and which of them each cell holds."""
        if (self.ends - self.starts).max(initial=0) <= WIDEST_BLOCK:
            block = self.block()
            pieces = block.view(f"S{block.shape[1]}").ravel().tolist()
        else:
            pieces = self._pieces()
        seen: defaultdict[bytes, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, pieces), np.intp, len(pieces))
        return [piece.decode() for piece in seen], codes


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of any length. Row r is `widths[r]` of the cells, from `firsts[r]` on."""

    cells: Cells
    firsts: Indices
    widths: Indices

    def row(self, row: int) -> list[str]:
        return self.cells[self.firsts[row] : self.firsts[row] + self.widths[row]].texts()

    def column(self, column: int, rows: Indices) -> Cells:
        """Rows that stop short of the column give an empty cell."""
        present = self.widths[rows] > column
        cells = self.cells[self.firsts[rows] + column * present]
        return Cells(cells.data, cells.starts, np.where(present, cells.ends, cells.starts))

    def filled_rows(self) -> Indices:
        filled = self.cells.ends > self.cells.starts
        return np.flatnonzero(np.logical_or.reduceat(filled, self.firsts))


def split(text: str, cell_end: str, row_end: str) -> Grid:
    """Cut at every separator, with no regard for quotes, and trim the spaces around each cell."""
    if text.count(row_end) > _MOST_LINES:
        raise TableError(f"The table has more rows than the limit of {MAX_ROWS:,}.")
    # The padding lets `block` read a full width at the last cell.
    data = b"".join([text.encode(errors="replace"), row_end.encode(), bytes(WIDEST_BLOCK)])
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((codes == ord(cell_end)) | (codes == ord(row_end))).astype(np.int32)
    starts = np.zeros_like(ends)
    starts[1:] = ends[:-1] + 1
    lasts = np.flatnonzero(codes[ends] == ord(row_end))
    widths = np.diff(lasts, prepend=-1)
    if " " in text:
        _trim(codes, starts, ends)
    return Grid(Cells(data, starts, ends), lasts + 1 - widths, widths)


def _trim(codes: NDArray[np.uint8], starts: Offsets, ends: Offsets) -> None:
    for edge, look, step in (starts, 0, 1), (ends, -1, -1):
        padded = np.flatnonzero((codes[edge + look] == ord(" ")) & (starts < ends))
        for _ in range(256):  # longer padding is rare, and is trimmed when the cell is read
            edge[padded] += step
            more = (codes[edge[padded] + look] == ord(" ")) & (starts[padded] < ends[padded])
            padded = padded[more]


def from_rows(rows: Iterable[Sequence[str]]) -> Grid:
    return split(_ROW_END.join(map(_CELL_END.join, rows)), _CELL_END, _ROW_END)


def without_controls(text: str) -> str:
    """Remove the characters that a Grid uses for its own ends."""
    return text.replace("\0", "").replace(_CELL_END, "").replace(_ROW_END, "")
