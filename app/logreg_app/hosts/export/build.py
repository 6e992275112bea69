"""Every file of the static site, in memory."""

import json

from logreg_app.course.catalog import YOUR_DATA, Course
from logreg_app.course.page import bokeh_script, page_variables, template
from logreg_app.course.table_talk import ON_TABLE, layouts_for_export
from logreg_app.hosts.export import Files, Report, bundles, downloads, packages, programs
from logreg_app.hosts.export.bytecode import Compiled, compile_for_pyodide
from logreg_app.hosts.export.notices import license_notices
from logreg_app.hosts.export.publish import ENTRY, LICENSES
from logreg_app.hosts.export.scorm import assignment
from logreg_app.scenarios.packed import pack
from logreg_assets import read_text


def build_site(course: Course, report: Report, scorm: bool = False) -> Files:
    """With `scorm`, its page looks for an LMS to report to."""
    homework = {"homework": assignment(course), "opensWhole": ""} if scorm else {}
    programs.node()  # if it is missing, say so before any download
    pyodide, numpy, calamine = (
        downloads.contents(downloads.fetch(pin, report)) for pin in downloads.PINS
    )

    bokeh = bokeh_script()
    bokeh_path = bundles.named_by_content("bokeh", bokeh)

    report("Trying the lessons in Pyodide, and compiling them")
    added = {
        f"logreg_app/added/{slug}.py": path.read_bytes() for slug, path in course.files.items()
    }
    if course.table:
        added["logreg_app/added/table.txt"] = pack(course.table).encode()
    sources = packages.site_packages(numpy | calamine, added | layouts_for_export(course))
    compiled = compile_for_pyodide(pyodide, sources, course.titles)

    report("Packing")
    pieces = {
        name: bundles.as_scripts(name, content)
        for name, content in _bundles(pyodide, compiled).items()
    }
    python = {
        "worker": read_text("js/worker.js"),
        "tableLessons": [*compiled.table_lessons, YOUR_DATA + ON_TABLE],
        "pieces": [
            {"bundle": name, "path": path, "size": len(script)}
            for name, scripts in pieces.items()
            for path, script in scripts.items()
        ],
    }
    landing = next(iter(course.titles)) if scorm else course.landing
    variables = page_variables(
        course,
        "scorm" if scorm else "exported",
        [bokeh_path],
        dict.fromkeys(course.titles, ""),
        python=python,
        landing=landing,
        **homework,
    )
    return {
        **{path: script for scripts in pieces.values() for path, script in scripts.items()},
        bokeh_path: bokeh,
        LICENSES: license_notices(numpy, calamine).encode(),
        ENTRY: template().render(variables).encode(),
    }


def _bundles(pyodide: Files, compiled: Compiled) -> dict[str, Files]:
    """In the order in which the browser needs them."""
    runtime = {
        name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    }
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}  # nothing more to install
    installed = compiled.site_packages.items()
    return {
        "runtime": runtime | {"pyodide-lock.json": json.dumps(lock).encode()},
        "stdlib": {"python_stdlib.zip": bundles.as_zip(compiled.standard_library)},
        "packages": {path: content for path, content in installed if not packages.is_reader(path)},
        "readers": {path: content for path, content in installed if packages.is_reader(path)},
    }
