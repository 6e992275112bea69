"""A user's file to a Dataset: `read_table`, then `prepare`. Bad input raises `TableError`."""

from logreg_app.tables.choices import Choices, Prepared, prepare
from logreg_app.tables.columns import Column
from logreg_app.tables.defaults import default_features, default_positive, default_target
from logreg_app.tables.limits import TableError
from logreg_app.tables.predictions import predictions_csv
from logreg_app.tables.script import sklearn_script
from logreg_app.tables.table import Table, read_table
from logreg_app.tables.target import target_levels

__all__ = [
    "Choices",
    "Column",
    "Prepared",
    "Table",
    "TableError",
    "default_features",
    "default_positive",
    "default_target",
    "predictions_csv",
    "prepare",
    "read_table",
    "sklearn_script",
    "target_levels",
]
