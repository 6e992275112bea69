"""From the target column to classes."""

from dataclasses import replace

import numpy as np

from logreg_app.tables.columns import Column, Levels, find_label, levels
from logreg_app.tables.counts import successes_advice, whole_numbers
from logreg_app.tables.limits import MAX_CLASSES, MAX_FEATURES, TableError
from logreg_app.tables.suitable import MOST_DEFAULT_CATEGORIES
from logreg_app.tables.text import advice, key, listed, quoted
from logreg_app.tables.words import NEGATIVE
from logreg_core.arrays import Floats

_UNTICKED = "blank"


def as_outcome(column: Column) -> Column:
    """The column, with its empty cells as a class if it is only ever ticked or blank."""
    values = column.values
    if values is None or not column.missing or np.fmin.reduce(values) != np.fmax.reduce(values):
        return column
    blank = np.array([not text.strip() for text in column.texts(slice(None))])
    (tick,) = levels(column, values[~np.isnan(values)]).labels
    if not blank.any() or key(tick) == _UNTICKED:
        return column
    note = f"{column.name} is only ever {quoted(tick)} or blank, so blank is the other class"
    ticks = np.where(blank, 0.0, np.where(np.isnan(values), np.nan, 1.0))
    labels, notes = (_UNTICKED, tick), (*column.notes, note)
    return replace(column, kind="category", values=ticks, labels=labels, notes=notes, left_out=None)


def target_levels(column: Column, against_the_rest: bool = False) -> tuple[str, ...]:
    """The values that the positive class can be chosen from. Raises if they are not classes."""
    name, column = column.name, as_outcome(column)
    if column.values is None:
        raise TableError(f"{name} has thousands of different values, so they are not classes.")
    present = column.values[~np.isnan(column.values)]
    distinct = np.unique(present)
    count = len(distinct)
    if not count:
        raise TableError(f"{name} is empty, so there is nothing to predict.")
    no_classes = count > min(max(3, len(present) / 2), MAX_FEATURES)
    measured = (distinct % 1).any() or (count > MOST_DEFAULT_CATEGORIES and not against_the_rest)
    if column.kind == "number" and count > 2 and (no_classes or measured):
        fact = (
            f"{name} looks like a measurement: it has {count:,} different numbers, from "
            f"{distinct[0]:g} to {distinct[-1]:g}. Logistic regression predicts classes, such as "
            f"yes and no. Choose another target, or add a column that says whether {name} is "
            "above a cutoff."
        )
        raise TableError(fact if whole_numbers(column) is None else successes_advice(fact, "."))
    if no_classes:
        raise TableError(
            f"{name} has {count:,} different values in {len(present):,} rows, so they are not "
            "classes that repeat. Choose another target."
        )
    if count > MAX_CLASSES and not against_the_rest:
        start = (
            f"{name} has {count:,} different values, and the limit is {MAX_CLASSES} classes. "
            "Choose another target, or set one value against the rest"
        )
        fact = advice(start, "with --positive.", "under Positive.")
        raise TableError(fact if whole_numbers(column) is None else successes_advice(fact, "."))
    return levels(column, distinct).labels


def default_positive(classes: tuple[str, ...]) -> str | None:
    """Of two sorted classes, the second, unless it alone is a word like "no" or "normal"."""
    if len(classes) != 2:
        return None
    first, second = (bool(NEGATIVE.fullmatch(key(label))) for label in classes)
    return classes[0] if second and not first else classes[1]


def only_value(name: str, value: str) -> TableError:
    return TableError(
        f"{name} is {quoted(value)} in every row. A fit needs examples of another class too."
    )


def read_classes(column: Column, values: Floats, positive: str | None) -> Levels:
    """The classes among the rows in use. Of two, the positive one is second."""
    in_file = target_levels(column, against_the_rest=positive is not None)
    chosen = None if positive is None else in_file[place_of(column, in_file, positive)]
    labels, codes = levels(column, values)
    if len(labels) < 2 or (chosen is not None and chosen not in labels):
        if lost := [quoted(label) for label in in_file if label not in labels]:
            raise TableError(
                f"Every row where {column.name} is {listed(lost)} has a blank in a feature, or no "
                "cases, so that class is missing. Leave out the features with blanks."
            )
        raise only_value(column.name, labels[0])
    chosen = chosen or default_positive(labels)
    if chosen is None:
        return Levels(labels, codes)
    place = labels.index(chosen)
    other = labels[1 - place] if len(labels) == 2 else f"not {chosen}"
    return Levels((other, chosen), (codes == place).astype(np.intp))


def place_of(column: Column, labels: tuple[str, ...], wanted: str) -> int:
    if (place := find_label(column, labels, wanted)) is None:
        values = listed(labels, MAX_CLASSES)
        raise TableError(f"{column.name} is never {quoted(wanted)}. Its values are: {values}.")
    return place
