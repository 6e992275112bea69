"""An export touches only its own files, and never leaves a broken site."""

import errno
import json
from pathlib import Path

import pytest

from logreg_app.hosts.export import ExportError, build


@pytest.fixture
def site(tmp_path, export, edition):
    """A folder with an export in it. The next export differs from it."""
    folder = tmp_path / "course" / "lab site"
    edition(1)
    assert export(folder) == (0, "")
    edition(2)
    return folder


def test_a_new_export_replaces_the_old_one(site, tmp_path, export, snapshot):
    assert export(site) == export(tmp_path / "fresh") == (0, "")
    assert snapshot(site) == snapshot(tmp_path / "fresh")


def test_other_files_are_kept(site, export):
    theirs = [site / "syllabus.pdf", site / "lab" / "notes.js", site / ".nojekyll"]
    for path in theirs:
        path.write_text("mine")
    assert export(site) == (0, "")
    assert [path.read_text() for path in theirs] == ["mine"] * 3


@pytest.mark.parametrize(
    "name", ["index.html", "LICENSES.txt", "lab", "lab/script-1.js", "lab/exported.json"]
)
def test_a_file_in_the_way_stops_the_export(name, tmp_path, export, edition, snapshot):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = snapshot(tmp_path)
    edition(1)
    status, message = export(tmp_path)
    assert status == 2
    assert str(tmp_path / name) in message
    assert snapshot(tmp_path) == before


def test_an_edited_page_is_not_overwritten(site, export, snapshot):
    (site / "index.html").write_text("with my own heading")
    before = snapshot(site)
    status, message = export(site)
    assert status == 2
    assert "was changed after the last export" in message
    assert snapshot(site) == before


def test_an_edited_script_is_not_deleted(site, export):
    (site / "lab/script-1.js").write_text("mine now")
    assert export(site) == (0, "")
    assert (site / "lab/script-1.js").read_text() == "mine now"


def test_a_link_is_not_replaced(site, tmp_path, export):
    (site / "index.html").rename(tmp_path / "moved.html")
    (site / "index.html").symlink_to(tmp_path / "moved.html")
    assert export(site)[0] == 2
    assert (site / "index.html").is_symlink()


def test_a_record_cannot_name_files_outside_the_folder(site, export):
    outside = site.parent / "index.html"
    outside.write_bytes((site / "index.html").read_bytes())
    record = json.loads((site / "lab/exported.json").read_text())
    record["logreg-lab"]["../index.html"] = record["logreg-lab"]["index.html"]
    (site / "lab/exported.json").write_text(json.dumps(record))
    assert export(site)[0] == 2
    assert outside.exists()


def test_a_file_is_not_a_destination(site, export):
    for destination in site / "index.html", site / "index.html" / "deeper":
        status, message = export(destination)
        assert status == 2
        assert len(message.splitlines()) == 1


def test_a_failed_build_changes_nothing(site, tmp_path, export, snapshot, monkeypatch):
    def fail(course, report, scorm):
        raise ExportError("No.")

    monkeypatch.setattr(build, "build_site", fail)
    before = snapshot(tmp_path)
    assert export(site) == export(tmp_path / "fresh") == (2, "logreg-lab export: No.\n")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "Disk full"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing_call", range(4))
def test_a_failure_while_writing_changes_nothing(
    failing_call, error, site, tmp_path, export, snapshot, monkeypatch
):
    real, calls = Path.write_bytes, iter(range(100))

    def flaky(*given):
        if next(calls) == failing_call:
            raise error
        return real(*given)

    before = snapshot(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", flaky)
    status, message = export(site)
    assert status != 0
    assert len(message.splitlines()) == 1
    assert snapshot(tmp_path) == before


def test_an_export_killed_at_any_point_can_be_repeated(
    site, tmp_path, export, snapshot, monkeypatch
):
    real, states = Path.replace, []

    def watched(*given):
        states.append(snapshot(site))
        return real(*given)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", watched)
        export(site)
    assert len(states) > 3
    for number, state in enumerate(states):
        assert f"lab/script-{state['index.html'].decode()[-1]}.js" in state
        killed = tmp_path / f"killed-{number}"
        for path, content in state.items():
            if content is not None:
                (killed / path).parent.mkdir(parents=True, exist_ok=True)
                (killed / path).write_bytes(content)
        assert export(killed) == (0, "")
        assert snapshot(killed) == snapshot(site)
