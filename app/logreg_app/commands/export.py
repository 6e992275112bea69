"""`logreg-lab export`: write the course as a static site."""

import argparse
import signal
import sys
from pathlib import Path

from logreg_app.commands import added


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="created if missing; other files in it are kept"
    )
    added.add_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from logreg_app.hosts.export import ExportError
    from logreg_app.hosts.export.build import build_site
    from logreg_app.hosts.export.publish import ENTRY, check_destination, publish

    folder: Path = arguments.folder
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up when stopped
    try:
        check_destination(folder)  # before the slow part
        site = build_site(added.course_with(arguments), lambda step: print(step, flush=True))
        publish(site, folder)
    except ExportError as error:
        return _fail(str(error))
    except OSError as error:
        place = error.filename2 or error.filename or folder
        return _fail(f"Cannot use {place}: {error.strerror or error}.")
    except KeyboardInterrupt:
        return _fail("Interrupted.", status=130)
    megabytes = sum(map(len, site.values())) / 1e6
    print(f"Wrote {megabytes:.1f} MB. Open {folder / ENTRY}, or upload the whole folder.")
    return 0


def _fail(message: str, status: int = 2) -> int:
    print(f"logreg-lab export: {message}", file=sys.stderr)
    return status
