import shutil
import sys
from pathlib import Path

import pytest

from logreg_app.cli import main
from logreg_app.hosts.export import build, downloads


@pytest.fixture
def export(capsys):
    """Runs the command, and returns its status and what it wrote to standard error."""

    def run(folder, *options):
        status = main(["export", str(folder), *options])
        return status, capsys.readouterr().err

    return run


@pytest.fixture
def snapshot():
    def take(folder):
        return {
            path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
            for path in folder.rglob("*")
        }

    return take


@pytest.fixture
def edition(monkeypatch):
    """Makes the next exports write a tiny site, different in every file from other editions."""

    def choose(number):
        paths = ["index.html", "LICENSES.txt", f"lab/script-{number}.js"]
        site = {path: f"{path}, edition {number}".encode() for path in paths}
        monkeypatch.setattr(build, "build_site", lambda course, report, scorm: site)

    return choose


@pytest.fixture(scope="session")
def pinned_files():
    """The real runtime, from the usual cache or else by npm and pip."""
    return {pin: downloads.fetch(pin, print) for pin in downloads.PINS}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    folder.mkdir()
    monkeypatch.setenv("LOGREG_LAB_CACHE", str(folder))
    return folder


@pytest.fixture
def full_cache(pinned_files, cache):
    for path in pinned_files.values():
        shutil.copy(path, cache)
    return cache


@pytest.fixture
def programs(pinned_files, tmp_path, monkeypatch):
    """Leaves only the real Node.js on the PATH, and pip no index. Returns a way to add a fake."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "node").symlink_to(Path(shutil.which("node")).resolve())
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("PIP_NO_INDEX", "1")

    def add(name, python_code):
        (folder / name).unlink(missing_ok=True)
        (folder / name).write_text(f"#!{sys.executable}\n{python_code}\n")
        (folder / name).chmod(0o755)

    return add
