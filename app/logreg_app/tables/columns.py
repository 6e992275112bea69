"""What a column holds, and whether it is worth using as a feature unless the user says so."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from logreg_app.tables.grid import Cells
from logreg_app.tables.limits import MAX_FEATURES
from logreg_app.tables.numbers import Mark, is_gap, is_number, read_numbers
from logreg_app.tables.text import is_missing, key, quoted, tidy
from logreg_core.arrays import Floats, Indices

Kind = Literal["number", "category", "date", "text", "empty"]

SAMPLE_SIZE = 200
MOST_DEFAULT_CATEGORIES = 50
_MOST_SPELLINGS = 4 * MAX_FEATURES
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|(\d\d?\.?[- ])?{_MONTH}[- ](\d\d?, ?)?\d{{2,4}})"
    r"([ t]\d\d?:.*)?|(19|20)\d\d-[01]\d|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?"
)
_ID_NAME = re.compile(r"(^|[\W_])(?i:id|uuid|zip|zipcode|postcode)$|[a-z](Id|ID)$|^(?i:id)[\W_]")
_COUNTER_NAME = re.compile(r"#|no|nr|row|row ?(names?|number)|index|obs|unnamed: \d+|column \d+")
_DATE_NAME = re.compile(r"date|time|joined|created|updated|signup|start|born|birth|dob|_at$|_on$")
# Days since 1900 as spreadsheets count them, YYYYMMDD, and seconds since 1970.
_DATE_RANGES = ((10_000, 60_000), (19_000_101, 21_001_231), (6e8, 3e9))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    # Numbers, or positions in `labels`; NaN where missing. None if there are too many labels.
    values: Floats | None
    labels: tuple[str, ...] = ()
    strays: tuple[tuple[int, str], ...] = ()  # the place and text of each word among numbers
    left_out: str | None = None  # why it is no feature by default, to follow the name
    problem: str | None = None  # why it cannot be used at all, as a full message
    notes: tuple[str, ...] = ()  # worth saying if it is used

    def __post_init__(self) -> None:
        if self.values is not None:
            self.values.flags.writeable = False

    @property
    def missing(self) -> int:
        return 0 if self.values is None else int(np.isnan(self.values).sum())


class Levels(NamedTuple):
    labels: tuple[str, ...]
    codes: Indices


def levels(column: Column, values: Floats) -> Levels:
    """The labels among some of a column's values, none missing, in sorted order."""
    if column.kind == "number":
        numbers, codes = np.unique(values + 0.0, return_inverse=True)  # -0.0 + 0.0 is 0.0
        return Levels(tuple(repr(number).removesuffix(".0") for number in numbers.tolist()), codes)
    codes = values.astype(np.intp)
    present = np.bincount(codes) > 0
    labels = tuple(column.labels[code] for code in np.flatnonzero(present))
    return Levels(labels, (np.cumsum(present) - 1)[codes])


def read_column(name: str, cells: Cells, sample: list[str], mark: Mark) -> Column:
    present = [text for text in sample if not is_gap(text)]
    mostly_numbers = 2 * sum(map(is_number, present)) > len(present)
    column = _number_column(name, cells, mark) if mostly_numbers else None
    if column is None:
        column = _label_column(name, cells)
        if 2 * sum(bool(_DATE.fullmatch(key(text))) for text in present) > len(present):
            column = replace(column, kind="date")
    return replace(column, left_out=_why_left_out(column))


def _number_column(name: str, cells: Cells, mark: Mark) -> Column | None:
    values, strays = read_numbers(cells, mark)
    texts = cells[strays].texts()
    repeats = max(Counter(texts).values(), default=0)
    # In 0, 1, 2, "3+", the last is a category like the others, and no slip.
    if repeats > max(2, len(cells) // 100) and len(np.unique(values)) <= 10:
        return None
    return Column(name, "number", values, strays=tuple(zip(strays.tolist(), texts, strict=True)))


def _label_column(name: str, cells: Cells) -> Column:
    # Trying the top alone first spares the work on a million different IDs.
    for part in cells[: 2 * _MOST_SPELLINGS], cells:
        texts, codes = part.distinct()
        if len(texts) > _MOST_SPELLINGS:
            return Column(name, "text", None)
    spellings: dict[str, Counter[str]] = {}
    for text, count in zip(texts, np.bincount(codes).tolist(), strict=True):
        if not is_missing(text):
            spellings.setdefault(key(text), Counter())[tidy(text)] += count
    keys = sorted(spellings)
    places = {label: place for place, label in enumerate(keys)}
    values = np.array([places.get(key(text), np.nan) for text in texts], np.float64)[codes]
    if keys == ["false", "true"]:  # Excel and R write TRUE, pandas True, and JSON true
        return Column(name, "category", values, ("False", "True"))
    labels = tuple(spellings[label].most_common(1)[0][0] for label in keys)
    notes = tuple(
        f"{name}: {' and '.join(map(quoted, spelled))} are read as one value"
        for spelled in spellings.values()
        if len(spelled) > 1
    )
    rarely_repeats = len(labels) > max(2, np.count_nonzero(~np.isnan(values)) / 2)
    kind: Kind = "empty" if not labels else "text" if rarely_repeats else "category"
    return Column(name, kind, values, labels, notes=notes[:5])


def _why_left_out(column: Column) -> str | None:
    if column.kind == "date":
        return "holds dates or times"
    if column.kind == "text" or column.values is None:
        return "holds IDs, names or free text"
    present = column.values[~np.isnan(column.values)]
    if not len(present):
        return "is empty"
    if present.min() == present.max():
        return "has the same value in every row"
    if 2 * len(present) < len(column.values):
        return "is blank in most rows"
    if len(column.labels) > MOST_DEFAULT_CATEGORIES:
        return f"has {len(column.labels):,} different values"
    return _why_not_a_quantity(column.name, present) if column.kind == "number" else None


def _why_not_a_quantity(name: str, values: Floats) -> str | None:
    low, high = values.min(), values.max()
    if _DATE_NAME.search(key(name)) and any(a <= low and high <= b for a, b in _DATE_RANGES):
        return "seems to hold dates written as numbers"
    if (values != np.round(values)).any():
        return None
    if _ID_NAME.search(name) and high - low > 1:
        return "holds IDs"
    # A short run such as 1, 2, 3, 4 is as likely to be a measurement.
    unbroken_run = len(values) >= 15 and high - low == len(values) - 1
    if unbroken_run and len(np.unique(values)) == len(values):
        return "holds row numbers"
    if _COUNTER_NAME.fullmatch(key(name)) and (np.diff(values) > 0).all():
        return "holds row numbers"
    return None
