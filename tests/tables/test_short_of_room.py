"""`fit` with a full disk, odd places to save to, and too little memory."""

import os
import resource
import subprocess

import pytest

from logreg_app.cli import main
from tools.servers import LAB


@pytest.fixture
def fit(penguins, tmp_path):
    def call(options, stdout=subprocess.PIPE, **how):
        command = [LAB, "fit", penguins, "--target", "sex", *options.split()]
        return subprocess.run(
            command, cwd=tmp_path, stdout=stdout, stderr=subprocess.PIPE, text=True, **how
        )

    return call


def test_a_write_that_is_cut_short_leaves_the_earlier_file(fit, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    done = fit(
        "--predictions out.csv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert (done.returncode, done.stderr) == (
        2,
        "logreg-lab fit: Cannot save out.csv: File too large. The earlier file is unchanged.\n",
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_link_and_its_files_permissions_stay(fit, tmp_path):
    (real := tmp_path / "real.csv").touch(0o600)
    (tmp_path / "link.csv").symlink_to(real)
    assert fit("--predictions link.csv").returncode == 0
    assert (tmp_path / "link.csv").is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert "predicted sex" in real.read_text()


def test_the_output_is_added_to_whether_a_pipe_or_a_file(fit, tmp_path):
    piped = fit("--script /dev/stdout").stdout
    assert piped.index("import ") < piped.index("(bias)")
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        fit("--script /dev/stdout", stdout=file)
    assert log.read_text() == "earlier\n" + piped


@pytest.mark.parametrize("options", ["", "--predictions /dev/stdout"])
def test_a_reader_that_has_left_is_no_error(fit, options):
    reader, writer = os.pipe()
    os.close(reader)
    done = fit(options, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize(
    "place", ["logreg_app.tables.workbook.inspect_archive", "logreg_app.reports.fit_table"]
)
def test_running_out_of_memory_is_called_that(
    customers, as_xlsx, tmp_path, monkeypatch, capsys, place
):
    (path := tmp_path / "book.xlsx").write_bytes(as_xlsx(data=customers))
    monkeypatch.setattr(place, lambda *_: bytearray(2**60))
    assert main(["fit", str(path), "--target", "churn"]) == 2
    assert capsys.readouterr().err.startswith("logreg-lab: There is not enough memory")
