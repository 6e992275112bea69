"""Temporary folders that do not outlive a killed export for good."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".logreg-lab-scratch-"


@contextmanager
def scratch_folder(parent: Path, abandoned_after: float = 3600) -> Iterator[Path]:
    """First removes any that was left there. A younger one may belong to a running export."""
    for left in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime >= abandoned_after:
                shutil.rmtree(left)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder:
        yield Path(folder)
