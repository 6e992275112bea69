"""The programs that the tests need besides Python. Run as a script, it installs what is missing."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import chromium

_DEBIAN_PACKAGES = {
    "firefox": "firefox-esr",
    "git": "git",
    "nginx": "nginx",
    "openssl": "openssl",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def _on_path(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=f"/usr/sbin:{sys.prefix}/usr/sbin")


def find(name: str) -> str:
    if found := _on_path(name):
        return found
    raise FileNotFoundError(f"{name} was not found; Debian has it in {_DEBIAN_PACKAGES[name]}")


def _unpack_nginx() -> None:
    """Into the virtual environment. Installed, it would start serving port 80."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", "nginx"], cwd=scratch, check=True)
        subprocess.run(["dpkg", "--extract", *Path(scratch).glob("*.deb"), sys.prefix], check=True)


def main() -> None:
    missing = {package for name, package in _DEBIAN_PACKAGES.items() if not _on_path(name)}
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        chromium.install_playwrights()
        if missing:
            print(f"Some tests will fail until you install: {' '.join(sorted(missing))}")
        return
    if not chromium.on_path():
        missing.add("chromium")
    if not Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf").exists():
        missing.add("fonts-dejavu-core")
    if missing:
        subprocess.run(["apt-get", "update"], check=True)
        install = ["apt-get", "install", "--yes", "--no-install-recommends"]
        subprocess.run([*install, *missing - {"nginx"}], check=True)
    if "nginx" in missing:
        _unpack_nginx()


if __name__ == "__main__":
    main()
