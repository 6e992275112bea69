"""Text files: the encoding, the separator and the quotes."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from logreg_app.tables.grid import BATCH_ROWS, Batch, Grid, from_batches
from logreg_app.tables.limits import TableError
from logreg_app.tables.text import advice, name_key, quoted

# On a tie the first wins: a comma may be a decimal comma, but a tab is never part of a value.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}
ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western (Windows-1252)": "cp1252",
    "Western (Mac)": "mac-roman",
    "Central European (Windows-1250)": "cp1250",
    "Baltic (Windows-1257)": "cp1257",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic (Windows-1256)": "cp1256",
    "Vietnamese (Windows-1258)": "cp1258",
    "Thai (Windows-874)": "cp874",
    "Simplified Chinese (GB18030)": "gb18030",
    "Traditional Chinese (Big5)": "cp950",
    "Japanese (Shift JIS)": "cp932",
    "Korean (Windows-949)": "cp949",
}
# A table has few words to judge by, so each further candidate would cost the common ones.
_DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1251", "cp1252", "cp1253", "cp1254", "cp1256", "gb18030", "cp932", "cp949"),
)
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_LINES = 300
_WIDEST = 32  # bytes of a cell that NumPy's reader is given room for


def _detect(raw: bytes) -> str | None:
    import chardet

    guesses = chardet.detect_all(
        raw,
        ignore_threshold=True,
        max_bytes=len(raw) + 1,
        include_encodings=_DETECTED,
        compat_names=False,
    )
    # A few £ or é among numbers leave a near tie, which goes to the commonest code page.
    best = max(guesses, key=lambda each: each["confidence"] + 0.01 * (each["encoding"] == "cp1252"))
    return best["encoding"]


def decode(raw: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the codec that gave it."""
    name = encoding or _detect(raw)
    if name is None:
        raise TableError('This is not text, nor a workbook. Save the table as "CSV UTF-8".')
    try:
        text, codec = raw.decode(name), codecs.lookup(name).name
    except LookupError:
        raise TableError(f"There is no encoding {quoted(name)}. Try one like cp1250.") from None
    except ValueError:
        start = f"This file is not written in {encoding_label(name)}."
        raise TableError(
            advice(start, "Name its encoding with --encoding.", "Choose its Encoding.")
        ) from None
    return text, "utf-8" if codec in ("ascii", "utf-8-sig") else codec


def encoding_label(codec: str) -> str:
    return next((label for label, name in ENCODINGS.items() if name == codec), codec.upper())


def read_text(text: str, wanted: str | None) -> tuple[Grid, str]:
    """The cells, and the separator between them. `wanted` is a column to expect."""
    text = text.replace("\0", "").removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=([\t;|,])"?[\t;|,]*(?=\n)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES], wanted)
    if separator != " " and '" ' in text:
        text = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)  # padding after a closing quote
    lines = chain.from_iterable(map(io.StringIO, _pieces(text)))
    return from_batches(_batches(lines, separator), text.count("\n") + 1), separator


def _batches(lines: Iterator[str], separator: str) -> Iterator[Batch]:
    done = 0
    while some := list(islice(lines, BATCH_ROWS)):
        batch: Batch | None = _read_regular(some, separator) if done else None
        if batch is None:
            batch = []
            try:
                # A quoted cell may run on into further lines.
                for row in islice(_reader(chain(some, lines), separator, strict=True), len(some)):
                    batch.append(row)
            except csv.Error:
                raise TableError(
                    f'Row {done + len(batch) + 1} has a quotation mark (") that is not closed at '
                    f"the end of its cell, or a cell of over {csv.field_size_limit():,} "
                    'characters. Close it, or write a mark that is part of the text twice ("").'
                ) from None
        done += len(batch)
        yield batch


def _read_regular(lines: list[str], separator: str) -> NDArray[np.bytes_] | None:
    """NumPy's reader is four times as fast as csv, for the lines that both would read alike."""
    text = "".join(lines)
    if separator == " " or not text.isascii() or text.isspace() or lines[-1].count('"') % 2:
        return None
    try:
        cells = np.loadtxt(
            lines, f"S{_WIDEST}", comments=None, delimiter=separator, quotechar='"', ndmin=2
        )
    except ValueError:
        return None
    letters = cells.view(np.uint8)
    firsts, lasts = letters[:, ::_WIDEST], letters[:, _WIDEST - 1 :: _WIDEST]
    if len(cells) < len(lines) or not firsts.any(axis=1).all():
        return None  # an empty row, or a line break in a cell
    if (firsts == ord(" ")).any() or lasts.any() or ('"' in text and (letters == ord('"')).any()):
        return None  # padding, a cell that was cut short, or a stray quote
    return cells


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, a few at a time, because StringIO holds four bytes for each character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _SAMPLE_CHARACTERS) + 1 or len(text)
        yield text[start:end].encode(errors="replace").decode()  # NumPy refuses half a character
        start = end


def _reader(lines: Iterable[str], separator: str, strict: bool) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(lines: list[str], separator: str) -> float:
    """The share of rows that have the usual number of cells, if that is two or more."""
    try:
        widths = Counter(map(len, _reader(lines, separator, strict=False)))
    except csv.Error:
        return 0.0
    return max((n / widths.total() for width, n in widths.items() if width > 1), default=0.0)


def _find_separator(lines: list[str], wanted: str | None) -> str:
    lines = [line for line in lines if line.strip()]
    scores = {separator: _regularity(lines, separator) for separator in SEPARATORS}
    by_spaces = scores.pop(" ")
    best = max(scores, key=scores.__getitem__)
    if wanted and lines and name_key(lines[0]) == name_key(wanted) and scores[best] < 1:
        return "\t"  # a single column, whose spaces and commas separate nothing
    # Spaces also turn up in titles, in labels and after commas, so they need a clear win.
    flawless = by_spaces == 1 and not any(f"{best} " in line for line in lines)
    return " " if by_spaces > scores[best] and (scores[best] < 0.5 or flawless) else best
