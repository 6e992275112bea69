"""`logreg-lab fit`: fit a table and print the result."""

import argparse
import json
import math
import os
import sys
from pathlib import Path

from logreg_app.commands import reading
from logreg_app.commands.saving import save
from logreg_app.refusal import Refusal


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
    add("file", metavar="FILE", help=reading.FORMATS)
    reading.add_arguments(parser)
    add(
        "--penalty",
        type=str.lower,
        choices=["l2", "l1", "none"],
        help="default: none, or l2 if separated",
    )
    add("--C", type=_strength, help="smaller C, stronger penalty (default: 1); alone, it means l2")
    add("--json", action="store_true", help="print JSON, at full precision")
    add("--predict", metavar="FILE", help="score the rows of a second table")
    add("--predictions", type=Path, metavar="CSV", help="save each row with its prediction")
    add("--script", type=Path, metavar="PY", help="save a scikit-learn script for this fit")


def run(arguments: argparse.Namespace) -> int:
    try:
        _print(_fit(arguments))
    except Refusal as error:
        return _fail(str(error))
    except BrokenPipeError:  # a reader such as `head` has all that it wants
        return 141
    except OSError as error:
        return _fail(reading.cannot_open(error))
    except KeyboardInterrupt:
        return _fail("Interrupted.", status=130)
    return 0


def _print(result: str) -> None:
    try:
        print(result, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        if isinstance(error, BrokenPipeError):
            raise
        raise Refusal(f"Cannot print the result: {error.strerror}.") from None


def _fail(message: str, status: int = 2) -> int:
    print(f"logreg-lab fit: {message}", file=sys.stderr)
    return status


def _fit(arguments: argparse.Namespace) -> str:
    from logreg_app import reports, tables
    from logreg_app.reports.printed import as_text, as_values
    from logreg_core.penalty import Penalty

    _check_files(arguments)
    prepared = reading.prepared(arguments.file, arguments)
    second = None
    if arguments.predict:
        try:
            second = reading.read(arguments.predict, arguments, None, prepared.columns[0])
        except tables.TableError as error:
            raise tables.TableError(f"In the table to score: {error}") from None

    penalty = None
    if arguments.penalty or arguments.C:
        kind = arguments.penalty or "l2"
        penalty = Penalty(None if kind == "none" else kind, arguments.C or 1.0)  # type: ignore[arg-type]
    fit = reports.fit_table(prepared, penalty)
    result = (
        json.dumps(as_values(fit, second), indent=2) if arguments.json else as_text(fit, second)
    )

    files = {}
    if path := arguments.predictions:
        files[path] = (
            reports.score_table(fit, second)
            if second
            else reports.predictions_csv(prepared.table, fit)
        )
    if arguments.script:
        files[arguments.script] = reports.sklearn_script(fit).encode()
    save(files)
    return result


def _check_files(arguments: argparse.Namespace) -> None:
    from logreg_app.tables import TableError

    if arguments.file == arguments.predict == "-":
        raise TableError("Only one of the two tables can come from the input.")
    outputs = [path for path in (arguments.predictions, arguments.script) if path]
    if len({os.path.realpath(path) for path in outputs}) < len(outputs):
        raise TableError("--predictions and --script need different files.")
    for source in map(Path, filter(None, (arguments.file, arguments.predict))):
        for output in outputs:
            if output.is_file() and source.exists() and output.samefile(source):
                raise TableError(f"Saving to {output} would overwrite the table itself.")
