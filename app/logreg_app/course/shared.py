"""One lesson whose state lives in Python, and may be on any number of screens at once."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from logreg_app.course.open_lesson import OpenLesson
from logreg_app.course.visit import Message, Post, Visit


class SharedLesson:
    def __init__(self, slug: str, opened: OpenLesson, on_change: Callable[[], None]) -> None:
        self.slug, self.opened, self._on_change = slug, opened, on_change
        self.views: list[View] = []
        self.lock = threading.RLock()  # a host may answer on any thread
        self.advanced_at = 0.0

    def connect(self, post: Post) -> "View":
        return View(post, self)

    @contextmanager
    def changing(self, by: Visit | None = None) -> Iterator[None]:
        """Afterward, every screen follows, but the one that asked and has had its answer."""
        with self.lock:
            try:
                yield
            finally:
                for view in [view for view in self.views if view is not by]:
                    view.push()
                self._on_change()


class View(Visit):
    def __init__(self, post: Post, shared: SharedLesson) -> None:
        super().__init__(post)
        self._shared = shared

    def _open(self, slug: str, request: Message) -> OpenLesson:
        if self not in self._shared.views:
            self._shared.views.append(self)
        return self._shared.opened

    def _layout(self, slug: str) -> Message:
        return self._shared.opened.layout

    def answer(self, request: Message) -> None:
        shared = self._shared
        with shared.changing(by=self):
            if "elapsed" in request and len(shared.views) > 1:
                # Every screen keeps time, but the same moment must not be counted twice.
                # A notebook asks for a few frames at once, so a little unused time is kept.
                now, asked = time.perf_counter(), request["elapsed"] / 1000
                start = max(shared.advanced_at, now - asked - 0.05)
                shared.advanced_at = min(start + asked, now)
                request["elapsed"] = 1000 * (shared.advanced_at - start)
            super().answer(request)

    def push(self) -> None:
        slug = self._shared.slug
        self._post(json.dumps(self.changes(slug) | {"lesson": slug}, allow_nan=False))

    def close(self) -> None:
        with self._shared.lock:
            if self in self._shared.views:
                self._shared.views.remove(self)
