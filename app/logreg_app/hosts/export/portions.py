"""Which bundle each of Python's files travels in, going by what the lessons were seen to read."""

import json
import re
from collections import defaultdict

from logreg_app.hosts.export import Files
from logreg_app.hosts.export.bytecode import SITE, Compiled

# In this order, so that each is starting up while the next arrives.
FIRST = ("stdlib", "numpy", "packages")
SHARED, REST, SPARE = "shared", "rest", "spare"

# Large, and of no use to the lab. A mistake here costs a wait, and breaks nothing.
_SELDOM_USED = re.compile(
    rf"{SITE}numpy/(random|fft|polynomial|testing)/"
    r"|(_pyrepl|__phello__|http|multiprocessing|sqlite3|tomllib|unittest|wsgiref|xml|xmlrpc)/"
    r"|(argparse|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib)\.py"
)
_LAYOUT = re.compile(rf"{SITE}logreg_app/added/layouts/([\w-]+)")


def _own(slug: str) -> str:
    return f"lesson-{slug}"


def _bundle_of(path: str, compiled: Compiled) -> str:
    if layout := _LAYOUT.match(path):
        return _own(layout[1])
    tried = list(compiled.read_by)
    readers = [slug for slug, read in compiled.read_by.items() if path in read]
    if path not in compiled.read_at_start:
        if not readers:
            return SPARE if _SELDOM_USED.match(path) else REST
        # A library that one lesson brought in may be used, unseen, by those tried after it.
        alone = path.startswith(f"{SITE}logreg_") or readers[0] == tried[-1] != tried[0]
        if len(readers) == 1 and alone:
            return _own(readers[0])
        if tried[0] not in readers:
            return SHARED
    if not path.startswith(SITE):
        return "stdlib"
    return "numpy" if path.startswith(f"{SITE}numpy") else "packages"


def divide(compiled: Compiled) -> dict[str, Files]:
    """The bundles, most urgent first. hosts/in_worker.py reads the list of what comes later."""
    found = defaultdict[str, Files](dict)
    for path, content in compiled.files.items():
        found[_bundle_of(path, compiled)][path] = content
    due = {name: sorted(found[name]) for name in sorted(found) if name not in FIRST}
    found["packages"]["due.json"] = json.dumps(due).encode()
    order = *FIRST, SHARED, *map(_own, compiled.read_by), REST, SPARE
    return {name: found[name] for name in order if name in found}


def needs(portions: dict[str, Files], slug: str, landing: str) -> list[str]:
    """The bundles that a lesson waits for, beyond the first ones."""
    wanted = [_own(slug)] if slug == landing else [SHARED, _own(slug)]
    return [name for name in wanted if name in portions]
