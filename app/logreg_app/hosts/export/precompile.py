"""Runs inside Pyodide during an export: compiles the bytecode, and sees what each lesson reads.

Bytecode belongs to one version of Python, so the Python that runs the export cannot make it.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from typing import Any

_UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: trust the bytecode, whatever the file dates
_OWN = "logreg_"
_SITE = "site-packages/"


def _compile(file: Path, name: str) -> None:
    """Libraries give up their source and docstrings. The lab keeps its own, for tracebacks."""
    source, own = file.read_bytes(), name.startswith(_OWN)
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if own else 2)
    target = Path(cache_from_source(file)) if own else file.with_suffix(".pyc")
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code))
    if not own:
        file.unlink()


def _try_out(slug: str | None) -> None:
    """Opens a lesson as if it were the first. The libraries stay, since NumPy loads only once."""
    for name in [name for name in sys.modules if name.startswith(_OWN)]:
        del sys.modules[name]
    import_module("logreg_app.hosts.in_worker")
    if slug:
        course = import_module("logreg_app.course.catalog").COURSE
        import_module("logreg_app.course.table_talk").layout_of(course, slug)
        opened = course.open(slug)
        json.dumps(opened.frame(), allow_nan=False)
        if opened.lesson.pacer:
            opened.handle("step", "")
            opened.frame()
        opened.link()


def _standard_modules() -> list[str]:
    """The files of those that have been imported so far."""
    origins = (str(getattr(each, "__file__", "")) for each in list(sys.modules.values()))
    return [origin.split(".zip/")[1] for origin in origins if ".zip/" in origin]


def main(work: Path) -> None:
    root, plan = work / "lib", json.loads((work / "plan.json").read_text())
    for file in list((root / _SITE).rglob("*.py")):
        _compile(file, file.relative_to(root / _SITE).as_posix())
    sys.path.insert(0, str(root / _SITE))
    sys.dont_write_bytecode = True

    opened = set[str]()

    def note(event: str, given: tuple[Any, ...]) -> None:
        if event in ("open", "import"):
            opened.add(str(given[event == "import"]).removeprefix(f"{root}/"))

    sys.addaudithook(note)
    read, standard = [], set[str]()
    for slug in (None, *plan["lessons"]):
        opened.clear()
        _try_out(slug)
        new = set(_standard_modules()) - standard
        standard |= new
        read.append([*opened, *(f"{name}c" for name in new)])

    for name in plan["imports"]:
        import_module(name)
    for name in set(_standard_modules()):
        _compile(root / name, name)
    (work / "read.json").write_text(json.dumps(read))
