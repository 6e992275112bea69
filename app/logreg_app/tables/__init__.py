"""A user's file to a Dataset: `read_table`, then `prepare`. Bad input raises `TableError`."""

from logreg_app.tables.choices import Choices, Prepared, prepare
from logreg_app.tables.columns import Column
from logreg_app.tables.delimited import ENCODINGS
from logreg_app.tables.frames import from_columns
from logreg_app.tables.limits import TableError
from logreg_app.tables.opening import first_choices
from logreg_app.tables.table import Table, read_table
from logreg_app.tables.target import target_levels
from logreg_app.tables.text import in_page

__all__ = [
    "ENCODINGS",
    "Choices",
    "Column",
    "Prepared",
    "Table",
    "TableError",
    "first_choices",
    "from_columns",
    "in_page",
    "prepare",
    "read_table",
    "target_levels",
]
