"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $12, (12), 12%."""

import math
import re
from collections.abc import Iterable
from typing import Literal

import numpy as np

from logreg_app.tables.grid import WIDEST_BLOCK, Cells
from logreg_app.tables.text import is_missing, key, tidy
from logreg_core.arrays import Floats, Indices

Mark = Literal[".", ","]  # the decimal mark
MARK_NAMES: dict[str, Mark] = {"point": ".", "comma": ","}
MARKS = tuple(MARK_NAMES.values())
SYMBOLS = "$€£¥₹%"

_LARGEST = 1e50  # beyond this, the squares and products in a fit could overflow
_NO_NUMBER = {"-", "--", "–", "—", "none", "missing"}  # among labels, these would be labels


def _pattern(mark: str, groupers: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:(?:[{groupers}]\d{{3}})+|(?:,\d\d)+,\d{{3}})|\d+"
    return re.compile(
        rf"(?P<open>\()?(?P<sign>[-+]?)(?:[{SYMBOLS}] ?(?P<late_sign>-?))?"
        rf"(?P<digits>(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?)"
        rf"(?: ?[{SYMBOLS}])?(?(open)\))",
        re.ASCII,
    )


_PATTERNS = {".": _pattern(".", ", '’"), ",": _pattern(",", ". '’")}
# Full-width forms and typeset minus signs. NFKC would go further, and turn 10² into 102.
_TO_ASCII = {code + 0xFEE0: chr(code) for code in range(33, 127)} | {ord("−"): "-", ord("–"): "-"}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def parse(text: str, mark: Mark) -> float | None:
    if not (text.isascii() and text.isprintable()):
        text = tidy(text).translate(_TO_ASCII)
    match = _PATTERNS[mark].fullmatch(text.strip())
    if match is None:
        return None
    try:
        size = float(match["digits"].translate(_TO_PYTHON[mark]))
    except ValueError:
        return None
    if size > _LARGEST:
        return None
    return -size if match["open"] or match["late_sign"] or match["sign"] == "-" else size


def is_number(text: str) -> bool:
    return any(parse(text, mark) is not None for mark in MARKS)


def is_gap(text: str) -> bool:
    """Whether this, among numbers, stands for a missing one."""
    return is_missing(text) or key(text) in _NO_NUMBER


def with_marks(cells: Cells) -> Cells:
    """The cells that hold a point or a comma."""
    block = cells.block()
    marked = np.zeros(len(cells), bool)
    marked[np.flatnonzero((block == ord(".")) | (block == ord(","))) // block.shape[1]] = True
    return cells[np.flatnonzero(marked)]


def evident_mark(texts: Iterable[str]) -> Mark | None:
    """The mark that reads more of the texts: 1,5 and 1,234.5 can each be read only one way."""
    lead = sum((parse(text, ".") is not None) - (parse(text, ",") is not None) for text in texts)
    return None if lead == 0 else "." if lead > 0 else ","


def first_ambiguous(texts: Iterable[str]) -> str | None:
    """The first text that is one number with a decimal point and another with a decimal comma."""
    for text in texts:
        by_point, by_comma = parse(text, "."), parse(text, ",")
        if by_point is not None and by_comma is not None and by_point != by_comma:
            return text
    return None


def read_numbers(cells: Cells, mark: Mark) -> tuple[Floats, Indices]:
    """Each cell's value or NaN, and the positions of the strays: neither numbers nor gaps."""
    values = _read_plain(cells, mark)
    rest = np.flatnonzero(~(np.abs(values) <= _LARGEST))
    texts, codes = cells[rest].distinct()
    parsed = [parse(text, mark) for text in texts]
    values[rest] = np.array([math.nan if value is None else value for value in parsed])[codes]
    stray = [value is None and not is_gap(text) for text, value in zip(texts, parsed, strict=True)]
    return values, rest[np.array(stray, bool)[codes]]


def _read_plain(cells: Cells, mark: Mark) -> Floats:
    """In bulk, the cells made of digits, signs, an exponent and the mark. NaN for the others."""
    table = bytearray(b"?" * 256)
    for byte in b"\x000123456789+-eE":
        table[byte] = byte
    table[ord(mark)] = ord(".")
    block = cells.block()
    width = block.shape[1]
    codes = np.frombuffer(block.tobytes().translate(table), np.uint8)

    last = np.frombuffer(cells.data, np.uint8)[cells.ends - 1]
    lengths = cells.ends - cells.starts
    plain = (last >= ord("0")) & (last <= ord("9")) & (lengths > 0) & (lengths <= WIDEST_BLOCK)
    plain[np.flatnonzero(codes == ord("?")) // width] = False
    values = np.full(len(cells), math.nan)
    try:
        with np.errstate(over="ignore"):
            values[plain] = codes.view(f"S{width}")[plain].astype(np.float64)
    except ValueError:  # something like 3-5 is among them, so `parse` must look at each
        values.fill(math.nan)
    return values
