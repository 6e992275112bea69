"""Compiles Python ahead of time, which is most of what a browser would spend starting up."""

import json
import tempfile
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from logreg_app.hosts.export import Files, programs
from logreg_app.hosts.export.downloads import contents
from logreg_app.hosts.export.packages import PURE
from logreg_app.hosts.export.scratch import scratch_folder

SITE = "site-packages/"
# Imported on first use. What they import of the standard library is compiled too.
_LATE_IMPORTS = ("numpy.ma", "logreg_app.tables.workbook", "python_calamine", *PURE)


class Compiled(NamedTuple):
    files: Files  # the standard library, with the packages in a folder inside it
    read_at_start: set[str]
    # The lab's files that each lesson reads, and the libraries' that it is the first to read.
    read_by: dict[str, set[str]]


def compile_for_pyodide(pyodide: Files, sources: Files, lessons: Collection[str]) -> Compiled:
    """Tries the lessons in this order."""
    scripts = ("precompile.mjs", "precompile.py")
    inputs = {
        **{name: files("logreg_app.hosts.export").joinpath(name).read_bytes() for name in scripts},
        **{f"pyodide/{path}": content for path, content in pyodide.items()},
        **{f"lib/{SITE}{path}": content for path, content in sources.items()},
        "plan.json": json.dumps({"lessons": list(lessons), "imports": _LATE_IMPORTS}).encode(),
    }
    with scratch_folder(Path(tempfile.gettempdir())) as work:
        _write(work, inputs)
        _write(library := work / "lib", contents(work / "pyodide/python_stdlib.zip"))
        programs.run(
            [*programs.node(), "precompile.mjs"],
            work,
            "The lessons did not run in Pyodide",
            "If you have not changed them, check that Node.js is version 20 or newer.",
        )
        made = {
            path.relative_to(library).as_posix(): path.read_bytes()
            for path in library.rglob("*")
            if path.is_file()
        }
        start, *read = (made.keys() & each for each in json.loads((work / "read.json").read_text()))
        return Compiled(made, start, dict(zip(lessons, read, strict=True)))


def _write(folder: Path, written: Files) -> None:
    for path, content in written.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
