"""The outside programs that an export runs."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from logreg_app.hosts.export import ExportError

_NO_MEMORY = re.compile(r"out of memory|MemoryError|\bOOM\b|not allocate memory", re.IGNORECASE)


def node() -> list[str]:
    return _on_path("node", "install Node.js 20 or newer")


def npm() -> list[str]:
    return _on_path("npm", "install Node.js 20 or newer, with npm")


def pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # An environment made by uv has no pip, but most Pythons carry one that runs uninstalled.
    for wheel in Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled").glob("pip-*.whl"):
        return [sys.executable, str(wheel / "pip")]
    if found := shutil.which("pip3"):
        return [found]
    return _on_path("pip", "install it with `uv pip install pip` or your system's package manager")


def _on_path(name: str, fix: str) -> list[str]:
    found = shutil.which(name)
    if not found:
        raise ExportError(f"{name} was not found: {fix}.")
    return [found]


def run(command: list[str], folder: Path, failure: str, advice: str) -> None:
    """If the command fails, the error quotes the most telling line that it printed."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode and _NO_MEMORY.search(done.stderr):
        raise ExportError(f"{failure}: there is not enough memory. Free some, and try again.")
    if done.returncode == -9:
        raise ExportError(f"{failure}: the system killed it, as it does when memory runs out.")
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise ExportError(f"{failure} ({cause.strip()[:300]}). {advice}")
