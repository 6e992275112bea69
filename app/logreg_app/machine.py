"""What heavy work asks of the machine that it runs on. Only a shared server ever says no."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")
Report = Callable[[float, str], None]

_COPIES_IN_A_FIT = 3


class Abandoned(Exception):
    """Nobody is waiting for the work any longer."""


class Machine:
    def keep(self, size: int) -> None:
        """Raises a Refusal unless so many more bytes can be held."""

    def make_room(self, size: int) -> None:
        """Before work that needs so many bytes for a while. It may wait, or raise a Refusal."""

    def make_room_to_fit(self, rows: int, features: int) -> None:
        self.make_room(_COPIES_IN_A_FIT * 8 * rows * features)

    def apart(self, work: Callable[..., Result], progress: Report) -> Result:
        """Calls `work(progress=progress)`, which would keep every other thread from running."""
        return work(progress=progress)


_UNSHARED = Machine()
MACHINE = ContextVar("machine", default=_UNSHARED)
