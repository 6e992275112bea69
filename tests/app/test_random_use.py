"""Seeded random use of every lesson. LOGREG_LAB_ROUNDS=100 makes it a long run."""

import json
import os
import random
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest

from logreg_app.course.catalog import COURSE, TITLES
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS

ROUNDS = int(os.environ.get("LOGREG_LAB_ROUNDS", "2"))
TYPED = [
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "7",
    "1e-9",
    "1e-320",
    "1e99",
    "-1e100",
    "999999",
    "",
    "nan",
    "<b>",
    "50%",
]
KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Delete"]


class Controls(HTMLParser):
    """For each control on a page, a function that uses it at random."""

    def __init__(self, html):
        super().__init__()
        self.moves = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if given.get("role") == "application":
            self.moves += [(given["data-chart"], self._gesture)] * 4
        elif "data-try" in given:
            self.moves.append(("try", lambda *_: given["data-try"]))
        elif kind == "range":
            self.moves.append((name, lambda dice, screen: self._slide(given, dice, screen)))
        elif kind == "text":
            self.moves.append((name, lambda dice, _: dice.choice(TYPED)))
        elif kind == "checkbox":
            self.moves.append((name, lambda dice, _: dice.choice("01")))
        elif tag == "select":
            self._menu = name
            self.moves.append((name, lambda dice, _: str(dice.randint(1, 8))))
        elif kind != "file" and (tag == "option" or name):
            self.moves.append((name or self._menu, lambda *_: given.get("value", "")))

    @staticmethod
    def _slide(given, dice, screen):
        limits = given | screen[f"control:{given['name']}"]
        low, high, step = (float(limits[key]) for key in ("min", "max", "step"))
        value = low + step * dice.randint(0, round((high - low) / step))
        return f"{10**value:.2g}" if "data-log" in given else f"{value:.9g}"

    @staticmethod
    def _gesture(dice, _):
        if dice.random() < 0.4:
            return {"kind": dice.choice(KEYS), "shift": dice.random() < 0.5}
        place = {
            "x": dice.uniform(-4, 14),
            "y": dice.uniform(-4, 12),
            "reach_x": 0.4,
            "reach_y": 0.4,
        }
        return {"kind": dice.choice(["press", "drag"]), **place}


def words_on(screen):
    return {key: value for key, value in screen.items() if key.startswith(("text:", "html:"))}


def what_is_seen(lesson):
    """All but what depends on the way there: a label's place, a typo, a case, hidden plots."""
    passing = r"layer:map\.(.+-label|picked)|html:(example|notes|assumed)|announce|control:case"
    passing += "|progress:|html:q-.+-verdict"
    hidden = [
        key[11:]
        for key, value in lesson.screen.items()
        if key.startswith("attributes:") and value.get("hidden")
    ]
    return {
        key: value["value"] if key.startswith("control:") else value
        for key, value in lesson.screen.items()
        if not re.match(passing, key) and re.split("[:.-]", key)[1] not in hidden
        if not key.startswith("layer:") or any(value.values())
    }


def check(lesson):
    assert not re.search(
        r"\b(nan|inf|None)\b",
        re.sub("“.*?”|&#34;inf&#34;", "", " ".join(words_on(lesson.screen).values())),
    )
    shown = lesson.lesson.snapshot()
    if shown is None or "text:log-loss" not in lesson.screen:
        return
    z, y = shown.data.X @ shown.model.w + shown.model.b, shown.data.y
    losses = (LOG_LOSS if z.ndim == 1 else CROSS_ENTROPY).values(z, y)
    loss = np.average(losses, weights=shown.data.counts)
    assert float(lesson.text("log-loss")) == pytest.approx(
        loss, rel=6e-3 * (loss >= 1e6), abs=5.1e-4
    )
    barely_off_the_line = ((z != 0) & (np.abs(z) < 1e-9)).any()  # which counts as on it
    if "text:accuracy" in lesson.screen and shown.threshold == 0.5 and not barely_off_the_line:
        predicted = z > 0 if z.ndim == 1 else z.argmax(axis=1)
        accuracy = np.average(predicted == y, weights=shown.data.counts)
        assert lesson.text("accuracy") == f"{accuracy:.1%}"


@pytest.mark.parametrize("slug", TITLES)
def test_random_use_shows_the_cores_numbers_which_a_link_repeats_and_undo_takes_back(student, slug):
    moves = Controls(COURSE.layout(slug)["html"]).moves
    if slug == "your-data":
        moves += [
            ("features", lambda dice, _: "_".join(dice.sample("12345678", dice.randint(1, 3))))
        ]
    for seed in range(ROUNDS):
        dice, lesson = random.Random(seed), student(slug)
        for _ in range(120):
            name, value = dice.choice(moves)
            check(lesson.do(name, value(dice, lesson.screen)))
            if lesson.reply["running"]:
                check(lesson.ask(elapsed=dice.choice([16, 300, 1000])))
        lesson.do("train", "pause").settle()
        again = student(slug, lesson.link, memos=lesson.memos)
        assert (again.notices, again.link) == ([], lesson.link)
        assert what_is_seen(again) == what_is_seen(lesson), seed
        for each in lesson, again:
            while each.screen["attributes:undo"]["aria-disabled"] == "false":
                assert each.do("undo").notices == []
            assert each.link == ""


@pytest.mark.parametrize("slug", TITLES)
def test_an_event_that_comes_with_the_opening_request_does_what_it_would_have_done(student, slug):
    """As after a lost connection, or when an export's Python starts."""
    dice = random.Random(0)
    for name, value in Controls(COURSE.layout(slug)["html"]).moves:
        later = student(slug)
        event = [name, value(dice, later.screen)]
        assert student(slug, events=[event]).link == later.do(*event).settle().link, event


@pytest.mark.parametrize("slug", TITLES)
def test_a_damaged_link_always_opens(student, slug):
    frozen = json.loads(Path(__file__).with_name("frozen_links.json").read_text(encoding="utf-8"))
    links = [case["link"] for case in frozen if case["lesson"] == slug]
    dice = random.Random(0)
    for _ in range(20 * ROUNDS):
        link = dice.choice(links)
        if dice.random() < 0.5:
            link = urlencode(
                [(k, dice.choice([v, dice.choice(TYPED)])) for k, v in parse_qsl(link)]
            )
        for _ in range(dice.randint(0, 3)):
            at = dice.randrange(len(link) + 1)
            junk = dice.choice(["", "%", "%00", "%ff", "&", "=", "_", "~", "e9", "-", "9", "é"])
            link = link[:at] + junk + link[at + dice.randint(0, 3) :]
        lesson = student(slug, link)
        check(lesson)
        assert all(notice.startswith("The link’s") for notice in lesson.notices)


@pytest.mark.parametrize("slug", TITLES)
def test_no_sentence_names_a_hidden_control(student, slug):
    html = COURSE.layout(slug)["html"]
    moves, dice = Controls(html).moves, random.Random(0)
    lesson = student(slug, "hide=" + ",".join(re.findall(r'data-control="([^"]+)"', html)))
    for _ in range(150):
        said = [
            v
            for k, v in lesson.screen.items()
            if re.fullmatch("html:.*(status|output)|announce:", k)
        ]
        assert not re.search(
            r"\b(Train|Step|Reset|[Pp]ress|[Ss]lider?|Choose|Lower|Try)\b", " ".join(said)
        )
        name, value = dice.choice(moves)
        lesson.do(name, value(dice, lesson.screen)).ask(elapsed=500)
