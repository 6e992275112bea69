"""Pacing: steps fall due by the clock, so a slow connection drops frames, not steps."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

LONGEST_MINUTES = 2  # of training at one press, so that a forgotten tab does not run forever
_FIRST_SPEED = 5  # steps a second; the speed grows by one with each step taken
_TOP_SPEED = 1500
_LONGEST_GAP = 1.5  # seconds; a tab that was asleep does not catch up
_WORK_PER_FRAME = 0.012  # seconds; other visitors are waiting


class Paced(Protocol):
    """A run, or a race between runs."""

    @property
    def param(self) -> Any: ...  # with a `start`, which is set whenever it begins again
    @property
    def steps(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    @property
    def catching_up(self) -> bool: ...
    def get_ready(self) -> None: ...
    def step(self) -> None: ...
    def catch_up(self) -> None: ...
    def reset(self) -> None: ...


class Pacer:
    def __init__(self, run: Paced) -> None:
        self.run = run
        self.running = False
        self.lag = 0.0  # how much of the latest step the picture has yet to glide through
        self._seconds_run = 0.0
        run.param.watch(lambda _: self.pause(), "start", onlychanged=False)

    @contextmanager
    def at_whole_step(self) -> Iterator[None]:
        lag, self.lag = self.lag, 0.0
        try:
            yield
        finally:
            self.lag = lag

    def train(self) -> None:
        self.run.get_ready()
        self.running, self._seconds_run = not self.run.finished, 0.0

    def pause(self) -> None:
        self.running, self.lag, self._seconds_run = False, 0.0, 0.0

    @property
    def timed_out(self) -> bool:
        return self._seconds_run > 60 * LONGEST_MINUTES

    def step(self) -> None:
        self.pause()
        self.run.get_ready()
        if not self.run.finished:
            self.run.step()

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + _WORK_PER_FRAME
        if self.running:
            self._seconds_run += (seconds := min(max(seconds, 0), _LONGEST_GAP))
            self._take_due_steps(seconds, deadline)
            if self.timed_out:
                self.running, self.lag = False, 0.0
        self.catch_up(deadline - time.perf_counter())

    def catch_up(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self.run.catching_up and time.perf_counter() < deadline:
            self.run.catch_up()

    def _take_due_steps(self, seconds: float, deadline: float) -> None:
        run = self.run
        shown = run.steps - self.lag
        due = shown + min((shown + _FIRST_SPEED) * math.expm1(seconds), _TOP_SPEED * seconds)
        while run.steps < due:
            run.step()
            if run.finished:
                self.pause()
                return
            if time.perf_counter() > deadline:
                break
        self.lag = max(run.steps - due, 0)
