"""Training frames wait their turn, so that what a person does is answered first."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

_SECONDS_AT_A_TIME = 0.002
_PASSES = 12  # of the event loop: enough to read a whole message and write its answer
_waiting: deque[Callable[[], None]] = deque()


def take_turn(work: Callable[[], None]) -> None:
    _waiting.append(work)
    if len(_waiting) == 1:
        asyncio.get_running_loop().call_soon(_work)


def _work(passes_left: int = 0) -> None:
    until = time.perf_counter() + _SECONDS_AT_A_TIME
    try:
        while _waiting and not passes_left and time.perf_counter() < until:
            _waiting.popleft()()
    finally:
        if _waiting:
            asyncio.get_running_loop().call_soon(_work, (passes_left or _PASSES) - 1)
