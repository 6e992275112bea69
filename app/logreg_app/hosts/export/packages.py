"""Which Python files go to the browser."""

import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from logreg_app.hosts.export import Files

OWN = ("logreg_core", "logreg_app", "logreg_assets")
# Their compiled parts are optional speed-ups, so the installed .py files run anywhere.
PURE = ("param", "markupsafe", "chardet", "olefile", "qrcode")
# Only a visitor's own table and Share's QR code need these, so they arrive after the rest.
READERS = ("chardet", "olefile", "python_calamine", "qrcode")

_NOT_FOR_THE_BROWSER = re.compile(
    r"logreg_app/(commands/|hosts/|(cli|lab|course/(layout|page|scripts|shared)|kit/(figure|prose))\.py)"
    r"|logreg_assets/(css/|js/|prose/|page\.html)"
)
_DEVELOPER_PARTS = re.compile(
    r"/(tests|testing|f2py|_pyinstaller|_examples|cli)/|_tests\.|conftest"
    r"|/olefile2\.py"  # written for Python 2, so it does not compile
)
# NumPy imports these on first use, and its other parts do not use them.
_NUMPY_ON_DEMAND = ("random", "fft", "polynomial")
_STDLIB_TOOLS = re.compile(
    r"(_pyrepl|__phello__|http|multiprocessing|sqlite3|tomllib|unittest|wsgiref|xml|xmlrpc)/"
    r"|(argparse|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib)\.py"
)


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        else:
            yield f"{path}/{entry.name}", entry


def site_packages(wheels: Files, added: Files) -> Files:
    """The lab itself, any added lessons, and the parts of its libraries that it can reach."""
    own = added | {
        path: entry.read_bytes()
        for package in OWN
        for path, entry in _walk(files(package), package)
        if not _NOT_FOR_THE_BROWSER.match(path)
    }
    pure = {
        path: entry.read_bytes()
        for package in PURE
        for path, entry in _walk(files(package), package)
        if path.endswith((".py", ".bin"))
    }
    code = b"\n".join(content for path, content in own.items() if path.endswith(".py")).decode()
    unused = tuple(
        f"numpy/{part}/"
        for part in _NUMPY_ON_DEMAND
        if not re.search(rf"\b(np\.|numpy\.|from numpy import .*){part}\b", code)
    )
    return own | {
        path: content
        for path, content in (pure | wheels).items()
        if path.endswith((".py", ".so", ".bin"))
        and not path.startswith(unused)
        and not _DEVELOPER_PARTS.search(path)
    }


def standard_library(sources: Files, bytecode: Files) -> Files:
    """Bytecode for the modules that the lessons import. Source, which is smaller, for others."""
    used = {_top(path) for path in bytecode}
    return bytecode | {
        path: content
        for path, content in sources.items()
        if f"{path}c" not in bytecode and (_top(path) in used or not _STDLIB_TOOLS.match(path))
    }


def with_bytecode(sources: Files, bytecode: Files, cache_tag: str) -> Files:
    """Libraries give up their source. The lab keeps its own, for tracebacks that can be read."""
    result = dict(sources)
    for path, content in bytecode.items():
        if _top(path) in OWN:
            folder, name = path.removesuffix(".pyc").rsplit("/", 1)
            result[f"{folder}/__pycache__/{name}.{cache_tag}.pyc"] = content
        else:
            del result[path.removesuffix("c")]
            result[path] = content
    return result


def is_reader(path: str) -> bool:
    return _top(path) in READERS


def _top(path: str) -> str:
    return path.split("/")[0]
