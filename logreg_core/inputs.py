"""Turning what a caller has (lists, arrays, data frames, any labels) into plain arrays."""

import math
from typing import Any

import numpy as np

from logreg_core.arrays import Floats, Indices, Labels


def column_names(X: Any) -> list[str] | None:
    """A data frame's column names, if they are all text."""
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def name_column(names: list[str] | None, column: int) -> str:
    return f"column {names[column]!r}" if names else f"column {column}"


def list_names(names: list[str]) -> str:
    shown = names if len(names) <= 10 else [*names[:9], f"{len(names) - 9} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def as_features(X: Any, allow_empty: bool = False) -> Floats:
    """X as a table of finite numbers."""
    if hasattr(X, "toarray"):  # a sparse matrix, such as a one-hot encoder gives
        X = X.toarray()
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("X must be a table, but its rows differ in length") from None
    # Some of these messages hold a phrase that scikit-learn's checks look for.
    if table.ndim != 2:
        hint = ". Reshape your data: X.reshape(-1, 1) for one feature, or [X] for one row"
        raise ValueError(
            f"X must have a row per example and a column per feature, "
            f"but found shape {table.shape}{hint if table.ndim == 1 else ''}"
        )
    if not (table.size or allow_empty):
        lack = "feature" if len(table) else "row"
        raise ValueError(
            f"X has 0 {lack}(s) (shape={table.shape}) while a minimum of 1 is required."
        )
    if table.dtype.kind in "cmM":
        kind = "Complex" if table.dtype.kind == "c" else "Date and time"
        raise ValueError(f"{kind} data not supported: X must hold real numbers, not {table.dtype}")
    try:
        numbers = table.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        bad = ~np.vectorize(_is_number)(table)
    else:
        flat = numbers.ravel("K")
        if math.isfinite(np.vdot(flat, flat)):  # the quickest way to look at every number
            return numbers
        bad = ~np.isfinite(numbers)
        if not bad.any():
            return numbers
    row, column = np.argwhere(bad)[0].tolist()
    found = repr(table.item(row, column)).replace("nan", "NaN", table.dtype.kind == "f")
    where = f"{found} in row {row}, {name_column(column_names(X), column)}"
    if isinstance(table.item(row, column), dict | list | set | tuple):
        raise TypeError(f"Each cell of the argument must be a string or a number, not {where}")
    raise ValueError(f"X must hold finite numbers, but found {where}")


def _is_number(value: Any) -> bool:
    try:
        return math.isfinite(float(value))
    except (TypeError, ValueError):
        return False


def as_sample_weight(sample_weight: Any, rows: int) -> Floats | None:
    """How much each row counts. A weight of 3 means the same as three copies of the row."""
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, np.float64)
    if weights.ndim == 0:
        weights = np.full(rows, weights)
    if weights.shape != (rows,):
        raise ValueError(
            f"sample_weight must have a number for each of the {rows} rows, "
            f"but found shape {weights.shape}"
        )
    if not (valid := (weights >= 0) & (weights < np.inf)).all():
        row = valid.argmin()
        raise ValueError(
            f"sample_weight must be finite and not negative, but found {weights[row]} in row {row}"
        )
    if not weights.any():
        raise ValueError("sample_weight must count some row, but every weight is zero")
    return weights


def as_labels(y: Any, rows: int | None, name: str = "y") -> Labels:
    """y as one label for each row, of which there may be any number if `rows` is None."""
    labels = np.asarray(y)
    if not labels.size or labels.shape[1:] not in ((), (1,)) or rows not in (None, labels.size):
        each = "each row" if not rows else f"each of the {rows} rows"
        raise ValueError(f"{name} must have one label for {each}, but found shape {labels.shape}")
    # NumPy would turn the NaN in ["a", nan] into the text "nan".
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and "nan" in labels:
        labels = np.asarray(y, dtype=object)
    return labels.ravel()


def number_classes(labels: Labels) -> tuple[Labels, Indices]:
    """The classes in sorted order, and each label's place among them."""
    classes, y = sort_classes(labels)
    if len(classes) < 2:
        raise ValueError(
            f"y needs two classes or more, but every label is {classes.item(0)!r}: "
            f"one class gives nothing to learn"
        )
    if classes.dtype.kind == "f" and len(classes) > max(2, len(y) / 2) and (classes % 1).any():
        raise ValueError(
            f"y must hold classes, but found {len(classes)} different numbers in {len(y)} rows, "
            f"which looks like a continuous measurement"
        )
    return classes, y


def sort_classes(labels: Labels, name: str = "y") -> tuple[Labels, Indices]:
    if labels.dtype.kind in "biuf":
        low, high = labels.min(), labels.max()
        if not (math.isfinite(low) and math.isfinite(high)):
            raise _missing(name, labels, int(np.isfinite(labels).argmin()))
        # Two classes, or small whole numbers, need no sorting.
        is_high = labels == high
        if low < high and np.count_nonzero(is_high | (labels == low)) == len(labels):
            return np.array([low, high]), is_high.astype(np.intp)
        if labels.dtype.kind == "i" and low >= 0 and high < 1000:
            present = np.bincount(labels) > 0
            return present.nonzero()[0].astype(labels.dtype), (present.cumsum() - 1)[labels]
    if labels.dtype.kind != "O":
        return np.unique(labels, return_inverse=True)

    values = labels.tolist()
    distinct = set(values)
    if any(map(_is_missing, distinct)):
        raise _missing(name, labels, list(map(_is_missing, values)).index(True))
    try:
        places = {label: place for place, label in enumerate(sorted(distinct))}
    except TypeError:
        kinds = " and ".join(sorted({type(label).__name__ for label in distinct}))
        raise ValueError(f"{name} must hold labels of one kind, but found {kinds}") from None
    return np.fromiter(places, object), np.fromiter(map(places.get, values), np.intp)


def _is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas' NA refuses to be true or false
        return True


def _missing(name: str, labels: Labels, row: int) -> ValueError:
    found = repr(labels.item(row)).replace("nan", "NaN")
    return ValueError(f"{name} must have a label in every row, but found {found} in row {row}")
