"""A look inside a workbook, before calamine opens it.

calamine sets aside memory for a whole rectangle, so one far-off cell could exhaust it, and if it
is denied memory it ends the process. Nor does it report the merged cells of an .ods file.
"""

import io
import re
import struct
import zipfile
from functools import reduce

import numpy as np
import olefile

from logreg_app.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE, TableError

Merges = list[tuple[tuple[int, int], tuple[int, int]]]  # each one's first and last (row, column)

UNREADABLE = "This file is damaged, or is not an .xlsx, .xls or .ods workbook. Save it as CSV."
# Rows and cells with no value inside are only formatting, and take no memory.
_VALUED = rb"""["'][^<>]*>\s*(?:<(?:\w+:)?c\b[^<>]*>\s*)?<(?:\w+:)?(?:v|f|is)\b"""
_COLUMN_LETTERS = re.compile(rb"""\sr=["']([A-Za-z]+)\d+""" + _VALUED)
_ROW_NUMBERS = re.compile(rb"""\sr=["'][A-Za-z]*(\d+)""" + _VALUED)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_COUNT = re.compile(rb"""number-([a-z-]+)\s*=\s*["']\+?(\d+)""")
# The records of an .xls file: one ends a sheet, one holds a run of numbers, and the rest a value.
_END, _RUN, _CELLS = 0x00A, 0x0BD, {0x006, 0x0BD, 0x0D6, 0x0FD, 0x203, 0x204, 0x205, 0x27E}
_CELL_BYTES = 32  # that calamine takes for each cell of the rectangle
_GROWTH = 5  # from a workbook's unpacked bytes to calamine's lists of its values


def inspect_archive(raw: bytes) -> list[Merges] | None:
    """Refuses what is too large. For an .ods file, returns each sheet's merged cells."""
    if not raw.startswith(b"PK"):
        _scan_xls(raw)
        return None
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if (size := sum(member.file_size for member in archive.infolist())) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"Unpacked, this workbook is larger than the limit of "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the sheet as CSV."
            )
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise TableError(UNREADABLE)
        merges, cells = None, 0
        for member in archive.infolist():
            with archive.open(member) as packed:
                content = packed.read(member.file_size)
            if member.filename == "content.xml":
                merges = _scan_ods(content)
            elif b"sheetData" in content:
                rows = map(int, set(_ROW_NUMBERS.findall(content)))
                columns = map(_column_number, set(_COLUMN_LETTERS.findall(content)))
                height, width = max(rows, default=0), max(columns, default=1)
                _check_extent(height, width)
                cells = max(cells, height * width)
    _try_memory(_GROWTH * size + _CELL_BYTES * cells)
    return merges


def _try_memory(size: int) -> None:
    """Raises MemoryError while that is still possible. What is never written to costs nothing."""
    np.empty(size, np.uint8)


def _scan_xls(raw: bytes) -> None:
    with olefile.OleFileIO(io.BytesIO(raw)) as archive:
        name = next(filter(archive.exists, ("Workbook", "Book")), None)
        records = archive.openstream(name).read() if name else b""
    at = rows = columns = earlier = 0
    while at + 8 <= len(records):
        kind, length, row, column = struct.unpack_from("<4H", records, at)
        at += 4 + length
        if kind in _CELLS:
            width = (length - 6) // 6 if kind == _RUN else 1
            rows, columns = max(rows, row + 1), max(columns, column + width)
        if kind == _END or at + 8 > len(records):
            _check_extent(rows, columns, earlier)  # calamine holds all of its sheets at once
            rows, columns, earlier = 0, 0, earlier + rows * columns
    _try_memory(_GROWTH * len(records) + _CELL_BYTES * earlier)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters.upper()[:8], 0)


def _scan_ods(content: bytes) -> list[Merges]:
    sheets: list[Merges] = []
    top = bottom = left = width = 0
    for match in _ODS_TAG.finditer(content):
        tag, attributes = match.groups()
        counts = dict(_ODS_COUNT.findall(attributes)) if b"number-" in attributes else {}
        if tag == b"table":
            sheets.append([])
            bottom = width = 0
        elif tag == b"table-row":
            top, bottom, left = bottom, bottom + int(counts.get(b"rows-repeated", 1)), 0
        else:
            if span := counts.get(b"rows-spanned"):
                sheets[-1].append(((top, left), (top + int(span) - 1, left)))
            left += int(counts.get(b"columns-repeated", 1))
            if b":value" in attributes or b":formula" in attributes:
                width = max(width, left)
                _check_extent(bottom, width)
    return sheets


def _check_extent(rows: int, columns: int, earlier: int = 0) -> None:
    if earlier + rows * columns > MAX_SHEET_CELLS:
        raise TableError(
            f"A sheet spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_SHEET_CELLS:,} cells{' for all sheets together' * bool(earlier)}. "
            "Delete any far-off cells, or save the sheet as CSV."
        )
