"""The options that say how a table is read, which `fit` and `--data` share."""

import argparse
import csv
import re
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from logreg_app.tables import Prepared, Table

FORMATS = "CSV, TSV, spaced text, .xlsx, .xls or .ods; - for the input"


def names(text: str) -> tuple[str, ...]:
    """A,B, or A,"B, with a comma"."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return tuple(name for name in cells if name.strip())


OPTIONS: dict[str, dict[str, Any]] = {
    "target": {"metavar": "COLUMN", "help": "the column to predict"},
    "features": {"type": names, "metavar": "A,B", "help": "default: every suitable column"},
    "categorical": {"type": names, "metavar": "A,B", "help": "numbers that are categories"},
    "positive": {"metavar": "VALUE", "help": "fit this class against the rest"},
    "counts": {
        "metavar": "COLUMN",
        "help": "each row stands for that many cases; --counts= for none",
    },
    "trials": {"metavar": "COLUMN", "help": "the target counts successes, out of that column"},
    "failures": {"metavar": "COLUMN", "help": "the target counts successes, against that column"},
    "sheet": {"metavar": "NAME", "help": "of a workbook (default: the largest with the target)"},
    "decimal": {
        "choices": ["point", "comma"],
        "help": "the decimal mark, if the file is ambiguous",
    },
    "encoding": {"metavar": "NAME", "help": "the file's code page, such as cp1250"},
    "missing": {
        "type": names,
        "metavar": "A,B",
        "help": "what means a gap, in place of NA, -999, ...",
    },
}


def add_arguments(
    parser: argparse.ArgumentParser, group: argparse._ArgumentGroup | None = None
) -> None:
    """In a group, all are optional. None has a default, which would hide one given earlier."""
    for name, about in OPTIONS.items():
        required = name == "target" and group is None
        (group or parser).add_argument(
            f"--{name}", required=required, default=argparse.SUPPRESS, **about
        )
    # Otherwise argparse takes the -9,-99 of "--missing -9,-99" for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")


def read(name: str, arguments: argparse.Namespace, sheet: str | None, target: str) -> "Table":
    from logreg_app.tables import read_table
    from logreg_app.tables.limits import MAX_BYTES
    from logreg_app.tables.numbers import MARK_NAMES

    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        raw = file.read(MAX_BYTES + 1)  # one byte more shows that the file is too large
    given = vars(arguments)
    return read_table(
        raw,
        sheet=sheet,
        decimal=MARK_NAMES.get(given.get("decimal", "")),
        encoding=given.get("encoding"),
        missing=given.get("missing"),
        target=target,
    )


def prepared(name: str, arguments: argparse.Namespace) -> "Prepared":
    from logreg_app.tables import Choices, prepare

    given = vars(arguments)
    table = read(name, arguments, given.get("sheet"), arguments.target)
    chosen = {field.name: given[field.name] for field in fields(Choices) if field.name in given}
    return prepare(table, Choices(**chosen))


def cannot_open(error: OSError) -> str:
    return f"Cannot open {error.filename or 'the file'}: {error.strerror}."
