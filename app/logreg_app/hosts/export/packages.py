"""Which Python files go to the browser."""

import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from logreg_app.hosts.export import Files

OWN = ("logreg_core", "logreg_app", "logreg_assets")
# Their compiled parts are optional speed-ups, so the installed .py files run anywhere.
PURE = ("param", "markupsafe", "chardet", "olefile", "qrcode")

_NOT_FOR_THE_BROWSER = re.compile(
    r"logreg_app/(commands/|hosts/(?!__init__|in_worker|errand))"
    r"|logreg_app/(cli|lab|course/(footprint|layout|page|scripts|shared)|kit/(figure|prose))\.py"
    r"|logreg_assets/(css/|js/|prose/|page\.html)"
)
_DEVELOPER_PARTS = re.compile(
    r"/(tests|f2py|_pyinstaller|_examples|cli)/|_tests\.|conftest"
    r"|/olefile2\.py"  # written for Python 2, so it does not compile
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
    """The lab itself, any added lessons, and its libraries without their tests."""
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
    return own | {
        path: content
        for path, content in (pure | wheels).items()
        if path.endswith((".py", ".so", ".bin")) and not _DEVELOPER_PARTS.search(path)
    }
