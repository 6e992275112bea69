"""From columns that are already in Python to a Table. Their types are taken at their word."""

from dataclasses import replace
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from logreg_app.plurals import counted
from logreg_app.tables.columns import Column, find_label, label_column
from logreg_app.tables.limits import TableError, check_shape
from logreg_app.tables.numbers import LARGEST
from logreg_app.tables.suitable import why_left_out
from logreg_app.tables.table import Table, distinct_names
from logreg_app.tables.text import tidy


def from_columns(columns: Any) -> Table:
    """A pandas or polars data frame, or a dict of columns. Only None, NaN and "" are gaps."""
    if hasattr(columns, "get_columns"):
        columns = {series.name: series for series in columns.get_columns()}
    if not hasattr(columns, "items"):
        found = type(columns).__name__
        raise TableError(f"A table must be a data frame or a dict of columns, not a {found}.")
    pairs, notes = list(columns.items()), list[str]()
    names = distinct_names([tidy(str(name)) for name, _ in pairs], notes)
    arrays = [_as_array(name, values) for name, (_, values) in zip(names, pairs, strict=True)]
    if not arrays or not (rows := len(arrays[0])):
        raise TableError("The table has no rows.")
    check_shape(rows, len(arrays))
    read = []
    for name, array, (_, values) in zip(names, arrays, pairs, strict=True):
        if len(array) != rows:
            raise TableError(
                f"{name} has {counted(len(array), 'row')}, but {names[0]} has {rows:,}."
            )
        column = _column(name, array, getattr(getattr(values, "dtype", None), "categories", None))
        read.append(replace(column, left_out=why_left_out(column)))
    description = f"{counted(rows, 'row')} and {counted(len(read), 'column')} from Python."
    return Table(tuple(read), np.arange(1, rows + 1), description, tuple(notes))


def _as_array(name: str, values: Any) -> NDArray[Any]:
    array = np.array(values, None if hasattr(values, "dtype") else object)
    if array.ndim != 1:
        raise TableError(f"{name} must be a column with one value for each row.")
    return array


def _is_absent(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except (TypeError, ValueError):  # pandas.NA is neither true nor false
        return True


def _column(name: str, array: NDArray[Any], categories: Any) -> Column:
    if array.dtype.kind == "O" and categories is None:
        cells = [None if _is_absent(value) else value for value in array]
        types = set(map(type, cells)) - {type(None)}
        if types and bool not in types and all(issubclass(each, Real | Decimal) for each in types):
            array = np.array(cells, np.float64)
    if array.dtype.kind in "fiu" and categories is None:
        values = array.astype(np.float64)
        huge = np.flatnonzero(np.abs(values) > LARGEST)
        strays = tuple(zip(huge.tolist(), map(str, values[huge]), strict=True))
        values[huge] = np.nan
        return Column(name, "number", array, values, strays=strays)
    texts = ["" if _is_absent(value) else as_label(value) for value in array]
    column = label_column(name, np.array(texts, StringDType()), missing=())
    return column if categories is None else _in_order(column, categories)


def as_label(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _in_order(column: Column, categories: Any) -> Column:
    """A categorical column has its own order, and so its own reference."""
    places = (find_label(column, column.labels, as_label(each)) for each in categories)
    order = list(dict.fromkeys(place for place in places if place is not None))
    if column.values is None or not order:
        return column
    renumbered = np.append(np.argsort(order), np.nan)
    values = renumbered[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
    labels = tuple(column.labels[place] for place in order)
    return replace(column, kind="category", values=values, labels=labels)
