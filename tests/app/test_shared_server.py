"""Tables on a server that others share: order, cancellation, refusal and memory."""

import asyncio
import base64
import gc
import io
import json
import re
import weakref
from itertools import count
from threading import Event

import numpy as np
import openpyxl
import pytest
from sklearn.linear_model import LogisticRegression

from logreg_app.course.catalog import COURSE
from logreg_app.hosts import work
from logreg_app.hosts.memory import MEGABYTE, Budget
from logreg_app.hosts.visitor import Visitor
from logreg_app.hosts.work import Job, WorkQueue
from logreg_app.lessons.your_data import fitting
from logreg_app.machine import Abandoned
from logreg_app.tables import Choices, compact, prepare, read_table
from logreg_core.penalty import Penalty
from logreg_core.solver import solve
from logreg_core.stopping import checking, checkpoint

ENDLESS = 7.0  # in these tests, a fit with this C goes on until it is stopped


async def until(is_so):
    async with asyncio.timeout(60):
        while not is_so():
            await asyncio.sleep(0.01)


class Tab:
    def __init__(self, queue):
        self.has_left, self.heard, self.screen, self._ids = False, [], {}, count(1)
        self._loop = asyncio.get_running_loop()
        self.visitor = Visitor(self, COURSE, queue)
        self.ask(open="")

    @property
    def is_open(self):
        return self._loop.is_running() and not self.has_left

    def send(self, text):
        message = json.loads(text)
        self.screen |= message.get("frame", {})
        self.heard.append(message)

    def ask(self, *events, lesson="your-data", **more):
        number = next(self._ids)
        self.visitor.receive({"id": number, "lesson": lesson, "events": events, **more})
        return number

    def upload(self, content, name="table.csv"):
        size, text = len(content), base64.b64encode(content).decode()
        self.ask(["piece", {"start": 0, "size": size, "text": text}])
        return self.ask(["file", {"name": name, "size": size, "number": 1}])

    def has(self, number):
        return next((each for each in list(self.heard) if each.get("id") == number), None)

    async def reply(self, number):
        await until(lambda: self.has(number))
        assert not self.has(number).get("failed")
        return self.has(number)

    async def told(self, words):
        await until(lambda: any(words in each.get("progress", [0, ""])[1] for each in self.heard))

    @property
    def lesson(self):
        return self.visitor._visit.lessons["your-data"].lesson


def table(rows, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 2)).round(5)
    return X, (X[:, 0] + rng.logistic(size=rows) > 0).astype(int)


def as_csv(X, y):
    return ("a,b,y\n" + "".join(f"{a},{b},{c}\n" for (a, b), c in zip(X, y, strict=True))).encode()


LARGE = as_csv(*table(40_000))


def queue_of(megabytes=1000, **options):
    return WorkQueue(Budget(megabytes * MEGABYTE), 1, **options)


def hold_up(queue):
    """Takes the queue's one worker until the event is set."""
    gate = Event()
    Job(queue, lambda: gate.wait(120), lambda: True).start(slow=True)
    return gate


@pytest.fixture
def endless(monkeypatch):
    """Set while such a fit is going on."""
    going, real = Event(), fitting.fit_table

    def fit_table(prepared, penalty):
        try:
            while penalty and penalty.C == ENDLESS:
                going.set()
                checkpoint()
        finally:
            going.clear()
        return real(prepared, penalty)

    monkeypatch.setattr(fitting, "fit_table", fit_table)
    return going


def test_uploads_wait_in_order_and_know_their_place_while_cheap_requests_pass(monkeypatch):
    monkeypatch.setattr(work, "_QUICK_SECONDS", 60)  # however slow this machine is

    async def lecture():
        queue = queue_of(most_waiting=2)
        gate, (first, second, third, bystander) = hold_up(queue), [Tab(queue) for _ in range(4)]
        numbers = []
        for place, tab in enumerate((first, second), 1):
            numbers.append(tab.upload(LARGE))
            await tab.told(f"You are number {place} in")
        (notice,) = (await third.reply(third.upload(LARGE)))["notices"]
        assert "the server is busy" in notice and "sample" in third.screen["html:source"]
        assert (await bystander.reply(bystander.ask(["C", "3"])))["frame"]
        assert (await first.reply(first.ask(lesson="odds", open="")))["frame"]
        assert not first.has(numbers[0])
        gate.set()
        await second.reply(numbers[1])
        assert first.screen["html:source"] == second.screen["html:source"] == "table.csv"

    asyncio.run(lecture())


@pytest.mark.parametrize("between", [[], [["w1", "1"]], [["features", "1"]]])
def test_a_newer_choice_drops_the_fit_and_the_controls_agree_with_the_next(endless, between):
    async def drag():
        tab, (X, y) = Tab(queue_of()), table(300)
        await tab.reply(tab.upload(as_csv(X, y)))
        dropped = tab.ask(["penalty", "l2"], ["C", str(ENDLESS)])
        await until(endless.is_set)
        await tab.reply(tab.ask(lesson="boundary", open=""))
        tab.ask(*between)
        await tab.reply(tab.ask(["C", "0.02"]))
        assert tab.has(dropped)["no_frame"] and float(tab.screen["control:C"]["value"]) == 0.02
        used = X[:, :1] if ["features", "1"] in between else X
        expected = LogisticRegression(C=0.02, tol=1e-10).fit(used, y).coef_[0]
        np.testing.assert_allclose(tab.lesson.run.now.model.w, expected, atol=1e-5)

    asyncio.run(drag())


def test_a_dropped_fit_is_made_after_all_if_the_newer_choice_is_refused(monkeypatch):
    monkeypatch.setattr("logreg_app.lessons.your_data.GRACE", 0)

    async def slip():
        tab = Tab(queue_of())
        dropped, last = tab.ask(["C", "0.5"]), tab.ask(["target", "99"])
        assert (await tab.reply(last))["notices"] and tab.has(dropped)["no_frame"]
        assert tab.lesson.fit.penalty == tab.lesson.run.penalty == Penalty("l2", 0.5)

    asyncio.run(slip())


def test_a_closed_tab_ends_its_fit_and_gives_its_memory_back(endless):
    async def leave():
        queue = queue_of()
        tab = Tab(queue)
        await tab.reply(tab.upload(LARGE))
        tab.ask(["penalty", "l1"], ["C", str(ENDLESS)])
        await until(endless.is_set)
        rows = weakref.ref(tab.lesson.fit.prepared.data.X)
        assert queue.budget.free < queue.budget.size - len(LARGE)
        tab.has_left = True
        await until(lambda: queue.budget.free == queue.budget.size)
        gc.collect()
        assert not endless.is_set() and rows() is None

    asyncio.run(leave())


def test_a_fit_that_goes_on_lets_others_take_their_turn(endless, monkeypatch):
    monkeypatch.setattr(work, "_TURN_SECONDS", 0.01)

    async def share():
        queue = queue_of()
        hog, other = Tab(queue), Tab(queue)
        hog.ask(["C", str(ENDLESS)])
        await until(lambda: endless.is_set() and queue.slow.running)
        await other.reply(other.upload(LARGE))
        assert endless.is_set() and other.screen["html:source"] == "table.csv"

    asyncio.run(share())


@pytest.mark.parametrize("stage", ["sending", "reading", "fitting"])
def test_past_the_memory_budget_a_table_is_refused_and_nothing_is_lost(stage):
    wide = "kind,y\n" + "".join(f"k{row % 40},c{row % 19}\n" for row in range(2000))
    content = {"sending": LARGE * 8, "reading": LARGE, "fitting": wide.encode()}[stage]

    async def refuse():
        tab = Tab(queue_of(5))
        await tab.reply(tab.ask(["C", "3"], ["threshold", "0.3"]))
        before = dict(tab.screen)
        reply = await tab.reply(tab.upload(content))
        (notice,) = reply["notices"]
        assert notice.startswith("Nothing changed") and "of the 5 MB" in notice
        assert "C=3" in reply["link"]
        assert tab.screen | {"memo:undo": 0} == before | {"memo:undo": 0}

    asyncio.run(refuse())


def test_jobs_that_do_not_fit_in_memory_together_go_one_after_the_other():
    queue, order, gate = WorkQueue(Budget(100 * MEGABYTE), 2), [], Event()

    def job(name):
        def run():
            made.make_room(60 * MEGABYTE)
            order.append(name)
            gate.wait(120)

        made = Job(queue, run, lambda: True)
        made.start(slow=True)
        return made

    async def both():
        job("first")
        await until(lambda: order)
        second = job("second")
        await until(lambda: queue.place_of(second))
        assert order == ["first"]
        gate.set()
        await until(lambda: order == ["first", "second"])

    asyncio.run(both())


def test_a_large_workbook_reads_the_same_in_its_own_process():
    (X, y), book, file = table(4000), openpyxl.Workbook(), io.BytesIO()
    for row in [["a", "b", "y"], *np.column_stack([X, y]).tolist()]:
        book.active.append(row)
    book.save(file)

    async def read():
        tab = Tab(queue_of())
        await tab.reply(tab.upload(file.getvalue(), "table.xlsx"))
        await tab.told("Reading b")
        np.testing.assert_array_equal(tab.lesson.fit.prepared.data.X, X)
        cut = await tab.reply(tab.upload(file.getvalue()[:-500], "cut.xlsx"))
        assert "damaged" in cut["notices"][0]

    asyncio.run(read())


@pytest.mark.parametrize("penalty", [Penalty(None), Penalty("l1")])
def test_the_solver_can_be_stopped_part_of_the_way(penalty):
    checks = count()

    def check():
        if next(checks) == 3:
            raise Abandoned

    with checking(check), pytest.raises(Abandoned):
        solve(*table(300), penalty)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_compact_table_gives_the_same_page(student, monkeypatch, classes):
    rng = np.random.default_rng(0)
    cells = rng.normal(size=900).round(2), *rng.integers(0, [[9], [9], [classes]], (3, 900))
    rows = "".join(f"{x},a{a},b{b},c{y}\n" for x, a, b, y in zip(*cells, strict=True))
    content = f"x,a,b,label\n{rows}".encode()

    def used():
        page = student("your-data").upload(content).do("step").do("step").do("up", "5")
        words = [page.text(name) for name in ("weight-table", "trial", "case-answer", "status")]
        scored = re.sub(r"(\.\d{6})\d+", r"\1", page.do("predictions").downloaded)
        return page.lesson.run, [
            *words,
            scored,
            page.do("script").downloaded.replace("-0.0,", "0.0,"),
        ]

    plain, plain_words = used()
    monkeypatch.setattr(compact, "_LARGE", 100)
    small, words = used()
    assert small.data.X.nbytes < plain.data.X.nbytes / 4 and words == plain_words
    np.testing.assert_allclose(small.now.model.flat, plain.now.model.flat, atol=1e-12)
    assert isinstance(prepare(read_table(content), Choices("label")).data.X, np.ndarray)


@pytest.mark.parametrize("slug", [slug for slug in COURSE.table_lessons if slug != "your-data"])
def test_each_lesson_draws_the_same_on_a_compact_table(student, monkeypatch, slug):
    X, y = table(900)
    rows = "".join(f"{a},{b},k{at % 12},{y[at]}\n" for at, (a, b) in enumerate(X))

    def words():
        given = student("your-data").upload(f"a,b,kind,y\n{rows}".encode()).lesson.table
        frame = COURSE.open_on(given, slug).frame()
        return {key: text for key, text in frame.items() if key.startswith("text:")}

    plain = words()
    monkeypatch.setattr(compact, "_LARGE", 10_000)
    assert words() == plain
