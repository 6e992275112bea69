"""`logreg-lab fit`: fit a table and print the result."""

import argparse
import json
import math
import os
import sys
from pathlib import Path

from logreg_app.commands import reading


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
    from logreg_app.tables import TableError

    try:
        result = _fit(arguments)
    except TableError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(reading.cannot_open(error))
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
