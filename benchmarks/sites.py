"""The lab, its export and its peers, each on a loopback port for the length of a block."""

import atexit
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path

from tools.servers import LAB, free_port, hosting, lab_command, running

ROOT = Path(__file__).parent.parent
_STREAMLIT_OPTIONS = (
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--server.fileWatcherType=none",
    "--browser.gatherUsageStats=false",
    "--client.toolbarMode=minimal",
    "--runner.postScriptGC=false",
)


def address(port: int) -> str:
    return f"http://127.0.0.1:{port}/"


@contextmanager
def _serving(command: Callable[[int], list[str]]) -> Iterator[str]:
    port = free_port()
    with (
        tempfile.TemporaryFile("w") as log,  # a line for each request would spoil the tables
        running(command(port), port, log, ROOT),
    ):
        yield address(port)


def served() -> AbstractContextManager[str]:
    return _serving(lab_command)


@cache
def export_folder() -> Path:
    parent = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, parent)
    done = subprocess.run([LAB, "export", parent / "site"], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"The export failed:\n{done.stderr}")
    return parent / "site"


def exported() -> AbstractContextManager[str]:
    return hosting(export_folder())


def dash_peer(transport: str = "http") -> AbstractContextManager[str]:
    command = [sys.executable, "-m", "benchmarks.peers.dash_app", transport]
    return _serving(lambda port: [*command, str(port)])


def streamlit_peer() -> AbstractContextManager[str]:
    command = [sys.executable, "-m", "streamlit", "run", "benchmarks/peers/streamlit_app.py"]
    return _serving(lambda port: [*command, f"--server.port={port}", *_STREAMLIT_OPTIONS])


INTERFACES = {"served": served, "exported": exported}
