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


def test_frames_that_have_piled_up_are_drawn_once_with_all_their_steps():
    def replies_to(*times):
        replies = []
        line = SimpleNamespace(send=lambda text: replies.append(json.loads(text)))
        visitor = Visitor(line, COURSE, None)
        visitor.receive({"id": 0, "lesson": "boundary", "open": "", "events": [["train", "train"]]})

        async def at_once():
            for number, elapsed in enumerate(times, 1):
                visitor.receive({"id": number, "lesson": "boundary", "elapsed": elapsed})
            await asyncio.sleep(0)

        asyncio.run(at_once())
        return replies[1:]

    piled, (whole,) = replies_to(100, 200, 100), replies_to(400)
    assert [(each["id"], "frame" in each) for each in piled] == [(1, False), (2, False), (3, True)]
    assert piled[-1]["link"] == whole["link"] != ""
