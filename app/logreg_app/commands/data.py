"""`--data`: the course on an instructor's own table, served or exported."""

import argparse
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, NoReturn

from logreg_app.commands import reading

if TYPE_CHECKING:
    from logreg_app.course.catalog import Course
    from logreg_app.scenarios.scenario import Scenario
    from logreg_app.tables import Prepared

_NAME = "course table"  # and not the file’s own name, which is no part of what is published


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "the course on your own table", "Every visitor gets the columns in use, and no others."
    )
    group.add_argument("--data", metavar="FILE", default=argparse.SUPPRESS, help=reading.FORMATS)
    reading.add_arguments(parser, group)


def _refuse(message: str) -> NoReturn:
    print(f"logreg-lab: {message}", file=sys.stderr)
    raise SystemExit(2)


def table_of(arguments: argparse.Namespace) -> "Scenario | None":
    """Says what it will publish. The notes may name other columns, so they go no further."""
    if "data" not in arguments:
        for name in reading.OPTIONS.keys() & vars(arguments):
            _refuse(f"--{name} says how to read a table, so it needs --data FILE.")
        return None
    if "target" not in arguments:
        _refuse("--data needs --target COLUMN, the column to predict.")

    from logreg_app.refusal import Refusal
    from logreg_app.reports import fit_table
    from logreg_app.scenarios.packed import pack, unpack
    from logreg_app.scenarios.tables import most_telling, table_scenario
    from logreg_app.tables import TableError

    try:
        prepared = reading.prepared(arguments.data, arguments)
        axes = most_telling(prepared, fit_table(prepared, None).model)
        # By way of its text, so that the served course has just what the exported one has.
        table = unpack(pack(replace(table_scenario(prepared).along(*axes), name=_NAME)))
    except (TableError, Refusal) as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(reading.cannot_open(error))
    _say(*(f"{note.rstrip('.')}." for note in prepared.notes), *_published(prepared))
    return table


def _published(prepared: "Prepared") -> list[str]:
    from logreg_app.plurals import counted

    tally = prepared.counts or prepared.trials or prepared.failures
    used = [prepared.target, *prepared.columns, *filter(None, [tally])]
    others = [column.name for column in prepared.table.columns if column.name not in used]
    return [
        f"Publishing, to anyone who can open the course: {counted(prepared.rows_used, 'row')} "
        f"of {', '.join(used)}.",
        *([f"Not publishing: {', '.join(others)}."] if others else []),
    ]


def explain(course: "Course") -> None:
    """Which lessons are on the table, and why the others are not."""
    from logreg_app.course.catalog import COURSE
    from logreg_app.refusal import Refusal

    if not course.table:
        return
    using, excuses = [], []
    for slug in course.table_lessons:
        try:
            course.open_on(course.table, slug)
            using.append(course.titles[slug])
        except Refusal as refusal:
            excuses.append(course.excuse(slug, refusal))
    if excuses and len(course.table.data.classes) > 2:
        excuses.append("To set one class against the rest, add --positive VALUE.")
    if not using:
        takers = ", ".join(COURSE.table_lessons)
        _refuse(
            "\n".join(
                ["No lesson here can use the table.", *(excuses or [f"These can: {takers}."])]
            )
        )
    own = [title for slug, title in course.titles.items() if slug not in course.table_lessons]
    _say(f"On the table: {', '.join(using)}.", *excuses)
    if own:
        _say(f"Written for their own examples, which they keep: {', '.join(own)}.")


def _say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)
