"""`logreg-lab fit`: fit a table and print the result."""

import argparse
import csv
import io
import json
import math
import sys
from pathlib import Path


def _names(text: str) -> tuple[str, ...]:
    """A,B, or A,"B, with a comma"."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return tuple(name for name in cells if name.strip())


def _strength(text: str) -> float:
    try:
        C = float(text)
    except ValueError:
        C = math.nan
    if not 1e-12 <= C <= 1e12:
        raise argparse.ArgumentTypeError(f"must be a number from 1e-12 to 1e12, not {text!r}")
    return C


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, TSV, space-separated text or .xlsx; - reads the input")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--features", type=_names, metavar="A,B", help="default: every suitable column")
    add("--categorical", type=_names, default=(), metavar="A,B", help="numbers that are categories")
    add("--positive", metavar="VALUE", help="fit this class against the rest")
    add("--penalty", type=str.lower, choices=["l2", "l1", "none"], default="l2", help="default: l2")
    add("--C", type=_strength, default=1.0, help="smaller C, stronger penalty (default: 1.0)")
    add("--sheet", metavar="NAME", help="of a workbook (default: the largest)")
    add("--decimal", choices=["point", "comma"], help="the decimal mark, if the file is ambiguous")
    add("--json", action="store_true", help="print JSON, at full precision")
    add("--predictions", type=Path, metavar="CSV", help="save each row with its prediction")
    add("--script", type=Path, metavar="PY", help="save a scikit-learn script for this fit")


def run(arguments: argparse.Namespace) -> int:
    from logreg_app.tables import TableError

    try:
        result = _fit(arguments)
    except TableError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"Cannot open {error.filename or 'the file'}: {error.strerror}.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    print(result)
    return 0


def _fail(message: str) -> int:
    print(f"logreg-lab fit: {message}", file=sys.stderr)
    return 2


def _fit(arguments: argparse.Namespace) -> str:
    from logreg_app import tables
    from logreg_app.tables.limits import MAX_BYTES
    from logreg_app.tables.numbers import MARK_NAMES
    from logreg_app.tables.report import as_text, summarize
    from logreg_core.model import score
    from logreg_core.penalty import Penalty
    from logreg_core.solver import solve

    source = Path(arguments.file)
    for output in arguments.predictions, arguments.script:
        if output and output.exists() and source.exists() and output.samefile(source):
            raise tables.TableError(f"Saving to {output} would overwrite the table itself.")
    with sys.stdin.buffer if arguments.file == "-" else source.open("rb") as file:
        raw = file.read(MAX_BYTES + 1)  # one byte more shows that the file is too large
    table = tables.read_table(raw, sheet=arguments.sheet, decimal=MARK_NAMES.get(arguments.decimal))
    del raw

    choices = tables.Choices(
        arguments.target, arguments.features, arguments.categorical, arguments.positive
    )
    prepared = tables.prepare(table, choices)
    data = prepared.data
    penalty = Penalty(None if arguments.penalty == "none" else arguments.penalty, arguments.C)
    solution = solve(data.X, data.y, penalty)

    if arguments.predictions:
        z = score(data.X, solution.w, solution.b)
        arguments.predictions.write_bytes(tables.predictions_csv(table, prepared, z))
    if arguments.script:
        arguments.script.write_text(tables.sklearn_script(data, penalty), encoding="utf-8")
    summary = summarize(prepared, penalty, solution)
    if arguments.json:
        return json.dumps(summary, indent=2)
    return as_text(summary, prepared, table.description)
