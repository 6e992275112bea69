"""The licenses of everything in an export, as one text file."""

import json
import re
from importlib.metadata import distribution
from importlib.resources import files

from logreg_app.hosts.export import ExportError, Files
from logreg_app.hosts.export.downloads import CALAMINE, NUMPY, PYODIDE, PYTHON, Pin
from logreg_app.hosts.export.packages import PURE
from logreg_assets import read_text

_LICENSE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")

Section = tuple[str, str]  # a heading and its text


def license_notices(numpy: Files, calamine: Files) -> str:
    sections = [
        _installed("logreg-lab"),
        ("Sample tables", read_text("samples/CREDITS.md")),
        *map(_installed, ("bokeh", *PURE)),
        ("Libraries in bokeh.min.js", _kept("bokehjs.txt")),
        _wheel(NUMPY, numpy),
        _wheel(CALAMINE, calamine),
        (f"Rust crates in {CALAMINE.name}", f"{_crates(calamine)}\n\n{_kept('crates.txt')}"),
        (f"{PYODIDE.name} {PYODIDE.version}", _kept("pyodide.txt")),
        ("Mozilla Public License", _kept("MPL-2.0.txt")),
        (f"Python {PYTHON}", _kept("python.txt")),
    ]
    listing = "".join(f"- {heading}\n" for heading, _ in sections)
    rule = "=" * 79
    texts = "".join(
        f"\n{rule}\n{heading}\n{rule}\n\n{text.strip()}\n" for heading, text in sections
    )
    return f"This site contains the following, each under the license below.\n\n{listing}{texts}"


def _kept(name: str) -> str:
    """These packages ship without the notices of what they contain, so copies are kept here."""
    return files("logreg_app.hosts.export").joinpath(f"licenses/{name}").read_text(encoding="utf-8")


def _installed(name: str) -> Section:
    package = distribution(name)
    paths = [path for path in package.files or [] if _LICENSE_FILE.search(path.as_posix())]
    if not paths:
        raise ExportError(f"{name} is installed without its license file: reinstall it with pip.")
    texts = [path.read_text(encoding="utf-8") for path in paths]
    return f"{name} {package.version}", "\n\n".join(texts)


def _wheel(pin: Pin, wheel: Files) -> Section:
    texts = [
        f"--- {path.split('/', 1)[1]} ---\n\n{content.decode(errors='replace')}"
        for path, content in wheel.items()
        if _LICENSE_FILE.search(path)
    ]
    return f"{pin.name} {pin.version}", "\n\n".join(texts)


def _crates(wheel: Files) -> str:
    """From the wheel's own bill of materials."""
    (bill,) = (json.loads(content) for path, content in wheel.items() if "/sboms/" in path)
    lines = []
    for crate in bill["components"]:
        terms = ", ".join(each["expression"] for each in crate["licenses"])
        author = f" ({crate['author']})" if "author" in crate else ""
        lines.append(f"{crate['name']} {crate['version']}: {terms}{author}")
    return "\n".join(lines)
