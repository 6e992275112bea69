"""The user's rows with the model's predictions beside them, as CSV."""

import re
from collections.abc import Iterable

import numpy as np

from logreg_app.reports.cases import encode_table
from logreg_app.reports.fit import Fit
from logreg_app.tables import Table
from logreg_app.tables.numbers import is_quantity
from logreg_app.tables.text import key, tidy
from logreg_core.arrays import Floats, Indices

_BLOCK_ROWS = 20_000
_PLAIN = re.compile(r"-?\d*\.?\d*|\w[\w .:/-]*")
_FORMULA_AFTER_A_SEPARATOR = re.compile(r"[,;\t|]\s*[=+@-]")


def predictions_csv(
    table: Table, fit: Fit, threshold: float = 0.5, held_cases: Floats | None = None
) -> bytes:
    """One line for each row in use. `held_cases` is what `hold_out` gave for the fit's data."""
    data = fit.prepared.data
    rows, firsts, places = np.unique(fit.prepared.rows, return_index=True, return_inverse=True)
    extra = {}
    if held_cases is not None:
        held = np.bincount(places, held_cases).tolist()
        if data.counts is None:
            extra["held out"] = ["yes" if cases else "no" for cases in held]
        else:
            extra["cases held out"] = [f"{cases:.0f}" for cases in held]
    return _write(table, rows, fit, fit.model.scores(data.X)[firsts], threshold, extra, {})


def score_table(fit: Fit, second_table: Table, threshold: float = 0.5) -> bytes:
    """One line for each row. One that cannot be scored stays in place, with the reason."""
    X, problems = encode_table(fit.prepared, second_table)
    extra = {"not scored": [problems.get(row, "") for row in range(len(X))]} if problems else {}
    rows, z = np.arange(len(X)), fit.model.scores(X)
    return _write(second_table, rows, fit, z, threshold, extra, problems)


def _write(
    table: Table,
    rows: Indices,
    fit: Fit,
    z: Floats,
    threshold: float,
    extra: dict[str, list[str]],
    unscored: dict[int, str],
) -> bytes:
    separator = table.separator.strip(" ") or (";" if table.mark == "," else ",")
    mark = table.mark or ("," if separator == ";" else ".")

    def cells(texts: Iterable[str]) -> list[str]:
        return [text if _PLAIN.fullmatch(text) else _cell(text, separator) for text in texts]

    classes = fit.prepared.data.classes
    shown = classes[1:] if fit.model.binary else classes
    added = [f"predicted {fit.prepared.target}", *(f"p({name})" for name in shown), *extra]
    lines = [separator.join(cells(["file row", *table.names, *added]))]
    predicted = np.array(classes, object)[fit.model.decide(z, threshold)]
    p = fit.model.probabilities(z).reshape(len(z), -1)
    predicted[list(unscored)], p[list(unscored)] = "", np.nan
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        columns = [
            map(str, table.row_numbers[rows[block]].tolist()),
            *(column.texts(rows[block]) for column in table.columns),
            predicted[block].tolist(),
            *(
                [repr(x).replace(".", mark) if x == x else "" for x in each]
                for each in p[block].T.tolist()
            ),
            *(texts[block] for texts in extra.values()),
        ]
        lines.append("\r\n".join(map(separator.join, zip(*map(cells, columns), strict=True))))
    # The byte-order mark makes Excel read UTF-8.
    return "\r\n".join([*lines, ""]).encode("utf-8-sig", "replace")


def _cell(text: str, separator: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula.

    Quotes keep a formula inside the cell from starting one of its own, under any separator.
    """
    bare = tidy(text)
    if key(bare[:1]) in ("=", "+", "-", "@") and not is_quantity(text) and bare.strip("-"):
        text = f"'{text}"
    if any(
        sign in text for sign in (separator, '"', "\n", "\r")
    ) or _FORMULA_AFTER_A_SEPARATOR.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text
