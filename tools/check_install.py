"""Installs a built wheel, and the last commit by its git URL, and opens each one's lab."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tools import chromium
from tools.servers import free_port, running

CHECKOUT = Path(__file__).resolve().parents[1]


def check(source: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", source], check=True, cwd=folder)
    port = free_port()
    command = [str(folder / "bin/logreg-lab"), "--no-browser", "--port", str(port)]
    with running(command, port, cwd=folder), chromium.launch() as browser:
        page = browser.new_page()
        for lesson in ("boundary", "your-data"):
            page.goto(f"http://127.0.0.1:{port}/?lesson={lesson}")
            page.wait_for_selector(f"html[data-ready={lesson}] .prose p")
    print(f"The lab runs from {source}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", scratch]
        subprocess.run([*build, CHECKOUT], check=True)
        check(str(next(Path(scratch).glob("*.whl"))), Path(scratch, "from-wheel"))
        check(f"git+{CHECKOUT.as_uri()}", Path(scratch, "from-git"))


if __name__ == "__main__":
    main()
