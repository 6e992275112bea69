"""`logreg-lab export`: write the course as a static site, or as a package for an LMS."""

import argparse
import signal
import sys
from pathlib import Path

from logreg_app.commands import added, data, reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "destination",
        type=Path,
        metavar="DIR",
        help="created if missing; other files in it are kept. With --scorm, a FILE.zip",
    )
    parser.add_argument(
        "--lessons",
        type=reading.names,
        metavar="A,B",
        help="only these, in this order, named as in a link: sigmoid,log-loss",
    )
    parser.add_argument(
        "--scorm",
        action="store_true",
        help="write one SCORM 1.2 file, for an LMS to host and grade",
    )
    added.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from logreg_app.hosts.export import ExportError

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up when stopped
    try:
        print(_export(arguments))
    except ExportError as error:
        return _fail(str(error))
    except OSError as error:
        place = error.filename2 or error.filename or arguments.destination
        return _fail(f"Cannot use {place}: {error.strerror or error}.")
    except KeyboardInterrupt:
        return _fail("Interrupted.", status=130)
    return 0


def _export(arguments: argparse.Namespace) -> str:
    from logreg_app.hosts.export import ExportError, publish, scorm
    from logreg_app.hosts.export.build import build_site
    from logreg_app.hosts.export.selection import Selection

    path: Path = arguments.destination
    is_zip = path.suffix.lower() == ".zip"
    if arguments.scorm and not is_zip:
        raise ExportError(f"--scorm writes one zip file, so name it FILE.zip, and not {path}.")
    if is_zip and not arguments.scorm and not path.is_dir():
        raise ExportError(f"Add --scorm to write {path} for an LMS, or name a folder for a site.")
    (scorm if arguments.scorm else publish).check_destination(path)  # before the slow part

    course = added.course_with(arguments)
    if arguments.lessons is not None:
        course = Selection(course, arguments.lessons)
    data.explain(course)
    site = build_site(course, lambda step: print(step, flush=True), arguments.scorm)
    if arguments.scorm:
        scorm.publish(course, site, path)
        megabytes = path.stat().st_size / 1e6
        return f"Wrote {megabytes:.1f} MB. Upload {path} to your LMS as a SCORM package, as it is."
    publish.publish(site, path)
    megabytes = sum(map(len, site.values())) / 1e6
    return f"Wrote {megabytes:.1f} MB. Open {path / publish.ENTRY}, or upload the whole folder."


def _fail(message: str, status: int = 2) -> int:
    print(f"logreg-lab export: {message}", file=sys.stderr)
    return status
