"""From the target column to classes."""

import numpy as np

from logreg_app.tables.columns import Column, Levels, levels
from logreg_app.tables.defaults import default_positive
from logreg_app.tables.limits import MAX_CLASSES, MAX_FEATURES, TableError
from logreg_app.tables.numbers import MARKS, parse
from logreg_app.tables.text import key, listed, quoted
from logreg_core.arrays import Floats


def target_levels(column: Column, against_the_rest: bool = False) -> tuple[str, ...]:
    """The values that the positive class can be chosen from. Raises if they are not classes."""
    name = column.name
    if column.values is None:
        raise TableError(f"{name} has thousands of different values, so they are not classes.")
    present = column.values[~np.isnan(column.values)]
    distinct = np.unique(present)
    count = len(distinct)
    if not count:
        raise TableError(f"{name} is empty, so there is nothing to predict.")
    rarely_repeats = count > max(3, len(present) / 2)
    if column.kind == "number" and count > 2:
        whole = (distinct == distinct.round()).all()
        if rarely_repeats or not whole or (count > MAX_CLASSES and not against_the_rest):
            raise TableError(
                f"{name} looks like a measurement: it has {count:,} different numbers, from "
                f"{distinct[0]:g} to {distinct[-1]:g}. Logistic regression predicts classes (at "
                f"most {MAX_CLASSES}), such as yes and no. Choose another target, or add a column "
                f"that says whether {name} is above a cutoff."
            )
    if rarely_repeats or count > (MAX_FEATURES if against_the_rest else MAX_CLASSES):
        raise TableError(
            f"{name} has {count:,} different values in {len(present):,} rows. A target needs 2 to "
            f"{MAX_CLASSES} classes that repeat. Choose another target, or one positive class "
            "to set against the rest."
        )
    return levels(column, distinct).labels


def read_classes(column: Column, values: Floats, positive: str | None) -> Levels:
    """The classes among the rows in use. Of two, the positive one is second."""
    in_file = target_levels(column, against_the_rest=positive is not None)
    chosen = None if positive is None else _find_label(column, in_file, positive)
    labels, codes = levels(column, values)
    if len(labels) < 2 or (chosen is not None and chosen not in labels):
        if lost := [quoted(label) for label in in_file if label not in labels]:
            raise TableError(
                f"Every row where {column.name} is {listed(lost)} has a blank in a feature, so "
                "that class is missing. Leave out the features with blanks."
            )
        raise TableError(
            f"{column.name} is {quoted(labels[0])} in every row. A fit needs examples of "
            "another class too."
        )
    chosen = chosen or default_positive(labels)
    if chosen is None:
        return Levels(labels, codes)
    place = labels.index(chosen)
    other = labels[1 - place] if len(labels) == 2 else f"not {chosen}"
    return Levels((other, chosen), (codes == place).astype(np.intp))


def _find_label(column: Column, labels: tuple[str, ...], wanted: str) -> str:
    for label in labels:
        if key(label) == key(wanted):
            return label
    for mark in MARKS if column.kind == "number" else ():
        for label in labels:
            if float(label) == parse(wanted, mark):
                return label
    raise TableError(
        f"{column.name} is never {quoted(wanted)}. Its values are: {listed(labels, MAX_CLASSES)}."
    )
