"""Whether a column is worth using as a feature, unless the user says so."""

import re

import numpy as np

from logreg_app.tables.columns import Column
from logreg_app.tables.numbers import CLOCK, split_unit
from logreg_app.tables.text import key, name_key, quoted
from logreg_core.arrays import Floats

MOST_DEFAULT_CATEGORIES = 50
_ID_NAME = re.compile(r"(^|[\W_])(?i:id|uuid|zip|zipcode|postcode)$|[a-z](Id|ID)$|^(?i:id)[\W_]")
_COUNTER_NAME = re.compile(r"#|no|nr|row|row ?(names?|number)|index|obs|unnamed: \d+|column \d+")
# Whole words only, so that lifetime_value and starting salary stay amounts.
_DATE_NAME = re.compile(
    r"\b(start|end|birth|join|signup|order|hire)?date(time)?\b"
    r"|\b(time|timestamp|joined|created|updated|signup|start|born|birth(day)?|dob|at|on)$"
)
# Days since 1900 as spreadsheets count them, YYYYMMDD, and seconds since 1970.
_DATE_RANGES = ((10_000, 60_000), (19_000_101, 21_001_231), (6e8, 3e9))


def why_left_out(column: Column) -> str | None:
    if column.kind == "date":
        return "holds dates or times"
    if column.kind == "text" or column.values is None:
        units = {split_unit(text)[1]: text for text in column.texts(slice(200))}
        if len(units) > 1 and "" not in units:
            return f"mixes units, as in {' and '.join(map(quoted, list(units.values())[:2]))}"
        return "holds IDs, names or free text"
    present = column.values[~np.isnan(column.values)]
    if not len(present):
        return "is empty"
    if present.min() == present.max():
        return "has the same value in every row" + " that is not blank" * bool(column.missing)
    if column.style.unit == CLOCK and 0 <= present.min() <= present.max() < 24:
        return "holds dates or times"
    if 2 * len(present) < len(column.values):
        return "is blank in most rows"
    if len(column.labels) > MOST_DEFAULT_CATEGORIES:
        return f"has {len(column.labels):,} different values"
    return _why_not_a_quantity(column.name, present) if column.kind == "number" else None


def _why_not_a_quantity(name: str, values: Floats) -> str | None:
    low, high = values.min(), values.max()
    words = name_key(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))
    if _DATE_NAME.search(words) and any(a <= low and high <= b for a, b in _DATE_RANGES):
        return "seems to hold dates written as numbers"
    if (values[:100] % 1).any() or (values != np.round(values)).any():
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


def names_groups(column: Column) -> bool:
    """Whether a column that looks like IDs would, in a counted table, tell its groups apart."""
    if _ID_NAME.search(column.name) or _COUNTER_NAME.fullmatch(key(column.name)):
        return False
    few_labels = column.kind == "text" and 0 < len(column.labels) <= MOST_DEFAULT_CATEGORIES
    return few_labels or column.left_out == "holds row numbers"
