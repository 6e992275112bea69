"""One server's work on tables: quick jobs go at once, and slow ones take turns in a queue.

A job that begins as quick joins the queue as soon as it turns out not to be.
"""

import sys
import time
from bisect import insort
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event, RLock

from threadpoolctl import threadpool_limits

from logreg_app.hosts.apart import run_apart
from logreg_app.hosts.memory import MEGABYTE, Budget, give_back
from logreg_app.machine import MACHINE, Abandoned, Machine, Report, Result
from logreg_app.refusal import Refusal
from logreg_core.stopping import checking

MOST_WAITING = 100
_QUICK_WORKERS = 2
_QUICK_SECONDS = 0.1  # of its own thread's time
_QUICK_ROOM = 4 * MEGABYTE
_TURN_SECONDS = 5  # and then it lets those who are waiting go first
_CHECK_SECONDS = 0.01  # checkpoints come far more often, and a thread's clock is slow to read
_SWITCH_SECONDS = 0.0005


@dataclass(eq=False)
class _Lane:
    workers: int
    running: list["Job"] = field(default_factory=list)
    waiting: list["Job"] = field(default_factory=list)


class WorkQueue:
    def __init__(self, budget: Budget, workers: int, most_waiting: int = MOST_WAITING) -> None:
        self.budget, self.most_waiting = budget, most_waiting
        self.quick, self.slow = _Lane(_QUICK_WORKERS), _Lane(workers)
        self._lock = RLock()
        # A job that is paused in the queue keeps its thread.
        self._threads = ThreadPoolExecutor(
            most_waiting + 2 * (workers + _QUICK_WORKERS),
            "table",
            initializer=lambda: threadpool_limits(1, "blas"),
        )
        # The event loop waits this long for the GIL after each use of a socket. It is usually 5 ms.
        sys.setswitchinterval(_SWITCH_SECONDS)

    @property
    def is_full(self) -> bool:
        return len(self.slow.waiting) >= self.most_waiting

    def place_of(self, job: "Job") -> int:
        """From 1, or 0 if it is not in the queue."""
        with self._lock:
            return self.slow.waiting.index(job) + 1 if job in self.slow.waiting else 0

    def move(self, job: "Job", lane: _Lane | None) -> None:
        """To the back of a lane, or out of both. Then whatever can start does."""
        with self._lock:
            for jobs in (job.lane.running, job.lane.waiting) if job.lane else ():
                if job in jobs:
                    jobs.remove(job)
            job.lane = lane
            if lane:
                insort(lane.waiting, job, key=lambda each: each.is_frame and lane is self.quick)
            for each in self.quick, self.slow:
                self._start_some(each)

    def _start_some(self, lane: _Lane) -> None:
        for job in list(lane.waiting):
            if len(lane.running) >= lane.workers:
                return
            if not job.is_wanted():
                lane.waiting.remove(job)
            elif self.take_room(job):
                lane.waiting.remove(job)
                lane.running.append(job)
                if job.has_begun:
                    job.turn.set()
                else:
                    job.has_begun = True
                    self._threads.submit(job.run)

    def take_room(self, job: "Job") -> bool:
        """Whether it has the memory that it asked for, beside what other jobs are using."""
        with self._lock:
            others = (each for each in (*self.slow.running, *self.slow.waiting) if each is not job)
            # One that is waiting for more counts for nothing, or two could wait for each other.
            used = sum(each.room for each in others if each.has_room)
            job.has_room = job.has_room or not used or used + job.room <= self.budget.free
            return job.has_room


class Job(Machine):
    def __init__(
        self,
        queue: WorkQueue,
        work: Callable[[], None],
        is_wanted: Callable[[], bool],
        is_frame: bool = False,
    ) -> None:
        """`work` must deal with its own errors. Frames of training go after people's input."""
        self._queue, self._work, self.is_wanted, self.is_frame = queue, work, is_wanted, is_frame
        self.lane: _Lane | None = None
        self.turn, self.has_begun = Event(), False
        self.room, self.has_room = 0, True
        self._next_check = 0.0

    def start(self, slow: bool) -> None:
        self._queue.move(self, self._queue.slow if slow else self._queue.quick)

    def run(self) -> None:
        self._since, machine = time.thread_time(), MACHINE.set(self)
        try:
            with checking(self._check):
                self._work()
        finally:
            MACHINE.reset(machine)
            if self.room:
                give_back()
            self._queue.move(self, None)

    def _check(self) -> None:
        if (now := time.monotonic()) < self._next_check:
            return
        self._next_check = now + _CHECK_SECONDS
        if not self.is_wanted():
            raise Abandoned
        queue, spent = self._queue, time.thread_time() - self._since
        if self.lane is queue.quick:
            gives_way = spent > _QUICK_SECONDS
        else:
            gives_way = spent > _TURN_SECONDS and bool(queue.slow.waiting)
        if gives_way and not queue.is_full:
            self._wait_in_queue()

    def _wait_in_queue(self) -> None:
        self.turn.clear()
        self._queue.move(self, self._queue.slow)
        while not self.turn.wait(0.1):
            if not self.is_wanted():
                raise Abandoned
        self._since = time.thread_time()

    def keep(self, size: int) -> None:
        self._queue.budget.require(size)

    def make_room(self, size: int) -> None:
        queue = self._queue
        if size <= max(self.room, _QUICK_ROOM):
            return
        queue.budget.require(size)
        before, self.room, self.has_room = self.room, size, False
        if self.lane is queue.slow and queue.take_room(self):
            return
        if queue.is_full:
            self.room, self.has_room = before, True
            raise Refusal(
                f"the server is busy, with {queue.most_waiting} others in its queue. "
                "Try again in a minute."
            )
        self._wait_in_queue()
        queue.budget.require(size)  # those who went first may have kept some

    def apart(self, work: Callable[..., Result], progress: Report) -> Result:
        return run_apart(work, progress, self.is_wanted)
