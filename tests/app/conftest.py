import base64
import json
import re
from html import unescape

import numpy as np
import pytest

from logreg_app.course.visit import Visit


class Student:
    """Talks to a lesson as the browser does, and remembers what would be on screen."""

    def __init__(self, slug, query="", **opening):
        self.slug, self.screen, self.messages = slug, {}, []
        self.visit = Visit(lambda text: self.messages.append(json.loads(text)))
        self.ask(open=query, **opening).settle()

    def ask(self, **request):
        self.messages = []
        self.visit.receive(json.dumps({"id": 1, "lesson": self.slug, **request}))
        reply = self.messages[-1]
        assert not reply.get("failed"), request
        if reply.get("no_frame"):
            return self
        self.screen |= reply["frame"]
        self.reply, self.link, self.notices = reply, reply["link"], reply["notices"]
        return self

    def settle(self):
        """Keeps time until a resumed run has its history back."""
        notices = self.notices
        while self.reply.get("catching_up"):
            self.ask(elapsed=0)
        self.notices = notices
        return self

    def do(self, name, value=""):
        return self.ask(events=[[name, value]])

    def train(self, frame_ms=1000 / 60, most_seconds=20):
        """Returns the seconds that the run took."""
        self.do("train", "train")
        frames = 0
        while self.reply["running"] and frames * frame_ms < 1000 * most_seconds:
            self.ask(elapsed=frame_ms)
            frames += 1
        return frames * frame_ms / 1000

    def upload(self, content, name="table.csv", event="file"):
        piece = {"start": 0, "size": len(content), "text": base64.b64encode(content).decode()}
        self.do("piece", piece)
        return self.do(event, {"name": name, "size": len(content), "number": 1})

    @property
    def lesson(self):
        return self.visit.lessons[self.slug].lesson

    @property
    def memos(self):
        kept = (key for key in self.screen if key.startswith(("memo:", "progress:")))
        return {key.partition(":")[2]: self.screen[key] for key in kept}

    @property
    def shown(self):
        """The screen, apart from whether there is anything to undo."""
        return {key: value for key, value in self.screen.items() if not key.endswith(":undo")}

    def problem(self, name):
        return self.screen[f"control:{name}"].get("problem")

    @property
    def downloaded(self):
        return "".join(m["download"]["text"] for m in self.messages if "download" in m)

    def text(self, name):
        if f"text:{name}" in self.screen:
            return self.screen[f"text:{name}"]
        html = self.screen[f"html:{name}"]
        words = unescape(re.sub("<[^>]+>", " ", html))
        return " ".join(words.split()) if "<" in html else words

    def value(self, name):
        return float(self.screen[f"control:{name}"]["value"])

    def layer(self, name, column):
        values = self.screen[f"layer:{name}"][column]
        if isinstance(values, dict):
            return np.frombuffer(base64.b64decode(values["data"]), values["dtype"])
        return np.array(values)

    def points(self, name):
        return np.column_stack([self.layer(name, "x"), self.layer(name, "y")])


@pytest.fixture
def student():
    return Student
