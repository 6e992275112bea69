"""Pacing: steps fall due by the clock, so a slow connection drops frames, not steps."""

import math
import time
from typing import Self

import param

from logreg_app.models.settings import Actions

_FIRST_SPEED = 5  # steps a second; the speed grows by one with each step taken
_TOP_SPEED = 1500
_LONGEST_GAP = 1.5  # seconds; a tab that was asleep does not catch up
_WORK_PER_FRAME = 0.012  # seconds; other visitors are waiting


class Runner(param.Parameterized):
    running = False
    lag = 0.0  # how much of the latest step the picture has yet to glide through

    @property
    def steps(self) -> int:
        raise NotImplementedError

    @property
    def finished(self) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        raise NotImplementedError

    def open_like(self, other: Self) -> None:
        """From now on, `reset` goes to where the other one's run began."""
        raise NotImplementedError

    def train(self) -> None:
        self.running = not self.finished

    def pause(self) -> None:
        self.running, self.lag = False, 0.0

    def step_once(self) -> None:
        self.pause()
        self.step()

    def advance(self, seconds: float) -> None:
        if not self.running:
            return
        seconds = min(max(seconds, 0), _LONGEST_GAP)
        shown = self.steps - self.lag
        due = shown + min((shown + _FIRST_SPEED) * math.expm1(seconds), _TOP_SPEED * seconds)
        deadline = time.perf_counter() + _WORK_PER_FRAME
        while self.steps < due:
            self.step()
            if self.finished:
                self.pause()
                return
            if time.perf_counter() > deadline:
                break
        self.lag = max(self.steps - due, 0)

    def actions(self) -> Actions:
        return {
            "train": lambda wish: self.pause() if wish == "pause" else self.train(),
            "step": lambda _: self.step_once(),
            "reset": lambda _: self.reset(),
        }
