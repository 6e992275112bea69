"""From a file's bytes to a Table of typed columns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from logreg_app.plurals import counted
from logreg_app.tables.columns import SAMPLE_SIZE, Column, read_column
from logreg_app.tables.delimited import SEPARATORS, decode, read_text
from logreg_app.tables.grid import Cells, Grid
from logreg_app.tables.layout import find_layout
from logreg_app.tables.limits import TableError, check_bytes
from logreg_app.tables.numbers import (
    SYMBOLS,
    Mark,
    evident_mark,
    first_ambiguous,
    is_number,
    parse,
    with_marks,
)
from logreg_app.tables.text import key, listed, quoted, tidy
from logreg_core.arrays import Indices

Progress = Callable[[float, str], None]  # the share done, and what is happening

PREVIEW_ROWS = 8
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"PAR1\x15": "a Parquet file",
}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    cells: tuple[Cells, ...]  # each column as it was written
    row_numbers: Indices  # as a spreadsheet would number them, from 1
    description: str  # one sentence on how the file was read
    notes: tuple[str, ...]  # what was skipped or renamed
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        """The first few rows, as they were written."""
        tops = (map(tidy, cells[:PREVIEW_ROWS].texts()) for cells in self.cells)
        return tuple(zip(*tops, strict=True))

    def column(self, name: str) -> Column:
        """The column of that name, whatever its letter case, spaces and underscores."""
        for spelling in (str, key, lambda text: key(text).replace("_", " ")):
            for column in self.columns:
                if spelling(column.name) == spelling(name):
                    return column
        raise TableError(
            f"There is no column {quoted(name)}. The columns are: {listed(self.names, 30)}."
        )


def read_table(
    source: bytes | str,
    *,
    sheet: str | None = None,
    decimal: Mark | None = None,
    progress: Progress = lambda fraction, words: None,
) -> Table:
    """Read a file's bytes, or pasted text. The content tells the format, so no name is needed."""
    check_bytes(len(source))
    progress(0.0, "Opening the file")
    grid, separator, origin, sheets = _open(source, sheet, decimal)
    progress(0.3, "Finding the header")
    names, rows, header, notes = find_layout(grid, aligned_by_spaces=separator == " ")
    if len(sheets) > 1 and sheet is None:
        notes.insert(0, f"Read the largest sheet, {origin}, of: {listed(sheets)}")

    cells = {place: grid.column(place, rows) for place in range(len(names))}
    samples = {place: cells[place].sample(SAMPLE_SIZE) for place in cells}
    places = [place for place in cells if names[place] or samples[place]]
    if len(places) < 2:
        raise TableError(
            "Only one column was found, and a fit needs a target and a feature. Separate the "
            "columns with commas, semicolons, tabs, vertical bars or spaces."
        )
    marked = {place: _marked_sample(cells[place], samples[place]) for place in places}
    marks = {place: decimal or evident_mark(marked[place]) for place in places}
    evident = {mark for mark in marks.values() if mark}
    columns: list[Column] = []
    for place, name in zip(places, _distinct_names([names[p] for p in places], notes), strict=True):
        progress(0.4 + 0.6 * len(columns) / len(places), f"Reading {name}")
        mark = marks[place] or (next(iter(evident)) if len(evident) == 1 else None)
        column = read_column(name, cells[place], samples[place], mark or ".")
        if column.kind == "number":
            doubtful = None if marks[place] else first_ambiguous(marked[place])
            column = _with_format_notes(column, samples[place], doubtful, mark, separator)
        columns.append(column)

    description = f"{counted(len(rows), 'row')} and {len(columns):,} columns from "
    description += f"the sheet {origin}" if sheets else origin
    description += ", with decimal commas" if evident == {","} else ""
    description += "." if header is None else f". The header is row {header + 1}."
    progress(1.0, "Done")
    kept = tuple(cells[place] for place in places)
    return Table(tuple(columns), kept, rows + 1, description, tuple(notes), sheets)


def _open(
    source: bytes | str, sheet: str | None, decimal: Mark | None
) -> tuple[Grid, str, str, tuple[str, ...]]:
    """The cells, their separator, words for where they came from, and a workbook's sheets."""
    if isinstance(source, str):
        text, encoding = source, "pasted"
    elif source.startswith(_ZIP):
        from logreg_app.tables.workbook import read_workbook

        grid, name, sheets = read_workbook(source, sheet, decimal or ".")
        return grid, "", quoted(name), sheets
    else:
        for start, what in _OTHER_FORMATS.items():
            if source.startswith(start):
                raise TableError(f"This is {what}. Save the table as .xlsx or CSV.")
        text, encoding = decode(source)
    if text[:200].lstrip().lower().startswith(("{", "[{", "[\n", "<?xml", "<!doctype", "<html")):
        raise TableError("This is JSON, XML or a web page. Save the table as .xlsx or CSV.")
    grid, separator = read_text(text)
    return grid, separator, f"{encoding} text separated by {SEPARATORS[separator]}", ()


def _marked_sample(cells: Cells, sample: list[str]) -> list[str]:
    """Cells that may show the decimal mark. Among whole numbers they can be rare."""
    marked = [text for text in sample if "." in text or "," in text]
    if len(marked) < 20 and any(map(is_number, sample)):
        return with_marks(cells).sample(SAMPLE_SIZE)
    return marked


def _distinct_names(headings: list[str], notes: list[str]) -> list[str]:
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
    column: Column, sample: list[str], example: str | None, mark: Mark | None, separator: str
) -> Column:
    """Say what was assumed about a column's numbers. `example` is one that reads two ways."""
    notes = []
    if symbols := [s for s in SYMBOLS if any(s in text and is_number(text) for text in sample)]:
        notes.append(f"{column.name}: the numbers are read without their {' and '.join(symbols)}")
    bare = (text for text in sample if "%" not in text and parse(text, mark or "."))
    if "%" in symbols and (odd_one := next(bare, None)):
        problem = (
            f"{column.name} mixes percentages with plain numbers such as {quoted(odd_one)}. "
            "Write them all the same way."
        )
        return replace(column, problem=problem)
    if example is not None:
        # Semicolons suggest decimal commas and commas suggest decimal points; others say nothing.
        plain = "." in example and separator != ";"
        if mark is None and not plain and separator != ",":
            problem = (
                f"In {column.name}, {quoted(example)} could mean {parse(example, '.'):g} or "
                f"{parse(example, ','):g}. Say whether the decimal mark is a point or a comma "
                "(on the command line, with --decimal)."
            )
            return replace(column, problem=problem)
        if mark == "," or "," in example:
            value = parse(example, mark or ".")
            notes.append(f"{column.name}: {quoted(example)} is read as {value:g}")
    return replace(column, notes=tuple(notes))
