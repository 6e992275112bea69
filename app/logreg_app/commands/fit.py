"""`logreg-lab fit`: fit a table and print the result."""

import argparse
import csv
import io
import json
import math
import os
import re
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logreg_app.tables import Table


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
    add("file", metavar="FILE", help="CSV, TSV, spaced text, .xlsx, .xls or .ods; - for the input")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--features", type=_names, metavar="A,B", help="default: every suitable column")
    add("--categorical", type=_names, default=(), metavar="A,B", help="numbers that are categories")
    add("--positive", metavar="VALUE", help="fit this class against the rest")
    add(
        "--counts", metavar="COLUMN", help="each row stands for that many cases; --counts= for none"
    )
    add("--trials", metavar="COLUMN", help="the target counts successes, out of that column")
    add("--failures", metavar="COLUMN", help="the target counts successes, against that column")
    add(
        "--penalty",
        type=str.lower,
        choices=["l2", "l1", "none"],
        help="default: none, or l2 if separated",
    )
    add("--C", type=_strength, help="smaller C, stronger penalty (default: 1); alone, it means l2")
    add("--sheet", metavar="NAME", help="of a workbook (default: the largest with the target)")
    add("--decimal", choices=["point", "comma"], help="the decimal mark, if the file is ambiguous")
    add("--encoding", metavar="NAME", help="the file's code page, such as cp1250")
    add("--missing", type=_names, metavar="A,B", help="what means a gap, in place of NA, -999, ...")
    add("--json", action="store_true", help="print JSON, at full precision")
    add("--predict", metavar="FILE", help="score the rows of a second table")
    add("--predictions", type=Path, metavar="CSV", help="save each row with its prediction")
    add("--script", type=Path, metavar="PY", help="save a scikit-learn script for this fit")
    # Otherwise argparse takes the -9,-99 of "--missing -9,-99" for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")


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
    from logreg_app import reports, tables
    from logreg_app.reports.printed import as_text, as_values
    from logreg_core.penalty import Penalty

    _check_files(arguments)
    table = _read(arguments.file, arguments, arguments.sheet, arguments.target)
    chosen = {field.name: getattr(arguments, field.name) for field in fields(tables.Choices)}
    prepared = tables.prepare(table, tables.Choices(**chosen))
    second = None
    if arguments.predict:
        try:
            second = _read(arguments.predict, arguments, None, prepared.columns[0])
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
            reports.score_table(fit, second) if second else reports.predictions_csv(table, fit)
        )
    if arguments.script:
        files[arguments.script] = reports.sklearn_script(fit).encode()
    _save(files)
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


def _read(name: str, arguments: argparse.Namespace, sheet: str | None, target: str) -> "Table":
    from logreg_app.tables import read_table
    from logreg_app.tables.limits import MAX_BYTES
    from logreg_app.tables.numbers import MARK_NAMES

    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        raw = file.read(MAX_BYTES + 1)  # one byte more shows that the file is too large
    return read_table(
        raw,
        sheet=sheet,
        decimal=MARK_NAMES.get(arguments.decimal),
        encoding=arguments.encoding,
        missing=arguments.missing,
        target=target,
    )


def _save(files: dict[Path, bytes]) -> None:
    """Every file is written in full beside its place before any takes that place."""
    from logreg_app.tables import TableError

    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():  # a pipe or a device, which holds no old file
                path.write_bytes(content)
                continue
            place = Path(os.path.realpath(path))
            draft = place.with_name(f".logreg-lab-{os.urandom(6).hex()}")
            with draft.open("xb") as file:
                drafts[place] = draft
                if place.exists():
                    place.open("r+b").close()  # a read-only file is not ours to replace
                    draft.chmod(place.stat().st_mode)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise TableError(f"Cannot save {path}: {error.strerror}.") from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
