"""From a file's bytes to a Table of typed columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from logreg_app.plurals import counted
from logreg_app.tables.columns import Column, read_column
from logreg_app.tables.delimited import SEPARATORS, decode, encoding_label, read_text
from logreg_app.tables.gaps import Missing
from logreg_app.tables.grid import Cells, Grid, sample
from logreg_app.tables.layout import find_layout
from logreg_app.tables.limits import TableError, check_bytes
from logreg_app.tables.numbers import (
    CURRENCIES,
    Mark,
    evident_mark,
    first_ambiguous,
    is_number,
    is_quantity,
    parse,
    split_unit,
)
from logreg_app.tables.suitable import why_left_out
from logreg_app.tables.text import advice, key, listed, name_key, quoted, tidy
from logreg_core.arrays import Indices

Progress = Callable[[float, str], None]  # the share done, and what is happening

PREVIEW_ROWS = 8
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"PAR1\x15": "a Parquet file",
}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: Indices  # as a spreadsheet would number them, from 1
    description: str  # one sentence on how the file was read
    notes: tuple[str, ...]  # what was skipped, renamed or assumed
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None  # the codec of a text file
    separator: str = ""
    mark: Mark | None = None  # the decimal mark, if it was chosen or the file shows it

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        """The first few rows, as they were written."""
        tops = (map(tidy, column.texts(slice(PREVIEW_ROWS))) for column in self.columns)
        return tuple(zip(*tops, strict=True))

    def column(self, name: str) -> Column:
        """The column of that name, whatever its letter case, spaces and underscores."""
        for spelling in (str, key, name_key):
            for column in self.columns:
                if spelling(column.name) == spelling(name):
                    return column
        fact = f"There is no column {quoted(name)}. The columns are: {listed(self.names, 30)}."
        if self.encoding and not (self.encoding.startswith("utf") or name.isascii()):
            raise TableError(_encoding_advice(fact, "."))
        raise TableError(fact)


class _Opened(NamedTuple):
    grid: Grid
    origin: str  # where the cells came from, in words
    separator: str = ""
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def read_table(
    source: bytes | str,
    *,
    sheet: str | None = None,
    decimal: Mark | None = None,
    encoding: str | None = None,
    missing: Missing = None,
    target: str | None = None,
    progress: Progress = lambda fraction, words: None,
) -> Table:
    """Read a file's bytes, or pasted text. The content tells the format, so no name is needed.

    `missing` replaces the usual words and codes for a gap. `target` names a column to look for,
    which settles the sheet and the header.
    """
    check_bytes(len(source))
    progress(0.0, "Opening the file")
    file = _open(source, sheet, decimal, encoding, target)
    progress(0.3, "Finding the header")
    names, data, header, notes = find_layout(file.grid, file.separator == " ", target)
    if len(file.sheets) > 1 and sheet is None:
        fact = f"Read {file.origin}, of: {listed(file.sheets)}. Choose another"
        notes.insert(0, advice(fact, "with --sheet", "under Sheet"))
    if file.encoding and encoding is None and not file.encoding.startswith("utf"):
        notes.insert(0, _encoding_advice(f"Read as {encoding_label(file.encoding)}."))

    cells = {j: data.cells[:, j] for j, name in enumerate(names) if name or data.cells[:, j].any()}
    marked = {place: _marked_sample(cells[place]) for place in cells}
    marks = {place: decimal or evident_mark(marked[place]) for place in cells}
    evident = {mark for mark in marks.values() if mark}
    usual = evident.pop() if len(evident) == 1 else None
    columns: list[Column] = []
    for place, name in zip(cells, distinct_names([names[j] for j in cells], notes), strict=True):
        progress(0.4 + 0.6 * len(columns) / len(cells), f"Reading {name}")
        mark = marks[place] or usual
        column = read_column(name, cells[place], mark or ".", missing)
        if column.kind == "number":
            doubtful = None if marks[place] else first_ambiguous(marked[place])
            column = _with_format_notes(column, doubtful, mark, file.separator)
        columns.append(replace(column, left_out=why_left_out(column)))

    description = f"{counted(len(data), 'row')} and {counted(len(columns), 'column')} from "
    description += file.origin + (", with decimal commas" if usual == "," else "")
    description += "." if header is None else f". The header is row {header}."
    progress(1.0, "Done")
    how = file.sheets, file.sheet, file.encoding, file.separator, usual
    return Table(tuple(columns), data.numbers, description, tuple(notes), *how)


def _encoding_advice(fact: str, end: str = "") -> str:
    start = f"{fact} If letters look wrong,"
    return advice(start, f"name the code page with --encoding{end}", f"choose the Encoding{end}")


def _open(
    source: bytes | str,
    sheet: str | None,
    decimal: Mark | None,
    encoding: str | None,
    target: str | None,
) -> _Opened:
    if isinstance(source, str):
        text, codec = source, None
    elif source.startswith(WORKBOOKS):
        from logreg_app.tables.workbook import read_workbook

        grid, name, sheets = read_workbook(source, sheet, target, decimal or ".")
        return _Opened(grid, f"the sheet {quoted(name)}", sheet=name, sheets=sheets)
    else:
        for start, what in _OTHER_FORMATS.items():
            if source.startswith(start):
                raise TableError(f"This is {what}. Save the table as .xlsx or CSV.")
        text, codec = decode(source, encoding)
    if text[:200].lstrip().lower().startswith(("{", "[{", "[\n", "<?xml", "<!doctype", "<html")):
        raise TableError("This is JSON, XML or a web page. Save the table as .xlsx or CSV.")
    grid, separator = read_text(text, target)
    kind = encoding_label(codec) if codec else "pasted"
    return _Opened(grid, f"{kind} text separated by {SEPARATORS[separator]}", separator, codec)


def _marked_sample(cells: Cells) -> list[str]:
    """Numbers that may show the decimal mark. Among whole numbers they can be rare."""
    texts = sample(cells)
    marked = [text for text in texts if "." in text or "," in text]
    if len(marked) < 20 and any(map(is_quantity, set(texts))):
        marked = sample(
            cells[(np.strings.find(cells, ".") >= 0) | (np.strings.find(cells, ",") >= 0)]
        )
    numbers = {text: split_unit(text)[0] for text in set(marked)}
    return [numbers[text] for text in marked]


def distinct_names(headings: Sequence[str], notes: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for number, heading in enumerate(headings, 1):
        name = heading or f"column {number}"
        while key(name) in names:
            name = f"{name} ({number})"
        if heading and name != heading:
            notes.append(f"The name {quoted(heading)} is repeated, so column {number} is {name}")
        names[key(name)] = name
    return list(names.values())


def _with_format_notes(
    column: Column, doubtful: str | None, mark: Mark | None, separator: str
) -> Column:
    """Say what was assumed about a column's numbers. `doubtful` is one that reads two ways."""
    name, style, notes = column.name, column.style, list(column.notes)
    dressed = (t for t in dict.fromkeys(sample(column.cells)) if t.strip("-.0123456789"))
    texts = [text for text in dressed if style.read(text) not in (None, 0, *column.codes)]
    if symbols := [symbol for symbol in CURRENCIES if any(symbol in text for text in texts)]:
        notes.append(f"{name}: the numbers are read without their {' and '.join(symbols)}")
    if example := next((t for t in texts if "%" in t or (style.unit and not is_number(t))), None):
        notes.append(f"{name}: {quoted(example)} is read as {style.read(example):g}")
    if style.percent and column.values is not None:
        bare = (np.strings.find(column.cells, "%") < 0) & (np.abs(column.values) > 0)
        if bare.any():
            problem = (
                f"{name} mixes percentages with plain numbers such as "
                f"{quoted(column.cells[bare.argmax()])}. Write them all the same way."
            )
            return replace(column, problem=problem)
    if doubtful is not None:
        # Semicolons suggest decimal commas and commas suggest decimal points; others say nothing.
        plain = "." in doubtful and separator != ";"
        if mark is None and not plain and separator != ",":
            problem = advice(
                f"In {name}, {quoted(doubtful)} could mean {parse(doubtful, '.'):g} or "
                f"{parse(doubtful, ','):g}. Say whether the decimal mark is a point or a comma,",
                "with --decimal.",
                "under Decimal mark.",
            )
            return replace(column, problem=problem)
        if mark == "," or "," in doubtful:
            start = (
                f"{name}: {quoted(doubtful)} is read as {parse(doubtful, style.mark):g}. If not,"
            )
            notes.append(advice(start, "set --decimal", "set the Decimal mark"))
    return replace(column, notes=tuple(notes))
