"""The words and numbers that stand for a missing value."""

import re

import numpy as np

from logreg_app.tables.text import advice, key, listed, quoted
from logreg_core.arrays import Floats

Missing = tuple[str, ...] | None  # the user's own words for a gap, or None for the usual ones

_USUAL = re.compile(
    r"|na|n/a|n\.a|<na>|-?nan|nat|null|\\n|\?|#n/a|#div/0!|#(value|ref|num|null)!|#name\?"
)
_NO_NUMBER = {"-", "--", "–", "—", "none", "missing"}  # among labels, these would be labels
_NINES = [sign * (10.0**digits - 1) for digits in range(1, 10) for sign in (-1, 1)]
_CODES = np.array([*_NINES, -99.9, -999.9, -99.99, -999.99, 999.9, 9999.9])


def is_missing(text: str, missing: Missing = None) -> bool:
    if missing is None:
        return _USUAL.fullmatch(key(text)) is not None
    return key(text) in ("", *map(key, missing))


def is_gap(text: str) -> bool:
    """Whether this, among numbers, usually stands for a missing one."""
    if text[:1].isdecimal():  # as most cells are, and no word for a gap is
        return False
    return (word := key(text)) in _NO_NUMBER or _USUAL.fullmatch(word) is not None


def find_codes(values: Floats) -> tuple[list[float], list[float]]:
    """Numbers such as -999 that stand apart from the rest: the sure codes, and the doubtful."""
    ends = np.fmin.reduce(values), np.fmax.reduce(values)
    if not np.isin(ends, _CODES).any():
        return [], []
    coded = np.isin(values, _CODES[(np.abs(_CODES) > 9) | np.isin(_CODES, ends)])
    rest = values[~coded & ~np.isnan(values)]
    if not len(rest) or (low := rest.min()) == (high := rest.max()):
        return [], []
    sure, doubtful = [], []
    for code in np.unique(values[coded]).tolist():
        apart = max(low - code, code - high) > high - low or code < 0 <= low
        # Rows of nines make good prices, so a positive one must be far out, and the exception.
        far_above = code >= max(999, 8 * high) and 2 * np.sum(values == code) < len(values)
        if apart and (code <= -99 or far_above):
            sure.append(code)
        elif apart:
            doubtful.append(code)
    return sure, doubtful


def gap_note(name: str, words: list[str]) -> str:
    return advice(
        f"{name}: {listed([quoted(word) for word in words], 4)} is read as a gap. If it is a real "
        "value, list only the true gaps",
        "with --missing (--missing= for none)",
        "under Missing values",
    )


def code_note(name: str, code: float) -> str:
    return advice(
        f"{name}: {code:.10g} stands apart, and is read as a real value. If it means a gap,",
        f"add --missing={code:.10g}",
        "enter it under Missing values",
    )
