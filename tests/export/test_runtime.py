"""Getting the pinned runtime, and what the command says when it cannot."""

import subprocess

import pytest

from logreg_app.hosts.export import ExportError, downloads
from logreg_app.hosts.export.downloads import NUMPY, PYODIDE
from logreg_app.hosts.export.programs import pip


@pytest.fixture
def refusal(tmp_path, export):
    """Runs an export that must fail, with one line and nothing written. Returns the line."""

    def run():
        status, message = export(tmp_path / "site")
        assert status == 2
        assert len(message.splitlines()) == 1
        assert not (tmp_path / "site").exists()
        return message

    return run


def test_without_node(programs, cache, refusal, monkeypatch):
    monkeypatch.setenv("PATH", str(cache))
    assert "node was not found: install Node.js" in refusal()


def test_without_npm(programs, cache, refusal):
    assert "npm was not found: install Node.js" in refusal()


def test_with_a_node_that_cannot_run_pyodide(programs, full_cache, refusal):
    programs("node", "raise SystemExit('SyntaxError: Unexpected token')")
    message = refusal()
    assert "Unexpected token" in message
    assert "version 20 or newer" in message


def test_without_pip_the_one_that_python_carries_is_used(programs, tmp_path, monkeypatch):
    monkeypatch.setattr("logreg_app.hosts.export.programs.find_spec", lambda name: None)
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(tmp_path))
    with pytest.raises(ExportError, match="pip was not found: install"):
        pip()

    programs("pip3", "print('on the path')")
    assert subprocess.check_output(pip(), text=True) == "on the path\n"

    wheel = tmp_path / "ensurepip/_bundled/pip-25.0-py3-none-any.whl"
    wheel.parent.mkdir(parents=True)
    wheel.touch()
    assert pip()[1] == str(wheel / "pip")


def test_npm_without_a_network(programs, cache, refusal):
    programs("npm", "raise SystemExit('npm error code ENOTFOUND\\nnpm error network')")
    message = refusal()
    assert "ENOTFOUND" in message
    assert "check the connection" in message


def test_pip_without_a_network(programs, full_cache, refusal):
    (full_cache / NUMPY.filename).unlink()
    assert "pip could not download numpy" in refusal()


def test_a_download_with_another_checksum_is_discarded(programs, cache, refusal):
    programs("npm", f"open({PYODIDE.filename!r}, 'w').write('something else')")
    assert "does not match its pinned checksum" in refusal()
    assert not list(cache.iterdir())


def test_a_damaged_copy_in_the_cache_is_fetched_again(programs, cache, pinned_files):
    programs("npm", f"import shutil; shutil.copy({str(pinned_files[PYODIDE])!r}, '.')")
    (cache / PYODIDE.filename).write_text("cut short")
    steps = []
    for _ in range(2):
        fetched = downloads.fetch(PYODIDE, steps.append)
        assert fetched.read_bytes() == pinned_files[PYODIDE].read_bytes()
    assert [step.split()[0] for step in steps] == ["Downloading", "Using"]
