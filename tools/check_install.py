"""Installs the lab as a user would, and opens it.

The last commit is installed by its git URL, with the newest libraries. A built wheel is installed
with the oldest that pyproject.toml allows, and runs some of the tests too.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import venv
from pathlib import Path

from packaging.requirements import Requirement

from tools import chromium
from tools.servers import free_port, running

CHECKOUT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
QUICK_TESTS = [
    *("tests/app", "tests/core", "tests/tables", "tests/export/test_contents.py"),
    # Those that take most of the time.
    *("-k", "not (script or random or fails_the_export or copying)"),
]


def oldest_versions() -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = []
    for needed in map(Requirement, project["dependencies"]):
        bounds = [bound.version for bound in needed.specifier if bound.operator == ">="]
        if not bounds:
            sys.exit(f"Give {needed.name} a lower bound in pyproject.toml, with >=")
        pins.append(f"{needed.name}=={bounds[0]}")
    return pins


def folder_of(part: str, environment: Path) -> Path:
    return Path(sysconfig.get_path(part, "venv", dict.fromkeys(("base", "platbase"), environment)))


def install_and_open(environment: Path, *requirements: str) -> None:
    venv.create(environment)
    install = ["--python", environment, "install", "--no-compile", *requirements]
    subprocess.run([*PIP, *install], check=True)
    port = free_port()
    lab = str(folder_of("scripts", environment) / "logreg-lab")
    command = [lab, "--no-browser", "--port", str(port)]
    with running(command, port, cwd=environment), chromium.launch() as browser:
        page = browser.new_page()
        for lesson in ("your-data", "boundary"):
            page.goto(f"http://127.0.0.1:{port}/?lesson={lesson}")
            page.wait_for_selector(f"html[data-ready={lesson}] .prose p")
        page.get_by_role("button", name="Train").click()
        page.locator(".status", has_text="Reached the optimum").wait_for()
    print("The lab runs from", *requirements, flush=True)


def run_quick_tests(environment: Path) -> None:
    # pytest and the oracles are borrowed from this environment, whose libraries come last.
    (folder_of("purelib", environment) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = folder_of("scripts", environment) / "python"
    no_plugins = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}  # borrowed ones may not fit
    command = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *QUICK_TESTS]
    subprocess.run(command, check=True, cwd=CHECKOUT, env=no_plugins)


def main() -> None:
    os.environ.pop("PYTHONPATH", None)  # it could hide a file that the wheel lacks
    with tempfile.TemporaryDirectory() as scratch:
        install_and_open(Path(scratch, "newest"), f"git+{CHECKOUT.as_uri()}")
        subprocess.run([*PIP, "wheel", "--no-deps", "-w", scratch, CHECKOUT], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        install_and_open(Path(scratch, "oldest"), str(wheel), *oldest_versions())
        run_quick_tests(Path(scratch, "oldest"))


if __name__ == "__main__":
    main()
