"""A lesson's slow fit in an export. It goes to a second worker, which can be ended at any time."""

import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from logreg_app.machine import Report
from logreg_core.stopping import checking

PATIENCE = 0.6  # seconds for which a fit may hold up every lesson
Send = Callable[[int, bytes | None], None]  # a ticket, and the work or else None to call it off

_tickets = count(1)


class _TooSlow(Exception):
    pass


def _within_patience(work: partial[Any], progress: Report) -> Any:
    until = time.monotonic() + PATIENCE

    def check() -> None:
        if time.monotonic() >= until:
            raise _TooSlow

    with suppress(_TooSlow), checking(check):
        return work(progress=progress)
    return None


def carry_out(work: bytes) -> bytes:
    """In the second worker."""
    start = time.monotonic()
    fit, trial = pickle.loads(work)(progress=lambda *_: None)
    return pickle.dumps((replace(fit, prepared=None), trial, time.monotonic() - start))


class Errand:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._work: partial[Any] | None = None
        self._outcome: bytes | None = None
        self._slow_data: object = None  # a drag need not find that out at every step
        self._ticket = 0
        self.is_awaited = False

    def run(self, work: partial[Any], progress: Report, is_heavy: bool) -> Any:
        """An `OpensTables.run_fit`. It gives None until the second worker has finished."""
        data, penalty = work.args
        if not (self._work and self._work.args[0] is data and self._work.args[1] == penalty):
            self.call_off()
            is_slow = is_heavy or data is self._slow_data
            if not is_slow and (result := _within_patience(work, progress)):
                return result
            self._work, self._slow_data = work, data
            progress(0.75, "Fitting every row")
        if self._outcome is None:
            self.is_awaited = True
            return None
        if not self._outcome:  # there is no second worker, or it ran out of memory
            return work(progress=progress)
        fit, trial, seconds = pickle.loads(self._outcome)
        if seconds < PATIENCE:
            self._slow_data = None
        return replace(fit, prepared=data), trial

    def send(self) -> None:
        if self._work and not self._ticket:
            self._ticket, (data, penalty) = next(_tickets), self._work.args
            without_cells = partial(self._work.func, replace(data, table=None), penalty)
            self._send(self._ticket, pickle.dumps(without_cells))

    def take(self, ticket: int, outcome: bytes) -> None:
        """It is empty if the second worker failed."""
        if ticket == self._ticket:
            self._outcome = outcome

    def call_off(self) -> None:
        if self._ticket and self._outcome is None:
            self._send(self._ticket, None)
        self._work, self._outcome, self._ticket = None, None, 0
