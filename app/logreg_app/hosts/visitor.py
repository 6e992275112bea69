"""One page's requests on a shared server. Each lesson answers its own in their order."""

import asyncio
import gc
import json
from collections import defaultdict, deque
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from threading import Lock

from logreg_app.course.catalog import YOUR_DATA, Course
from logreg_app.course.footprint import bytes_held, is_large
from logreg_app.course.table_talk import ON_TABLE
from logreg_app.course.visit import NO_FRAME, Message, Visit, only_pieces
from logreg_app.hosts.line import Line
from logreg_app.hosts.memory import MEGABYTE, give_back
from logreg_app.hosts.turns import take_turn
from logreg_app.hosts.work import Job, WorkQueue
from logreg_app.machine import Abandoned

_WATCH_SECONDS = 0.4
_WORTH_COLLECTING = 5 * MEGABYTE


def _may_be_slow(request: Message) -> bool:
    """Homework opens other lessons, which may be on a table."""
    asked = (value for name, value in request.get("events", []) if name == "ask")
    return (
        request["lesson"] == YOUR_DATA
        or request["lesson"].endswith(ON_TABLE)
        or any(each.get("about") == "homework" for each in asked)
    )


class Visitor:
    def __init__(self, line: Line, course: Course, queue: WorkQueue) -> None:
        self._line, self._course, self._queue = line, course, queue
        self._visit = Visit(line.send, course, self._upcoming)
        self._frames_asked: list[Message] = []
        self._waiting: defaultdict[str, deque[Message]] = defaultdict(deque)  # by lesson
        self._jobs: dict[str, Job] = {}  # likewise
        self._lock = Lock()
        self._is_watched, self._place = False, 0

    def receive(self, request: Message) -> None:
        if "lesson" not in request:  # a heartbeat
            self._line.send("{}")
        elif "elapsed" in request:
            self._frames_asked.append(request)
            if len(self._frames_asked) == 1:
                take_turn(self._answer_frames)
        else:
            self._answer_frames()
            self._answer(request)

    def _answer_frames(self) -> None:
        """Of several that have piled up, only the last is drawn. It takes the steps of them all."""
        asked, self._frames_asked = self._frames_asked, []
        for request, following in zip_longest(asked, asked[1:]):
            if following and following["lesson"] == request["lesson"] and not request.get("events"):
                following["elapsed"] += request["elapsed"]
                self._line.send(json.dumps({"id": request["id"]} | NO_FRAME))
            else:
                self._answer(request)

    def _answer(self, request: Message) -> None:
        key = request["lesson"]
        if key not in self._jobs and not _may_be_slow(request):
            self._visit.answer(request)
            return
        with self._lock:
            self._waiting[key].append(request)
            if key not in self._jobs:
                self._start_job(key)
        if not self._is_watched:
            self._is_watched = True
            self._watch()

    def _upcoming(self, key: str) -> set[str]:
        with self._lock:
            return {name for each in self._waiting[key] for name, _ in each.get("events", [])}

    def _start_job(self, key: str) -> None:
        request = self._waiting[key][0]
        job = Job(
            self._queue, partial(self._work, key), lambda: self._line.is_open, "elapsed" in request
        )
        self._jobs[key] = job
        job.start(slow=not only_pieces(request) and is_large(self._course, self._visit, request))

    def _work(self, key: str) -> None:
        """One request, and then those for whose sake it was left unfinished."""
        waiting = self._waiting[key]
        try:
            with suppress(Abandoned):
                self._visit.answer(waiting.popleft())
                while waiting and self._visit.is_unfinished(key):
                    self._visit.answer(waiting.popleft())
            self._queue.budget.held[self] = bytes_held(self._course, self._visit)
        finally:
            with self._lock:
                if waiting and self._line.is_open:
                    self._start_job(key)
                else:
                    del self._jobs[key]

    def _watch(self) -> None:
        """Tells the visitor their place in the queue, and forgets their tables once they leave."""
        jobs = list(self._jobs.values())
        if not self._line.is_open and not any(job.has_begun for job in jobs):
            self._forget()
            return
        place = min(filter(None, map(self._queue.place_of, jobs)), default=0)
        if place != self._place and (place or any(job.has_begun for job in jobs)):
            words = f"The server is busy. You are number {place} in its queue."
            self._line.send(json.dumps({"progress": [0, words if place else "Working"]}))
        self._place = place
        asyncio.get_running_loop().call_later(_WATCH_SECONDS, self._watch)

    def _forget(self) -> None:
        for job in self._jobs.values():
            self._queue.move(job, None)
        for each in self._visit.lessons, self._waiting, self._jobs:
            each.clear()
        if self._queue.budget.held.pop(self, 0) > _WORTH_COLLECTING:
            gc.collect()  # a lesson's parts refer to each other
            give_back()
