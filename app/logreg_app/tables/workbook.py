"""Workbooks. Their cells become text, so that one set of rules reads every kind of file."""

import io
from datetime import timedelta
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from logreg_app.tables.archive import UNREADABLE, Merges, inspect_archive
from logreg_app.tables.grid import BATCH_ROWS, Grid, from_batches
from logreg_app.tables.limits import MAX_CLASSES, TableError
from logreg_app.tables.numbers import Mark
from logreg_app.tables.text import key, listed, name_key, quoted
from logreg_app.tables.words import OUTCOME_NAME

_HEAD_ROWS = 30


def read_workbook(
    raw: bytes, wanted: str | None, target: str | None, mark: Mark
) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the wanted sheet, or else of the likeliest; its name; and all the names."""
    try:
        ods_merges = inspect_archive(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = tuple(
            about.name
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        )
        matches = [name for name in names if wanted is None or key(name) == key(wanted)]
        if wanted is not None and not matches:
            raise TableError(
                f"There is no sheet {quoted(wanted)}. The sheets are: {listed(names)}."
            )
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=not ods_merges) for name in matches
        )
        sheet = max(sheets, key=lambda each: len(matches) > 1 and _merit(each, target))
        rows = sheet.to_python(skip_empty_area=False)
        place = book.sheet_names.index(sheet.name)
        _fill_down(rows, ods_merges[place] if ods_merges else sheet.merged_cell_ranges)
    except PasswordError:
        raise TableError("This workbook has a password. Save a copy without one.") from None
    except (TableError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise TableError(UNREADABLE) from error
    batches = (
        [[_as_text(value, mark) for value in row] for row in rows[start : start + BATCH_ROWS]]
        for start in range(0, len(rows), BATCH_ROWS)
    )
    return from_batches(batches, len(rows)), sheet.name, names


def _merit(sheet: CalamineSheet, target: str | None) -> tuple[bool, bool, int]:
    """Whether a sheet has the target, or else something to predict; and then its size."""
    size = sheet.height * sheet.width
    rows = sheet.to_python(nrows=_HEAD_ROWS if target else 2000)
    words = {name_key(cell) for row in rows[:_HEAD_ROWS] for cell in row if isinstance(cell, str)}
    if target:
        return name_key(target) in words, True, size
    counts = (len(set(column) - {""}) for column in zip(*rows[len(rows) // 4 :], strict=True))
    has_classes = any(2 <= count <= min(MAX_CLASSES, len(rows) // 5) for count in counts)
    return has_classes, has_classes and any(map(OUTCOME_NAME.fullmatch, words)), size


def _fill_down(rows: list[list[Any]], merges: Merges) -> None:
    """A merged cell belongs to each of its rows. One merged across is a title, and stays single."""
    for (top, left), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]


def _as_text(value: object, mark: Mark) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if not isinstance(value, float):
        return str(value).strip()
    if value.is_integer() and abs(value) < 1e21:
        return str(int(value))
    text = repr(value).replace(".", mark)
    # A stored 1.234 is never a thousand and more; as 1.2340 it cannot be taken for one.
    return text + "0" if text[-4:-3] == mark and "e" not in text else text
