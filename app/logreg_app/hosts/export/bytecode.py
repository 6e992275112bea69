"""Compiles Python ahead of time, which is most of what a browser would spend starting up."""

import json
import tempfile
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from logreg_app.hosts.export import Files, packages, programs
from logreg_app.hosts.export.downloads import contents
from logreg_app.hosts.export.scratch import scratch_folder

# Imported on first use, which opening a lesson does not reach.
_LATE_IMPORTS = ("numpy.ma", "logreg_app.tables.workbook", *packages.READERS)


class Compiled(NamedTuple):
    standard_library: Files
    site_packages: Files
    table_lessons: list[str]  # those that must wait for the readers


def compile_for_pyodide(pyodide: Files, sources: Files, lessons: Iterable[str]) -> Compiled:
    scripts = ("precompile.mjs", "precompile.py")
    inputs = {
        **{name: files("logreg_app.hosts.export").joinpath(name).read_bytes() for name in scripts},
        **{f"pyodide/{path}": content for path, content in pyodide.items()},
        **{f"packages/{path}": content for path, content in sources.items()},
        "plan.json": json.dumps({"lessons": list(lessons), "imports": _LATE_IMPORTS}).encode(),
    }
    with scratch_folder(Path(tempfile.gettempdir())) as work:
        for path, content in inputs.items():
            (work / path).parent.mkdir(parents=True, exist_ok=True)
            (work / path).write_bytes(content)
        programs.run(
            [*programs.node(), "precompile.mjs"],
            work,
            "The lessons did not run in Pyodide",
            "If you have not changed them, check that Node.js is version 20 or newer.",
        )
        findings = json.loads((work / "findings.json").read_text())
        library = contents(work / "pyodide/python_stdlib.zip")
        return Compiled(
            packages.standard_library(library, contents(work / "stdlib.zip")),
            packages.with_bytecode(sources, contents(work / "packages.zip"), findings["cache_tag"]),
            findings["table_lessons"],
        )
