"""Numbers as people write them: 1,234.5, 1.234,5, 1 234,5, $12, (12), 12-, 12%, 5 h, 26:30."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from typing import Literal, NamedTuple

import numpy as np

from logreg_app.tables.grid import Cells, distinct
from logreg_app.tables.text import tidy
from logreg_core.arrays import Floats

Mark = Literal[".", ","]  # the decimal mark
MARK_NAMES: dict[str, Mark] = {"point": ".", "comma": ","}
MARKS = tuple(MARK_NAMES.values())
CURRENCIES = "$€£¥₹"
CLOCK = ":"  # the unit of 26:30, which is read as hours
LARGEST = 1e50  # beyond this, the squares and products in a fit could overflow
LEAST_SPAN = 1e-150  # anything smaller vanishes when squared

_BLOCK = 5000
_is_bare = re.compile(r"-?\d{1,20}(?:\.\d+)?", re.ASCII).fullmatch  # most are, and need no more
_CLOCK = re.compile(r"(-?)(\d{1,9}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")
# With no space before it, only a well-known unit counts: 4G, 2nd and 12B are labels.
_WITH_UNIT = re.compile(
    r"(?P<code>[A-Z]{3}) (?P<amount>[-+(]?\d.*)"
    r"|(?P<number>.*\d)(?: (?P<word>(?:[^\W\d]|[°/]){1,12}[23]?)\.?"
    r"|(?P<short>[kcmµ]?[gml]|h|hrs?|min|m?s|sec|d|y|yrs?|lbs?|oz|ft|in|°[CF]?))"
)


def _pattern(mark: str, groupers: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:(?:[{groupers}]\d{{3}})+|(?:,\d\d)+,\d{{3}})|\d+"
    return re.compile(
        rf"(?P<open>\()?(?P<sign>[-+]?)(?:[{CURRENCIES}%] ?(?P<late_sign>-?))?"
        rf"(?P<digits>(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d{{1,3}})?)"
        rf"(?P<end_sign>(?<![{mark}])-)?(?: ?[{CURRENCIES}%])?(?(open)\))",
        re.ASCII,
    )


_PATTERNS = {".": _pattern(".", ", '’"), ",": _pattern(",", ". '’")}
# Full-width forms and typeset minus signs. NFKC would go further, and turn 10² into 102.
_TO_ASCII = {code + 0xFEE0: chr(code) for code in range(33, 127)} | {ord("−"): "-", ord("–"): "-"}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def _plain(text: str) -> str:
    return (
        text.strip() if text.isascii() and text.isprintable() else tidy(text).translate(_TO_ASCII)
    )


def parse(text: str, mark: Mark) -> float | None:
    if (mark == "." or "." not in text) and _is_bare(text):
        return float(text)
    match = _PATTERNS[mark].fullmatch(text := _plain(text))
    if match is None:
        return None
    try:
        size = float(digits := match["digits"].translate(_TO_PYTHON[mark]))
    except ValueError:
        return None
    if size > LARGEST:
        return None
    if "%" in text:
        size = float(Decimal(digits).scaleb(-2))  # 4.1 / 100 is not quite 0.041
    return -size if match["open"] or "-" in match.group("sign", "late_sign", "end_sign") else size


def is_number(text: str) -> bool:
    return bool(_is_bare(text)) or any(parse(text, mark) is not None for mark in MARKS)


def split_unit(text: str) -> tuple[str, str]:
    """A number and its unit, as in 5 h. Anything but a number with a unit is kept whole."""
    if _is_bare(text):
        return text, ""
    if _CLOCK.fullmatch(text := _plain(text)):
        return text, CLOCK
    match = len(text) < 50 and _WITH_UNIT.fullmatch(text)
    if not match or not is_number(number := match["amount"] or match["number"]):
        return text, ""
    unit = match["code"] or match["word"] or match["short"]
    return number, unit.lower().removesuffix("s") if len(unit) > 2 else unit  # 1 day, 2 Days


def is_quantity(text: str) -> bool:
    return is_number(text) or bool(split_unit(text)[1])


def common_unit(texts: Counter[str]) -> str:
    """The unit that most of the texts carry, unless others do too: 1 day and 1 week are labels."""
    units: Counter[str] = Counter()
    for text, times in texts.items():
        if unit := split_unit(text)[1]:
            units[unit] += times
    unit, count = (units.most_common(1) or [("", 0)])[0]
    return unit if 2 * count > texts.total() and 20 * count >= 19 * units.total() else ""


class Style(NamedTuple):
    """How one column writes its numbers."""

    mark: Mark = "."
    unit: str = ""
    percent: bool = False

    def read(self, text: str) -> float | None:
        if self.unit == CLOCK:
            if not (match := _CLOCK.fullmatch(_plain(text))):
                return parse(text, self.mark)
            hours = int(match[2]) + int(match[3]) / 60 + float(match[4] or 0) / 3600
            return -hours if match[1] else hours
        if "%" in text and not self.percent:
            return None
        number, unit = split_unit(text) if self.unit else (text, "")
        return parse(number, self.mark) if unit in ("", self.unit) else None


def evident_mark(texts: Iterable[str]) -> Mark | None:
    """The mark that reads more of the texts: 1,5 and 1,234.5 can each be read only one way."""
    lead = sum(
        times * ((parse(text, ".") is not None) - (parse(text, ",") is not None))
        for text, times in Counter(texts).items()
    )
    return None if lead == 0 else "." if lead > 0 else ","


def first_ambiguous(texts: Iterable[str]) -> str | None:
    """The first text that is one number with a decimal point and another with a decimal comma."""
    for text in dict.fromkeys(texts):
        by_point, by_comma = parse(text, "."), parse(text, ",")
        if by_point is not None and by_comma is not None and by_point != by_comma:
            return text
    return None


def read_numbers(cells: Cells, style: Style) -> Floats:
    """Each cell's value, or NaN. NumPy reads the plain ones in bulk, and `style` the rest."""
    plain = (cells >= "+") & (cells < ":") & (cells != "-") & (cells != ".")
    pointed = cells
    if style.mark == ",":
        plain &= np.strings.find(cells, ".") < 0
        pointed = np.strings.replace(cells, ",", ".")
    values = np.full(len(cells), math.nan)
    for start in range(0, len(cells), _BLOCK):
        block = slice(start, start + _BLOCK)
        with suppress(ValueError), np.errstate(over="ignore"):
            np.copyto(values[block], pointed[block], "unsafe", where=plain[block])
    rest = ~(np.abs(values) <= LARGEST)
    whole = (np.abs(values) >= 10) & (values == np.trunc(values))
    rest[whole] |= np.strings.find(cells[whole], "_") >= 0  # Python reads 3_5 as 35
    texts, codes = distinct(cells[rest])
    values[rest] = np.array([style.read(text) for text in texts], np.float64)[codes]
    return values
