"""Training frames wait their turn, so that what a person does is answered first."""

import asyncio
from collections import deque
from collections.abc import Callable

_waiting: deque[Callable[[], None]] = deque()


def take_turn(work: Callable[[], None]) -> None:
    _waiting.append(work)
    if len(_waiting) == 1:
        asyncio.get_running_loop().call_soon(_work_once)


def _work_once() -> None:
    """The event loop reads its sockets between one turn and the next."""
    work = _waiting.popleft()
    if _waiting:
        asyncio.get_running_loop().call_soon(_work_once)
    work()
