"""The user's rows with the model's predictions beside them, as CSV."""

import csv
import io

import numpy as np

from logreg_app.tables.choices import Prepared
from logreg_app.tables.numbers import is_number
from logreg_app.tables.table import Table
from logreg_app.tables.text import key, tidy
from logreg_core.arrays import Floats
from logreg_core.model import classes_from_scores, sigmoid
from logreg_core.softmax import softmax, top_scoring_class

_BLOCK_ROWS = 20_000


def _inert(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    text = tidy(text)
    runs = key(text[:1]) in ("=", "+", "-", "@") and not is_number(text)
    return f"'{text}" if runs else text


def predictions_csv(table: Table, prepared: Prepared, z: Floats, threshold: float = 0.5) -> bytes:
    """One line per row in use. `z` holds their scores: shape (n,), or (n, k) under softmax."""
    classes = prepared.data.classes
    if z.ndim == 1:
        predicted, p, shown = (
            classes_from_scores(z, threshold),
            sigmoid(z)[:, np.newaxis],
            classes[1:],
        )
    else:
        predicted, p, shown = top_scoring_class(z), softmax(z), classes
    header = ["file row", *table.names, f"predicted {prepared.target}", *(f"p({c})" for c in shown)]
    labels = np.array([_inert(label) for label in classes], object)

    # The byte-order mark makes Excel read UTF-8.
    out = io.TextIOWrapper(buffer := io.BytesIO(), "utf-8-sig", newline="")
    # With every text in quotes, a semicolon or tab in one cannot start a cell of its own.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, header))
    for start in range(0, len(z), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        rows = prepared.rows[block]
        columns = [table.row_numbers[rows].tolist()]
        for column, cells in zip(table.columns, table.cells, strict=True):
            texts, codes = cells[rows].distinct()
            written = np.array([_inert(text) for text in texts], object)[codes]
            if column.kind == "number" and column.values is not None and not column.left_out:
                values = column.values[rows]
                written = np.where(np.isnan(values), written, values)
            columns.append(written.tolist())
        columns += [labels[predicted[block]].tolist(), *p[block].T.tolist()]
        writer.writerows(zip(*columns, strict=True))
    out.flush()
    return buffer.getvalue()
