"""What a column holds: numbers or labels, and gaps."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg_app.tables.gaps import Missing, code_note, find_codes, gap_note, is_gap, is_missing
from logreg_app.tables.grid import Cells, distinct, sample
from logreg_app.tables.limits import MAX_FEATURES
from logreg_app.tables.numbers import Mark, Style, common_unit, is_number, read_numbers, split_unit
from logreg_app.tables.text import key, quoted, tidy
from logreg_app.tables.words import YES_OR_NO, meanings
from logreg_core.arrays import Floats, Indices

Kind = Literal["number", "category", "date", "text", "empty"]

_MOST_SPELLINGS = 4 * MAX_FEATURES
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|(\d\d?\.?[- ])?{_MONTH}[- ](\d\d?, ?)?\d{{2,4}})"
    r"([ t]\d\d?:.*)?|(19|20)\d\d-[01]\d|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?"
)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    cells: NDArray[Any]  # as they were written, or a data frame's own numbers
    # Numbers, or positions in `labels`; NaN where missing. None if there are too many labels.
    values: Floats | None
    labels: tuple[str, ...] = ()
    style: Style = field(default_factory=Style)
    codes: tuple[float, ...] = ()  # the numbers that mean a gap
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

    def texts(self, rows: slice | Indices) -> list[str]:
        cells = self.cells[rows].tolist()
        if self.cells.dtype.kind == "T":
            return cells
        return [str(number).removesuffix(".0") if number == number else "" for number in cells]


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


def find_label(column: Column, labels: tuple[str, ...], text: str) -> int | None:
    """Which of a column's labels the text means, in any spelling that the column allows."""
    if column.kind == "number":
        numbers = [float(label) for label in labels]
        readings = (
            column.style._replace(mark=mark).read(text) for mark in (column.style.mark, ".", ",")
        )
        return next((numbers.index(value) for value in readings if value in numbers), None)
    keys, wanted = [key(label) for label in labels], key(text)
    if wanted not in keys:
        same = meanings({wanted, *keys})
        keys, wanted = [same.get(each, each) for each in keys], same.get(wanted, wanted)
    return keys.index(wanted) if wanted in keys else None


def _present(cells: Cells) -> Counter[str]:
    """A sample with no gaps. Cells repeat, so each text is counted, and then looked at once."""
    return Counter({text: n for text, n in Counter(sample(cells)).items() if not is_gap(text)})


def read_column(name: str, cells: Cells, mark: Mark, missing: Missing) -> Column:
    present = _present(cells)
    for text in [text for text in present if missing and is_missing(text, missing)]:
        del present[text]
    unit = common_unit(present)
    numbers = (t for t in present if is_number(t) or (unit and split_unit(t)[1] == unit))
    if 2 * sum(present[text] for text in numbers) > present.total():
        style = Style(mark, unit, any("%" in text and is_number(text) for text in present))
        if column := _number_column(name, cells, style, missing):
            return column
    return label_column(name, cells, missing)


def _number_column(name: str, cells: Cells, style: Style, missing: Missing) -> Column | None:
    values = read_numbers(cells, style)
    unread = np.isnan(values)
    texts, which = distinct(cells[unread])
    is_stray = [
        not (is_gap(text) if missing is None else is_missing(text, missing)) for text in texts
    ]
    stray = np.array(is_stray, bool)[which]
    if stray.any():
        numbers = np.unique(values[~unread])
        words = {key(text) for text, odd in zip(texts, is_stray, strict=True) if odd}
        # In 0, 1, 2, "3+", the last is a category like the others, and no slip.
        if np.bincount(which[stray]).max() > max(2, len(cells) // 100) and len(numbers) < 10:
            return None
        if words <= YES_OR_NO.keys() and np.isin(numbers, (0, 1)).all():
            return None
    strays = zip(np.flatnonzero(unread)[stray].tolist(), cells[unread][stray].tolist(), strict=True)

    if missing is None:
        codes, doubtful = find_codes(values)
        notes = [gap_note(name, [f"{code:.10g}" for code in codes])] * bool(codes)
        notes += [code_note(name, code) for code in doubtful]
    else:
        readings = (style.read(word) or Style().read(word) for word in missing)
        codes, notes = [code for code in readings if code is not None], []
    values[np.isin(values, codes)] = np.nan
    return Column(
        name, "number", cells, values, (), style, tuple(codes), tuple(strays), notes=tuple(notes)
    )


def label_column(name: str, cells: Cells, missing: Missing) -> Column:
    column = _labels(name, cells, missing)
    present = _present(cells)
    dates = sum(times for text, times in present.items() if _DATE.fullmatch(key(text)))
    mostly_dates = 2 * dates > present.total()
    return replace(column, kind="date") if mostly_dates else column


def _labels(name: str, cells: Cells, missing: Missing) -> Column:
    # Trying the top alone first spares the work on a million different IDs.
    for part in cells[: 2 * _MOST_SPELLINGS], cells:
        texts, codes = distinct(part)
        if len(texts) > _MOST_SPELLINGS:
            return Column(name, "text", cells, None)
    keys = {text: key(text) for text in texts if not is_missing(text, missing)}
    same = meanings(set(keys.values()))
    keys = {text: same.get(label, label) for text, label in keys.items()}
    spellings: dict[str, Counter[str]] = {label: Counter() for label in sorted(keys.values())}
    for text, count in zip(texts, np.bincount(codes).tolist(), strict=True):
        if text in keys:
            spellings[keys[text]][tidy(text)] += count
    places: dict[str | None, int] = {label: place for place, label in enumerate(spellings)}
    values = np.array([places.get(keys.get(text), np.nan) for text in texts], np.float64)[codes]
    labels = tuple(spelled.most_common(1)[0][0] for spelled in spellings.values())
    notes = [
        f"{name}: {' and '.join(map(quoted, spelled))} are read as one value"
        for spelled in spellings.values()
        if len(spelled) > 1
    ][:5]
    if list(map(key, labels)) == ["false", "true"]:  # Excel and R write TRUE, and JSON true
        labels = ("False", "True")
    if missing is None and (words := [text for text in texts if text not in keys and key(text)]):
        notes.append(gap_note(name, words))
    rarely_repeats = len(labels) > max(2, np.count_nonzero(~np.isnan(values)) / 2)
    kind: Kind = "empty" if not labels else "text" if rarely_repeats else "category"
    return Column(name, kind, cells, values, labels, notes=tuple(notes))
