"""A run that never ends, on separable data, with its clock simulated."""

import json
from collections import deque
from collections.abc import Iterator

import psutil

from benchmarks.report import MEGABYTE, judged
from logreg_app.course.catalog import LANDING
from logreg_app.course.visit import Visit
from logreg_app.training.history import MOST_CHECKPOINTS
from logreg_app.training.run import Run

_TICK_MS = 100  # longer than a frame, so that most of the time goes to steps


def long_run_rows(seconds: int) -> Iterator[tuple[str, str, str]]:
    replies: deque[str] = deque(maxlen=1)
    visit, request = Visit(replies.append), {"id": 0, "lesson": LANDING}
    visit.answer(request | {"open": "data=separable", "events": [["train", "train"]]})
    run: Run = visit.lessons[LANDING].lesson.run
    process, longest = psutil.Process(), 0
    before = process.memory_info().rss
    for tick in range(1000 * seconds // _TICK_MS):
        if tick % 100 == 0:  # or it would pause itself
            visit.answer(request | {"events": [["train", "train"]]})
        visit.answer(request | {"elapsed": _TICK_MS})
        longest = max(longest, len(run.history.checkpoints))
    growth = (process.memory_info().rss - before) / MEGABYTE
    if not json.loads(replies[0]).get("running"):
        raise RuntimeError(f"The run on separable data ended after {run.steps} steps")
    title = f"{seconds} simulated seconds on separable data"
    measured = f"at most {longest} of {run.steps:,} steps"
    yield f"{title}: history", measured, judged("bounded", longest <= MOST_CHECKPOINTS)
    yield f"{title}: memory", f"{growth:+.1f} MB", judged("5 MB", growth <= 5)
