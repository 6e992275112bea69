"""Every file of the static site, in memory."""

import json
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from logreg_app.course.catalog import YOUR_DATA, Course
from logreg_app.course.page import bokeh_script, page_variables, template
from logreg_app.course.table_talk import ON_TABLE, layouts_for_export
from logreg_app.hosts.export import Files, Report, bundles, downloads, packages, programs
from logreg_app.hosts.export.bytecode import compile_for_pyodide
from logreg_app.hosts.export.notices import license_notices
from logreg_app.hosts.export.portions import FIRST, SPARE, divide, needs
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
    landing = next(iter(course.titles)) if scorm else course.landing
    sources = packages.site_packages(numpy | calamine, added | layouts_for_export(course))
    # Your data goes last, so that the others need not wait for its libraries.
    order = sorted(course.titles, key=lambda slug: (slug != landing, slug == YOUR_DATA))
    compiled = compile_for_pyodide(pyodide, sources, order)

    report("Packing")
    portions = divide(compiled)
    pieces = {
        name: bundles.as_scripts(name, content)
        for name, content in ({"runtime": _runtime(pyodide)} | portions).items()
    }
    python = {
        "worker": read_text("js/worker.js"),
        "pieces": [
            {"bundle": name, "path": path, "size": len(script)}
            for name, scripts in pieces.items()
            for path, script in scripts.items()
        ],
        "first": ["runtime", *FIRST],
        "needs": {slug: needs(portions, slug, landing) for slug in course.titles},
        # Nobody knows what an added lesson may import later on.
        "later": [
            name for name in portions if name not in FIRST and (name != SPARE or course.files)
        ],
    }
    variables = page_variables(
        course,
        "scorm" if scorm else "exported",
        [bokeh_path],
        dict.fromkeys(course.titles, ""),
        python=python,
        landing=landing,
        **homework,
    )
    pictures = _take_pictures(variables, landing)
    return {
        **{path: script for scripts in pieces.values() for path, script in scripts.items()},
        **pictures,
        bokeh_path: bokeh,
        LICENSES: license_notices(numpy, calamine).encode(),
        ENTRY: template().render(variables).encode(),
    }


def _take_pictures(variables: dict[str, Any], landing: str) -> Files:
    """Leaves the first lesson's layout and picture in the page. Each other becomes a script."""
    boot, scripts = json.loads(variables["boot"]), {}
    boot["python"]["pictures"] = {}
    for key in list(boot["lessons"]):
        if (slug := key.removesuffix(ON_TABLE)) != landing:
            path, script = bundles.as_script(f"picture-{slug}", boot["lessons"].pop(key))
            boot["python"]["pictures"][key], scripts[path] = path, script
    variables["boot"] = htmlsafe_json_dumps(boot)
    return scripts


def _runtime(pyodide: Files) -> Files:
    engine = {
        name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    }
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}  # nothing more to install
    return engine | {"pyodide-lock.json": json.dumps(lock).encode()}
