"""What a stopped export leaves in the temporary folder."""

import os
import signal
import subprocess
import time

from logreg_app.hosts.export.scratch import scratch_folder
from tools.servers import LAB


def test_a_terminated_export_tidies_up(pinned_files, tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([LAB, "export", tmp_path / "site"], env=environment) as export:
        while not list(tmp_path.glob("*/plan.json")):
            assert export.poll() is None
            time.sleep(0.02)
        export.terminate()
    assert export.returncode == 130
    assert list(tmp_path.iterdir()) == []


def test_a_killed_export_leaves_nothing(pinned_files, tmp_path):
    command = [LAB, "export", tmp_path / "homework.zip", "--scorm"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as export:
        while not list(tmp_path.glob("*/plan.json")):
            assert export.poll() is None
            time.sleep(0.02)
        os.killpg(export.pid, signal.SIGKILL)
    for _ in range(600):
        time.sleep(0.1 * any(tmp_path.iterdir()))
    assert list(tmp_path.iterdir()) == []


def test_an_abandoned_folder_is_removed_later_and_no_other(tmp_path):
    theirs = tmp_path / "logreg-lab-notes"
    theirs.mkdir()
    with scratch_folder(tmp_path) as killed, scratch_folder(tmp_path) as running:
        for folder in theirs, killed:
            os.utime(folder, (time.time() - 2 * 3600,) * 2)
        with scratch_folder(tmp_path) as new:
            assert set(tmp_path.iterdir()) == {theirs, running, new}
