"""New cases, typed or from a second table, turned into the features that a fit knows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.dtypes import StringDType

from logreg_app.tables import Column, Prepared, Table, TableError
from logreg_app.tables.columns import find_label
from logreg_app.tables.grid import Cells, distinct, sample
from logreg_app.tables.numbers import Mark, evident_mark, read_numbers, split_unit
from logreg_app.tables.text import listed, quoted
from logreg_core.arrays import Floats


class Cases(NamedTuple):
    X: Floats  # a row that cannot be scored is all zeros
    problems: dict[int, str]  # those rows, each with its first reason


def encode_case(prepared: Prepared, texts: Mapping[str, str]) -> Floats:
    """One row of X, from a text for each of `prepared.columns`."""
    typed = {name: str(texts.get(name, "")) for name in prepared.columns}
    marks = {name: evident_mark([split_unit(text)[0]]) for name, text in typed.items()}
    cells = {name: np.array([text], StringDType()) for name, text in typed.items()}
    X, problems = _encode(prepared, cells, marks, {})
    if problems:
        raise TableError(f"{problems[0]}.")
    return X[0]


def encode_table(prepared: Prepared, table: Table) -> Cases:
    cells, marks, codes = {}, {}, {}
    for name in prepared.columns:
        try:
            column = table.column(name)
        except TableError:
            raise TableError(
                f"The table to score needs the column {quoted(name)}. "
                f"Its columns are: {listed(table.names, 30)}."
            ) from None
        # Where this table does not show its decimal mark, the fitted one may have.
        inherits = table.mark is None and prepared.table.mark is not None
        if column.problem and not inherits:
            raise TableError(column.problem)
        cells[name] = np.array(column.texts(slice(None)), StringDType())
        marks[name] = column.style.mark if column.kind == "number" else table.mark
        if inherits:
            marks[name] = evident_mark(split_unit(text)[0] for text in sample(cells[name]))
        codes[name] = column.codes
    return _encode(prepared, cells, marks, codes)


def _encode(
    prepared: Prepared,
    cells: Mapping[str, Cells],
    marks: Mapping[str, Mark | None],
    suspects: Mapping[str, Sequence[float]],
) -> Cases:
    """`suspects` look like codes for a gap. Within the fitted range, they are values."""
    values: dict[str, Floats] = {}
    problems: dict[int, str] = {}
    for name in prepared.columns:
        column = prepared.table.column(name)
        column_mark = marks[name] or column.style.mark
        if labels := prepared.levels.get(name):
            texts, codes = distinct(cells[name])
            found = [find_label(column, labels, text) for text in texts]
            values[name], why = np.array(found, float)[codes], f"not one of: {listed(labels)}"
        else:
            values[name], why = _numbers(column, cells[name], column_mark)
            fitted = prepared.data.X[:, prepared.sources.index(name)]
            beyond = [
                code for code in suspects.get(name, ()) if not fitted.min() <= code <= fitted.max()
            ]
            values[name][np.isin(values[name], beyond)] = np.nan
        for row in np.flatnonzero(np.isnan(values[name])).tolist():
            text = cells[name][row].strip()
            problem = f"{name} is {quoted(text)}, which is {why}" if text else f"{name} is blank"
            problems.setdefault(row, problem)

    X = np.empty((len(values[name]), len(prepared.sources)))
    for j, (feature, name) in enumerate(zip(prepared.data.features, prepared.sources, strict=True)):
        labels = prepared.levels.get(name)
        X[:, j] = values[name] == labels.index(feature[len(name) + 1 :]) if labels else values[name]
    X[list(problems)] = 0
    return Cases(X, problems)


def _numbers(column: Column, cells: Cells, mark: Mark) -> tuple[Floats, str]:
    """The values as the fitted column would read them, and what is wrong with the others."""
    values = read_numbers(cells, column.style._replace(mark=mark, percent=True))
    values[np.isin(values, column.codes)] = np.nan
    percent = np.strings.find(cells, "%") >= 0
    # 45 beside 44% and 46%, or 45% beside 44 and 46, would be off a hundredfold.
    if column.values is not None and column.style.percent:
        values[~percent & (np.abs(values) > max(1, np.nanmax(column.values)))] = np.nan
        return values, "not a percentage, such as 45% or 0.45"
    if column.values is not None and percent.any() and np.nanmax(column.values) > 1:
        values[percent] = np.nan
        return values, "not a plain number, as in the fitted table"
    unit = column.style.unit.strip(":")
    return values, "a gap, or not a number" + (f" in {unit}" if unit else "")
