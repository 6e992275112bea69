"""Text files: the encoding, the separator and the quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from logreg_app.tables.grid import Grid, from_rows, split, without_controls
from logreg_app.tables.limits import TableError

# On a tie the first wins: a comma may be a decimal comma, but a tab is never part of a value.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_LINES = 300


def decode(raw: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    best = from_bytes(raw, cp_isolation=list(_ENCODINGS), threshold=1.0).best()
    if best is None or len(re.findall("[\x01-\x08\x0e-\x19]", str(best)[:2000])) > 10:
        raise TableError(
            "This is not text in UTF-8, UTF-16 or Windows-1252, nor an .xlsx workbook. "
            'Save the table as "CSV UTF-8" or .xlsx.'
        )
    return str(best), _ENCODINGS.get(best.encoding, best.encoding)


def read_text(text: str) -> tuple[Grid, str]:
    """The cells, and the separator between them."""
    text = without_controls(text).removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=([\t;|,])"?[\t;|,]*(?=\n)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES])
    if separator == " ":
        text = "\n".join(map(str.strip, text.replace("\t", " ").split("\n")))
    elif grid := _split_simply(text, separator):
        return grid, separator
    return from_rows(_records(text, separator)), separator


def _regularity(lines: list[str], separator: str) -> float:
    """The share of rows that have the usual number of cells, if that is two or more."""
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows)
    except csv.Error:
        return 0.0
    return max((n / widths.total() for width, n in widths.items() if width > 1), default=0.0)


def _find_separator(lines: list[str]) -> str:
    lines = [line for line in lines if line.strip()]
    scores = {separator: _regularity(lines, separator) for separator in SEPARATORS}
    by_spaces = scores.pop(" ")
    best = max(scores, key=scores.__getitem__)
    # Spaces also turn up in titles, in labels and after commas, so they need a clear win.
    flawless = by_spaces == 1 and not any(f"{best} " in line for line in lines)
    return " " if by_spaces > scores[best] and (scores[best] < 0.5 or flawless) else best


def _split_simply(text: str, separator: str) -> Grid | None:
    """The fast way, which holds if every quote just wraps a whole cell that needed none."""
    grid = split(text, separator, "\n")
    if '"' not in text:
        return grid
    starts, ends = grid.cells.starts, grid.cells.ends
    is_quote = np.frombuffer(grid.cells.data, np.uint8) == ord('"')
    wrapped = is_quote[starts] & is_quote[ends - 1] & (ends - starts > 1)
    if 2 * np.count_nonzero(wrapped) != np.count_nonzero(is_quote):
        return None
    starts += wrapped
    ends -= wrapped
    return grid


def _records(text: str, separator: str) -> Iterator[list[str]]:
    if separator != " ":
        text = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)  # padding after a closing quote
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="\n")
    done = 0
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            done += 1
            yield record
    except csv.Error:
        raise TableError(
            f'Row {done + 1} has a quotation mark (") that is not closed at the end of its cell. '
            'Close it, or write a mark that is part of the text twice ("").'
        ) from None
