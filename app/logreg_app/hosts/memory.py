"""How much memory a server gives to its visitors' tables."""

import ctypes
import os
from contextlib import suppress
from pathlib import Path

from logreg_app.refusal import Refusal

MEGABYTE = 2**20
VARIABLE = "LOGREG_LAB_MEMORY"
_MOST_BY_DEFAULT = 4096 * MEGABYTE


def from_megabytes(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ValueError(f"the memory for tables is a whole number of megabytes, not {text!r}")
    return int(text) * MEGABYTE


def usual_budget() -> int:
    """The megabytes in the environment, or else half of the machine's or container's memory."""
    if given := os.environ.get(VARIABLE):
        return from_megabytes(given)
    limits = [_MOST_BY_DEFAULT]
    with suppress(AttributeError, ValueError):  # Windows does not say
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2)
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) // 2)
    return min(limits)


class Budget:
    def __init__(self, size: int) -> None:
        self.size = size
        self.held: dict[object, int] = {}  # by visitor

    @property
    def free(self) -> int:
        return self.size - sum(list(self.held.values()))

    def require(self, size: int) -> None:
        if size <= self.free:
            return
        needed, free, whole = (max(n, 0) / MEGABYTE for n in (size, self.free, self.size))
        later = "Try again when others have finished, or use" if size <= self.size else "Use"
        raise Refusal(
            f"that needs about {max(needed, 1):,.0f} MB of memory, and this server has "
            f"{free:,.0f} MB free of the {whole:,.0f} MB that it gives to tables. "
            f"{later} fewer rows or columns."
        )


def give_back() -> None:
    """glibc keeps freed memory for the process, unless it is asked not to."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
