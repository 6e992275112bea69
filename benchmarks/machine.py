"""The line that says where the figures were measured."""

import platform
import re
from importlib.metadata import version
from pathlib import Path

import psutil

from tools.chromium import launch

_PACKAGES = (
    "numpy",
    "panel",
    "bokeh",
    "dash",
    "streamlit",
    "plotly",
    "jupyterlab",
    "ipywidgets",
    "matplotlib",
)


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return named[1] if named else platform.machine()


def describe_machine() -> str:
    load = psutil.getloadavg()[0]
    with launch() as browser:
        chromium = browser.version
    packages = ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
    return (
        f"{_processor()}, {psutil.cpu_count()} cores (load {load:.1f} at the start), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}; "
        f"headless Chromium {chromium}; Python {platform.python_version()}, {packages}."
    )
