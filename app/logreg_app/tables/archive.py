"""A look inside a zipped workbook, before calamine opens it.

calamine sets aside memory for a whole rectangle, so one far-off cell could exhaust it. Nor does
it report the merged cells of an .ods file.
"""

import io
import re
import zipfile
from functools import reduce

from logreg_app.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE, TableError

Merges = list[tuple[tuple[int, int], tuple[int, int]]]  # each one's first and last (row, column)

UNREADABLE = "This file is damaged, or is not an .xlsx, .xls or .ods workbook. Save it as CSV."
# Rows and cells with no value inside are only formatting, and take no memory.
_VALUED = rb"""["'][^<>]*>\s*(?:<(?:\w+:)?c\b[^<>]*>\s*)?<(?:\w+:)?(?:v|f|is)\b"""
_COLUMN_LETTERS = re.compile(rb"""\sr=["']([A-Za-z]+)\d+""" + _VALUED)
_ROW_NUMBERS = re.compile(rb"""\sr=["'][A-Za-z]*(\d+)""" + _VALUED)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_COUNT = re.compile(rb"""number-([a-z-]+)\s*=\s*["']\+?(\d+)""")


def inspect_archive(raw: bytes) -> list[Merges] | None:
    """Refuses what is too large. For an .ods file, returns each sheet's merged cells."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"Unpacked, this workbook is larger than the limit of "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the sheet as CSV."
            )
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise TableError(UNREADABLE)
        merges = None
        for member in archive.infolist():
            with archive.open(member) as packed:
                content = packed.read(member.file_size)
            if member.filename == "content.xml":
                merges = _scan_ods(content)
            elif b"sheetData" in content:
                rows = map(int, set(_ROW_NUMBERS.findall(content)))
                columns = map(_column_number, set(_COLUMN_LETTERS.findall(content)))
                _check_extent(max(rows, default=0), max(columns, default=1))
    return merges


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


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > MAX_SHEET_CELLS:
        raise TableError(
            f"A sheet spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_SHEET_CELLS:,} cells. Delete any far-off cells, or save the sheet as CSV."
        )
