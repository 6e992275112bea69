"""Data as a program hands it over: a path, a data frame, a dict of columns, or X and y."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from logreg_app.scenarios.scenario import Scenario
from logreg_app.scenarios.tables import data_scenario, table_scenario
from logreg_app.tables import (
    Choices,
    Prepared,
    Table,
    TableError,
    from_columns,
    prepare,
    read_table,
)
from logreg_app.tables.frames import as_label
from logreg_app.tables.limits import MAX_CLASSES, check_bytes
from logreg_app.tables.numbers import MARK_NAMES
from logreg_app.tables.target import as_outcome
from logreg_app.tables.text import listed, named_rows
from logreg_core.arrays import Labels
from logreg_core.datasets import Dataset
from logreg_core.inputs import as_features, as_labels, column_names, number_classes

READING = ("sheet", "decimal", "encoding", "missing")
CHOOSING = ("target", "features", "categorical", "positive", "counts", "trials", "failures")


class Given(NamedTuple):
    scenario: Scenario
    target: str
    labels: Labels  # the classes as the program wrote them
    names: Sequence[str] | None  # the features, if the program named them
    notes: tuple[str, ...] = ()
    prepared: Prepared | None = None


def from_arrays(X: Any, y: Any) -> Given:
    table = as_features(X).copy()
    labels, numbers = number_classes(as_labels(y, len(table)))
    if len(labels) > MAX_CLASSES:
        raise ValueError(f"y has {len(labels):,} classes, and the limit is {MAX_CLASSES}")
    features = column_names(X) or [f"feature {j + 1}" for j in range(table.shape[1])]
    if len(set(features)) < len(features):
        raise ValueError(f"X has two columns of the same name, among {listed(features)}")
    names = tuple(map(as_label, labels.tolist()))
    data = Dataset(table, numbers, tuple(features), names)
    return Given(data_scenario(data), str(getattr(y, "name", None) or "y"), labels, column_names(X))


def from_table(source: Any, **options: Any) -> Given:
    """A file's gaps are left out, as by `fit`. In Python's own columns they are an error."""
    reading = {name: options.pop(name) for name in READING if name in options}
    is_file = isinstance(source, str | os.PathLike)
    if not (is_file or hasattr(source, "items") or hasattr(source, "get_columns")):
        raise TypeError(
            f"Give Lab a path, a data frame or a dict of columns, or else both X and y, "
            f"but it got one {type(source).__name__}"
        )
    if reading and not is_file:
        raise TypeError(f"{next(iter(reading))} says how to read a file, and this table is not one")
    target = options.pop("target", None)
    table = _read(Path(source), target, **reading) if is_file else from_columns(source)
    if target is None:
        raise TypeError(
            f"Say which column to predict, with target=. The columns are: {listed(table.names, 30)}"
        )
    lists: dict[str, Any] = {
        name: _names(options[name]) for name in ("features", "categorical") if name in options
    }
    texts: dict[str, Any] = {
        name: str(value) for name, value in options.items() if name not in lists
    }
    try:
        prepared = prepare(table, Choices(str(target), **lists, **texts))
    except TableError as error:
        raise TableError(_in_python(str(error))) from None
    if not is_file:
        _refuse_gaps(prepared)
    notes = tuple(map(_in_python, prepared.notes))
    return Given(
        table_scenario(prepared),
        prepared.target,
        _labels(prepared),
        prepared.data.features,
        notes,
        prepared,
    )


def _in_python(message: str) -> str:
    """Lab's arguments have the names of the command's options."""
    return re.sub(r"--([a-z]+)(=| (?=\"))?", r"\1=", re.sub(r"(--[a-z]+=)(?!\S)", r'\1""', message))


def _names(given: Any) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))


def _read(
    path: Path,
    target: Any,
    decimal: str | None = None,
    missing: Sequence[str] | None = None,
    **more: Any,
) -> Table:
    if decimal not in (None, *MARK_NAMES):
        raise ValueError(f"decimal must be 'point' or 'comma', not {decimal!r}")
    check_bytes(path.stat().st_size)
    gaps = None if missing is None else _names(missing)
    mark = MARK_NAMES.get(decimal or "")
    return read_table(
        path.read_bytes(), decimal=mark, missing=gaps, target=target and str(target), **more
    )


def _refuse_gaps(prepared: Prepared) -> None:
    for name in (
        prepared.target,
        *prepared.columns,
        prepared.counts,
        prepared.trials,
        prepared.failures,
    ):
        values = prepared.table.column(name).values if name else None
        if values is not None and len(gaps := np.flatnonzero(np.isnan(values))):
            raise ValueError(
                f"{name} is missing (NaN) or not finite in {named_rows(gaps)}, counting from 0. "
                "Drop those rows, as table.dropna() does, or fill them in"
            )


def _labels(prepared: Prepared) -> Labels:
    """Numbers and booleans again, if that is what the target's classes were."""
    classes, column = prepared.data.classes, as_outcome(prepared.table.column(prepared.target))
    if set(classes) == {"False", "True"}:
        return np.array(classes) == "True"
    if (
        column.kind == "number"
        and set(classes) == set(prepared.outcomes)
        and not (prepared.trials or prepared.failures)
    ):
        numbers = np.array(classes, np.float64)
        return numbers if (numbers % 1).any() else numbers.astype(np.int64)
    return np.array(classes)
