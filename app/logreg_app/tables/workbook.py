"""Excel workbooks. Their cells become text, so that one set of rules reads every kind of file."""

import io
import re
import zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from logreg_app.tables.grid import Grid, from_rows, without_controls
from logreg_app.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE, TableError
from logreg_app.tables.numbers import Mark
from logreg_app.tables.text import key, listed, quoted

_UNREADABLE = "This file is damaged or is not an .xlsx workbook. Save it again as .xlsx or CSV."
# Tags that close at once ("/>") are only formatting, and take no memory.
_COLUMN_LETTERS = re.compile(rb"""\sr=["']([A-Za-z]+)\d+["'][^<>]*(?<!/)>""")
_ROW_NUMBERS = re.compile(rb"""\sr=["'][A-Za-z]*(\d+)["'][^<>]*(?<!/)>""")


def read_workbook(raw: bytes, sheet: str | None, mark: Mark) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the named sheet, or else of the largest; its name; and all the names."""
    try:
        _check_size(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        return _read_sheet(book, sheet, mark)
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise TableError(_UNREADABLE) from error


def _check_size(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"Unpacked, this workbook is larger than the limit of "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the sheet as CSV."
            )
        if "xl/workbook.xml" not in archive.namelist():
            raise TableError(_UNREADABLE)
        for member in archive.infolist():
            with archive.open(member) as packed:
                content = packed.read(member.file_size)
            if b"sheetData" in content:
                _check_extent(content)


def _check_extent(sheet: bytes) -> None:
    """calamine sets aside memory for a whole rectangle, so one far-off cell could exhaust it."""
    rows = max(map(int, set(_ROW_NUMBERS.findall(sheet))), default=0)
    columns = max(map(_column_number, set(_COLUMN_LETTERS.findall(sheet))), default=1)
    if rows * columns > MAX_SHEET_CELLS:
        raise TableError(
            f"A sheet spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_SHEET_CELLS:,} cells. Delete any far-off cells, or save the sheet as CSV."
        )


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + letter - ord("A") + 1
    return number


def _read_sheet(
    book: CalamineWorkbook, wanted: str | None, mark: Mark
) -> tuple[Grid, str, tuple[str, ...]]:
    names = tuple(
        about.name
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    )
    matches = [name for name in names if wanted is None or key(name) == key(wanted)]
    if wanted is not None and not matches:
        raise TableError(f"There is no sheet {quoted(wanted)}. The sheets are: {listed(names)}.")
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in matches)
    sheet = max(sheets, key=lambda each: each.height * each.width)
    rows = sheet.to_python(skip_empty_area=False)
    return from_rows([_as_text(value, mark) for value in row] for row in rows), sheet.name, names


def _as_text(value: object, mark: Mark) -> str:
    if not isinstance(value, float):
        return without_controls(str(value))
    text = repr(value).removesuffix(".0").replace(".", mark)
    # A stored 1.234 is never a thousand and more; as 1.2340 it cannot be taken for one.
    return text + "0" if text[-4:-3] == mark and "e" not in text else text
