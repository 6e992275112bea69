"""Places in a long fit at which its caller may pause it, or end it by raising an exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_checks: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("checks", default=())


@contextmanager
def checking(check: Callable[[], None]) -> Iterator[None]:
    """Within the block, and on this thread only, `check` is called at every checkpoint."""
    before = _checks.set((check, *_checks.get()))
    try:
        yield
    finally:
        _checks.reset(before)


def checkpoint() -> None:
    for check in _checks.get():
        check()
