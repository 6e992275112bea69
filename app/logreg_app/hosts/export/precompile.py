"""Runs inside Pyodide during an export: tries every lesson there, then compiles the bytecode.

Bytecode belongs to one version of Python, so the Python that runs the export cannot make it.
"""

import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

_UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: trust the bytecode, whatever the file dates


def _reads_tables(slug: str) -> bool:
    """Opens a lesson as if it were the first, and sees whether it brings in the table reader."""
    for name in [name for name in sys.modules if name.startswith("logreg_app")]:
        del sys.modules[name]
    frame = import_module("logreg_app.course.visit").COURSE.open(slug).frame()
    json.dumps(frame, allow_nan=False)
    return "logreg_app.tables" in sys.modules


def _compiled(source: bytes, path: str) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True)
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)


def main(work: Path) -> None:
    packages = work / "packages"
    sys.path.insert(0, str(packages))
    sys.dont_write_bytecode = True
    plan = json.loads((work / "plan.json").read_text())
    table_lessons = [slug for slug in plan["lessons"] if _reads_tables(slug)]
    for name in plan["imports"]:
        import_module(name)

    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    origins = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(library) as sources, zipfile.ZipFile(work / "stdlib.zip", "w") as out:
        for name in sources.namelist():
            if (origin := f"{library}/{name}") in origins:
                out.writestr(f"{name}c", _compiled(sources.read(name), origin))
    with zipfile.ZipFile(work / "packages.zip", "w") as out:
        for path in packages.rglob("*.py"):
            name = path.relative_to(packages).as_posix()
            out.writestr(f"{name}c", _compiled(path.read_bytes(), name))

    findings = {"table_lessons": table_lessons, "cache_tag": sys.implementation.cache_tag}
    (work / "findings.json").write_text(json.dumps(findings))
