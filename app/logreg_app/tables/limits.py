"""How much a table may hold, and the error for a table that cannot be used."""

from logreg_app.refusal import Refusal
from logreg_app.tables.text import in_page

MEGABYTE = 1024 * 1024

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE  # .xlsx and .ods files are zip archives
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_FEATURES = 500
MAX_CLASSES = 20
MAX_CASES = 10**12  # that one row can stand for
MAX_CELLS = 50_000_000  # rows x columns, and rows x features
MAX_SHEET_CELLS = 10_000_000  # a workbook's cell takes far more memory than a text file's


class TableError(Refusal):
    """The message is written for the user. It may quote their file, so show it as plain text."""

    @property
    def reason(self) -> str:
        return in_page(self).rstrip(".")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Save a copy with fewer rows or columns."
        )


def check_shape(rows: int, columns: int, spare_rows: int = 0) -> None:
    """`spare_rows` leaves room for titles and totals, until the table is found among them."""
    for count, limit, unit in (
        (rows - spare_rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        ((rows - spare_rows) * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise TableError(f"The table has more than the limit of {limit:,} {unit}.")
