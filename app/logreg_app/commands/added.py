"""`--add-lesson` and `--data`, which serving and exporting share."""

import argparse
import json
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

from logreg_app.commands import data

if TYPE_CHECKING:
    from logreg_app.course.catalog import Course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--add-lesson",
        action="append",
        type=Path,
        default=argparse.SUPPRESS,  # or a command's default would hide one given before it
        metavar="PY",
        help="a lesson of your own, to go at the end of the course; may be repeated",
    )
    data.add_arguments(parser)


def course_with(arguments: argparse.Namespace) -> "Course":
    """Each added lesson is tried now, so that a mistake in it shows here and not in a page."""
    from logreg_app.course.catalog import COURSE, Course

    paths: list[Path] = getattr(arguments, "add_lesson", [])
    table = data.table_of(arguments)
    try:
        course = Course(paths, table) if paths or table else COURSE
        for slug in course.files:
            course.layout(slug)
            json.dumps(course.open(slug).frame(), allow_nan=False)
    except Exception as error:
        own = {path.resolve() for path in paths}
        places = [
            at
            for at in traceback.extract_tb(error.__traceback__)
            if Path(at.filename).resolve() in own
        ]
        where = f"{places[-1].filename}, line {places[-1].lineno}: " if places else ""
        print(f"logreg-lab: {where}{type(error).__name__}: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    return course
