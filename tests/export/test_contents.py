"""What a real export holds."""

import base64
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

import logreg_app.lessons
from logreg_app.course.catalog import LANDING, TITLES, YOUR_DATA
from logreg_app.hosts.export import packages


@pytest.fixture(scope="module")
def site(pinned_files, tmp_path_factory):
    """Exported from the cache alone: there is no npm, and pip has no index."""
    work = tmp_path_factory.mktemp("offline")
    (work / "node").symlink_to(Path(shutil.which("node")).resolve())
    (work / "a (x) #1 50%").mkdir()
    command = "from logreg_app.cli import main; raise SystemExit(main())"
    subprocess.run(
        [sys.executable, "-c", command, "export", "site"],
        cwd=work,
        env=os.environ | {"PATH": str(work), "PIP_NO_INDEX": "1", "TMPDIR": f"{work}/a (x) #1 50%"},
        check=True,
    )
    return work / "site"


def boot_of(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="boot">(.*?)</script>', page)[1])


def scripts_of(site, *bundles):
    pieces = boot_of(site)["python"]["pieces"]
    return [site / piece["path"] for piece in pieces if piece["bundle"] in bundles]


def paths_in(site, *bundles):
    paths = set()
    for bundle in bundles:
        texts = (piece.read_text().split('"')[1] for piece in scripts_of(site, bundle))
        packed = b"".join(map(base64.b64decode, texts))
        paths |= {path for path, _ in json.loads(gzip.decompress(packed).split(b"\n", 1)[0])}
    return {path.removeprefix("site-packages/") for path in paths}


def gzipped(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def test_the_page_holds_the_first_lesson_and_names_every_script(site):
    boot = boot_of(site)
    assert list(boot["lessons"]) == [LANDING]
    assert {LANDING, *boot["python"]["pictures"]} == set(TITLES)
    scripts = {path.relative_to(site).as_posix() for path in site.glob("lab/*.js")}
    page = (site / "index.html").read_text(encoding="utf-8")
    assert set(re.findall(r"lab/[\w-]+\.js", page)) == scripts


def test_every_lesson_file_is_compiled_and_fetched_unasked_but_not_first(site):
    python = boot_of(site)["python"]
    shipped = paths_in(site, *python["later"])
    lessons = Path(logreg_app.lessons.__file__).parent
    for lesson in set(lessons.rglob("*.py")) - {lessons / "__init__.py"}:
        folder = lesson.parent.relative_to(lessons.parents[1]).as_posix()
        assert f"{folder}/{lesson.name}" in shipped
        assert f"{folder}/__pycache__/{lesson.stem}.cpython-314.pyc" in shipped
    assert "logreg_assets/samples/penguins.csv" in shipped
    assert {"chardet", "olefile", "python_calamine", "qrcode"} <= {p.split("/")[0] for p in shipped}


def test_all_of_the_libraries_are_shipped_but_not_their_tests(site):
    shipped = paths_in(site, *{piece["bundle"] for piece in boot_of(site)["python"]["pieces"]})
    assert {"xml/dom/minidom.py", "numpy/fft/__init__.pyc", "encodings/cp932.py"} <= shipped
    for path in shipped:
        assert "/tests/" not in path
        assert not path.endswith(".pyi")
        assert not path.endswith(".so") or "wasm32" in path


def test_what_a_visitor_downloads_compressed(site):
    python = boot_of(site)["python"]
    first = [site / "index.html", *site.glob("lab/bokeh-*"), *scripts_of(site, *python["first"])]
    assert gzipped([*first, *scripts_of(site, *python["needs"][LANDING])]) <= 7.5e6
    for slug in set(TITLES) - {YOUR_DATA}:
        assert gzipped(scripts_of(site, *python["needs"][slug])) <= 0.3e6
    assert gzipped(path for path in site.rglob("*") if path.is_file()) <= 13e6


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("logreg-lab", "Permission is hereby granted"),
        ("Sample tables", "CC0"),
        ("bokeh", "Redistribution and use"),
        ("param", "Redistribution and use"),
        ("markupsafe", "Redistribution and use"),
        ("chardet", "Permission to use, copy, modify"),
        ("qrcode", "Redistribution and use"),
        ("numpy", "NumPy Developers"),
        ("numpy", "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"),
        ("python_calamine", "Permission is hereby granted"),
        ("Rust crates", "calamine"),
        ("pyodide", "Emscripten authors"),
        ("pyodide", "Rich Felker"),
        ("Mozilla", "Mozilla Public License Version 2.0"),
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
    ],
)
def test_it_carries_the_licenses(site, heading, words):
    assert words in license_section(site, heading)


def license_section(site, heading):
    text = (site / "LICENSES.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"\n={79}\n(.+)\n={79}\n", text)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    return next(body for name, body in sections.items() if name.startswith(heading))


def test_every_library_in_the_installed_bokehjs_has_a_notice(site):
    source = files("bokeh").joinpath("server/static/js/bokeh.js").read_text(encoding="utf-8")
    folders = set(re.findall(r"^/\* ((?:@[\w-]+/)?[\w.-]+)/\S+ \*/ function _", source, re.M))
    libraries = folders - {"client", "core", "document", "embed", "models", "protocol", "styles"}
    assert "proj4" in libraries
    assert libraries <= set(re.findall(r"--- (\S+) \(", license_section(site, "Libraries in")))


def test_every_crate_has_a_notice_or_offers_the_apache_license(site):
    section = license_section(site, "Rust crates")
    terms = dict(re.findall(r"^([\w-]+) \d[\d.]+\S*: (.+)", section, re.M))
    others = {name for name, text in terms.items() if "Apache-2.0" not in text or " AND " in text}
    assert "calamine" in others
    assert others | {"Apache-2.0"} <= set(re.findall(r"--- (\S+) \(", section))


def test_a_lesson_that_cannot_run_in_the_browser_fails_the_export(
    pinned_files, tmp_path, export, monkeypatch
):
    real = packages.site_packages
    broken = {"logreg_app/lessons/sigmoid.py": b"import pandas\n"}
    monkeypatch.setattr(packages, "site_packages", lambda *given: real(*given) | broken)
    status, message = export(tmp_path / "site")
    assert status == 2
    assert "pandas" in message
    assert "logreg_app/lessons/sigmoid.py, line 1" in message
    assert not (tmp_path / "site").exists()
