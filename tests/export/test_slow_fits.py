"""The export's worker, on CPython, with every fit taken for a slow one."""

import base64
import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from logreg_app.course.visit import Visit
from logreg_app.hosts import errand
from logreg_app.hosts.in_worker import InWorker

rng = np.random.default_rng(0)
X = rng.normal(size=(200, 3)).round(4)
y = (X[:, 0] + rng.logistic(size=200) > 0).astype(int)
CSV = "a,b,c,y\n" + "".join(f"{a},{b},{c},{d}\n" for (a, b, c), d in zip(X, y, strict=True))
UPLOAD = [
    ["piece", {"start": 0, "size": len(CSV), "text": base64.b64encode(CSV.encode()).decode()}],
    ["file", {"name": "table.csv", "size": len(CSV), "number": 1}],
]


class Page:
    def __init__(self):
        self.said, self.replies, self.screen, self.errands = [], {}, {}, {}
        self.worker = InWorker(self.hear, self.note, lambda *needed: pytest.fail(str(needed)))

    def hear(self, text):
        if "id" in (reply := json.loads(text)):
            assert reply["id"] not in self.replies and not reply.get("failed")
            self.replies[reply["id"]] = reply
            if self.said[reply["id"]]["lesson"] == "your-data":
                self.screen |= reply.get("frame", {})

    def note(self, ticket, work):
        if work:
            self.errands[ticket] = work
        else:
            del self.errands[ticket]

    def ask(self, *events, lesson="your-data", **more):
        self.said.append({"id": len(self.said), "lesson": lesson, "events": events, **more})
        self.worker.receive(json.dumps(self.said[-1]))
        return len(self.said) - 1

    def finish(self, carry_out=errand.carry_out):
        while self.errands:
            ticket, work = self.errands.popitem()
            self.worker.take_outcome(ticket, carry_out(work))
        assert len(self.replies) == len(self.said)


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(errand, "PATIENCE", 0)
    page = Page()
    page.ask(open="")
    for event in UPLOAD:
        page.ask(event)
    page.finish()
    return page


def test_other_lessons_answer_and_a_newer_choice_calls_the_fit_off(page):
    slow = page.ask(["penalty", "l2"], ["C", "7"])
    ((stale, work),) = page.errands.items()
    assert page.replies[page.ask(lesson="odds", open="")]["frame"]
    page.ask(["threshold", "0.3"])
    assert slow not in page.replies and list(page.errands) == [stale]

    last = page.ask(["C", "0.02"])
    assert page.replies[slow]["no_frame"] and len(page.errands) == 1 and stale not in page.errands
    page.worker.take_outcome(stale, errand.carry_out(work))  # it was on its way
    assert last not in page.replies
    page.finish()
    assert float(page.screen["control:C"]["value"]) == 0.02
    assert float(page.screen["control:threshold"]["value"]) == 0.3
    expected = LogisticRegression(C=0.02, tol=1e-10).fit(X, y).coef_[0]
    fit = page.worker._visit.lessons["your-data"].lesson.fit
    np.testing.assert_allclose(fit.model.w, expected, atol=1e-5)


@pytest.mark.parametrize("carry_out", [errand.carry_out, lambda work: b""], ids=["done", "failed"])
def test_the_page_ends_as_if_every_fit_had_been_made_on_the_spot(page, carry_out):
    for events in (
        [["penalty", "l1"]],
        [["w1", "0.25"], ["up", "3"]],
        [["features", "1,2"]],
        [["step", ""]],
        [["undo", ""]],
        [["undo", ""]],
    ):
        page.ask(*events)
        page.finish(carry_out)
    plain = []
    visit = Visit(lambda text: plain.append(json.loads(text)))
    for request in page.said:
        visit.answer(request)
    assert "0.25" in plain[-1]["resume"]
    assert [reply for reply in plain if "id" in reply] == list(page.replies.values())


def test_a_quick_fit_needs_no_second_worker(monkeypatch):
    monkeypatch.setattr(errand, "PATIENCE", 1000)
    page = Page()
    page.ask(open="")
    assert page.replies[page.ask(["C", "3"])]["frame"] and not page.errands
