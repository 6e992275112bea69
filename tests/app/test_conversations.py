"""Python's end of a lab in a frame."""

import base64
import gzip
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import panel as pn
import pytest
from bokeh.document import Document

from logreg_app import Lab
from logreg_app.hosts.framed import Conversations
from logreg_app.hosts.notebook import lab_widget
from logreg_app.hosts.pane import LabFrame, lab_pane


class Echo:
    def __init__(self, post):
        self.post, self.heard, self.closed = post, [], False

    def receive(self, text):
        self.heard.append(text)
        self.post(text)

    def close(self):
        self.closed = True


@pytest.fixture
def visits():
    return []


@pytest.fixture
def connect(visits):
    return lambda post: visits.append(Echo(post)) or visits[-1]


def test_each_view_is_heard_in_order_however_its_messages_arrive(connect, visits):
    texts = {view: [f"{view}{number}" for number in range(200)] for view in "ab"}
    messages = [
        {"view": view, "number": number, "texts": text and [text]}
        for view in texts
        for number, text in enumerate([*texts[view], None])
    ]
    random.Random(0).shuffle(messages)
    sent = []
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(Conversations("boundary", connect, sent.append).receive, messages))
    assert sorted(visit.heard for visit in visits) == list(texts.values())
    assert all(visit.closed for visit in visits)
    assert len(sent) == 400
    assert all(message["texts"] == [f"{message['view']}{message['number']}"] for message in sent)


def test_requests_that_come_together_are_answered_in_one_message(connect, visits):
    sent = []
    Conversations("boundary", connect, sent.append).receive(
        {"view": "a", "number": 0, "texts": ["x", "y", "z"]}
    )
    visits[0].post("from Python")
    assert [message["texts"] for message in sent] == [["x", "y", "z"], ["from Python"]]


def test_the_page_needs_no_listed_lesson_and_loads_nothing(connect, visits):
    sent = []
    Conversations("</script>mine", connect, sent.append).receive({"view": "a", "page": True})
    page = gzip.decompress(base64.b64decode(sent[0]["page"])).decode()
    assert '"landing": "\\u003c/script>mine"' in page
    assert "<script defer" not in page
    assert visits == []


def test_a_session_that_ends_closes_only_its_own_views(connect, visits):
    layout = pn.Column(pane := lab_pane("boundary", connect))
    roots = [layout.get_root(Document()) for _ in range(2)]
    for frame in pane._frames.values():
        assert isinstance(frame, LabFrame)
        frame._handle_msg({"view": "a", "number": 0, "texts": ["{}"]})
    layout._cleanup(roots[0])
    assert [visit.closed for visit in visits] == [True, False]


def test_a_closed_widget_closes_its_views(connect, visits):
    widget = lab_widget("boundary", connect)
    widget._handle_custom_msg({"view": "a", "number": 0, "texts": ["{}"]}, [])
    assert len(str(widget.get_state())) < 8000
    widget.close()
    assert visits[0].closed


def test_a_notebook_does_not_load_panel():
    code = "import sys, logreg_app.hosts.notebook; sys.exit('panel' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("bundle", [1, 3])
def test_two_views_train_as_fast_as_one(bundle, monkeypatch):
    def steps_in_a_second(screens):
        lab, now = Lab(), 1000.0
        monkeypatch.setattr("logreg_app.course.shared.time.perf_counter", lambda: now)
        views = [lab._shared.connect(lambda _: None) for _ in range(screens)]
        for view in views:
            view.answer({"id": 0, "lesson": "boundary", "open": "", "events": [["train", "train"]]})
        for _ in range(60 // bundle):
            now += bundle / 60
            for view in sorted(views * bundle, key=id):
                view.answer({"id": 1, "lesson": "boundary", "elapsed": 1000 / 60})
        return lab.steps

    assert steps_in_a_second(2) == pytest.approx(steps_in_a_second(1), rel=0.2)
    assert steps_in_a_second(1) > 5
