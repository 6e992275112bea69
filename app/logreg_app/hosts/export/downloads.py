"""The pinned WebAssembly runtime: fetched by npm and pip, checked, and cached."""

import hashlib
import os
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from logreg_app.hosts.export import ExportError, Files, Report, programs
from logreg_app.hosts.export.scratch import scratch_folder

# Pyodide and the wheels must agree on these, so all the pins change together.
PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"


class Pin(NamedTuple):
    name: str
    version: str
    client: str
    sha256: str

    @property
    def filename(self) -> str:
        if self.client == "npm":
            return f"{self.name}-{self.version}.tgz"
        abi = "cp" + PYTHON.replace(".", "")
        return f"{self.name}-{self.version}-{abi}-{abi}-{_PLATFORM}.whl"


PYODIDE = Pin(
    "pyodide", "314.0.8", "npm", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
NUMPY = Pin(
    "numpy", "2.6.0", "pip", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
)
CALAMINE = Pin(
    "python_calamine",
    "0.12.0",
    "pip",
    "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
)
PINS = (PYODIDE, NUMPY, CALAMINE)


def cache_folder() -> Path:
    usual = user_cache_path("logreg-lab", appauthor=False, opinion=False)
    return Path(os.environ.get("LOGREG_LAB_CACHE") or usual).absolute()


def fetch(pin: Pin, report: Report) -> Path:
    """The pinned file. It is checked on every use, so a damaged copy is fetched again."""
    cached = cache_folder() / pin.filename
    if _matches(cached, pin):
        report(f"Using {pin.name} {pin.version} from the cache")
        return cached
    command = _download_command(pin)
    report(f"Downloading {pin.name} {pin.version} with {pin.client}")
    cached.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(cached.parent) as scratch:
        programs.run(
            command,
            scratch,
            f"{pin.client} could not download {pin.name} {pin.version}",
            "The first export needs a network: check the connection and try again.",
        )
        download = scratch / pin.filename
        if not _matches(download, pin):
            raise ExportError(
                f"The download of {pin.filename} does not match its pinned checksum, and was "
                f"discarded. Check which registry {pin.client} is set to use, and try again."
            )
        download.replace(cached)
    return cached


def _matches(path: Path, pin: Pin) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == pin.sha256


def _download_command(pin: Pin) -> list[str]:
    if pin.client == "npm":
        return [*programs.npm(), "pack", f"{pin.name}@{pin.version}", "--ignore-scripts"]
    return [
        *programs.pip(),
        "download",
        f"{pin.name}=={pin.version}",
        "--dest=.",
        "--no-deps",
        "--only-binary=:all:",
        f"--platform={_PLATFORM}",
        f"--python-version={PYTHON}",
        "--disable-pip-version-check",
    ]


def contents(archive: Path) -> Files:
    """The files in a wheel, a zip file or an npm package."""
    if archive.suffix != ".tgz":
        with zipfile.ZipFile(archive) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist() if name[-1] != "/"}
    with tarfile.open(archive) as package:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in package
            if (file := package.extractfile(member))
        }
