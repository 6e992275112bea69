"""The order in which one server answers its visitors."""

import asyncio
import json
from types import SimpleNamespace

from logreg_app.course.catalog import COURSE
from logreg_app.hosts.visitor import Visitor


def test_input_goes_ahead_of_other_visitors_frames_but_not_of_its_own():
    answered = []

    def visitor(name):
        line = SimpleNamespace(send=lambda text: answered.append((name, json.loads(text)["id"])))
        made = Visitor(line, COURSE, None)
        made.receive({"id": 1, "lesson": "boundary", "open": "", "events": [["train", "train"]]})
        return made

    async def at_once():
        first, second = visitor("first"), visitor("second")
        answered.clear()
        for each in first, second:
            each.receive({"id": 2, "lesson": "boundary", "elapsed": 16})
        second.receive({"id": 3, "lesson": "boundary", "events": [["w1", "1"]]})
        for _ in range(3):
            await asyncio.sleep(0)

    asyncio.run(at_once())
    assert answered == [("second", 2), ("second", 3), ("first", 2)]
