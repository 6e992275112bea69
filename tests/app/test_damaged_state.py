"""Whatever a link or the browser's storage holds, a lesson opens, or says clearly why not."""

import json
import re
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest

from logreg_app.course.catalog import COURSE, TITLES
from logreg_app.course.visit import Visit
from tests.app.test_packed_tables import FIELDS, FROZEN, by_hand
from tools import damage

pytestmark = pytest.mark.filterwarnings("error")
ON_TABLES = [f"{slug}@table" for slug in COURSE.table_lessons]
LINKS = json.loads(Path(__file__).with_name("frozen_links.json").read_text(encoding="utf-8"))
ANSWER = {"round": 1, "answer": "0.4", "earned": [0, "0.4"]}
ANSWER |= dict.fromkeys(["checked", "shown", "right", "missed", "done"], True)


TABLE = FIELDS | {name: FIELDS[name] * 8 for name in ("y", "counts", "row_steps")}
TABLE["X"] = [[value + row / 8 for row in range(8) for value in each] for each in FIELDS["X"]]
TABLE["y"][::5] = [1] * 10
PACKED = by_hand(TABLE)


def opened(key, link="", packed=PACKED, columns="", memos=None, events=()):
    replies = []
    visit = Visit(lambda text: replies.append(json.loads(text)))
    source = {"packed": packed, "columns": columns}
    request = {"id": 1, "lesson": key, "open": link, "source": source, "memos": memos or {}}
    visit.answer(request | {"events": events})
    assert not replies[-1].get("failed"), request
    for name, words in replies[-1].get("frame", {}).items():
        if name.startswith("text:"):
            assert not re.search(r"\b(nan|inf|None)\b", words), (name, words, request)
    return visit.lessons.get(key)


def damaged_link(dice, key):
    lesson = opened(key)
    links = [case["link"] for case in LINKS if case["lesson"] == key.removesuffix("@table")]
    pairs = dict(parse_qsl(dice.choice(["", *links])))
    usual = dict(parse_qsl(lesson.link(whole=True), keep_blank_values=True))
    for name in dice.choices(list(usual), k=dice.randint(1, 3)):
        mangled = damage.in_text(dice, pairs.get(name, usual[name]))
        pairs[name] = dice.choice([mangled, dice.choice(damage.NUMBERS)])
    values = [*damage.NUMBERS, damage.in_text(dice, "drag_1_2_0.4_0.4_0")]
    later = dice.choices([*lesson.screen.handles, "try", "forget", "restore"], k=dice.randrange(4))
    return urlencode([*pairs.items(), *(("then", f"{n}:{dice.choice(values)}") for n in later)])


@pytest.mark.parametrize("key", [*TITLES, *ON_TABLES])
def test_any_setting_of_a_link(key, seeds=range(3 * damage.ROUNDS)):
    for dice in map(Random, seeds):
        assert opened(key, damaged_link(dice, key))


@pytest.mark.parametrize("key", ON_TABLES)
def test_any_part_of_a_packed_table(key, seeds=range(10 * damage.ROUNDS)):
    for dice in map(Random, seeds):
        fields = dice.choice([FIELDS, TABLE])
        text = damage.in_bytes(dice, json.dumps(fields).encode())
        packed = [by_hand(damage.in_json(dice, fields)), by_hand(text)] * 3
        columns = damage.in_text(dice, "target=3&features=1_2&positive=1&across=2")
        opened(
            key,
            packed=dice.choice([*packed, damage.in_text(dice, FROZEN)]),
            columns=dice.choice(["", "", columns]),
        )


@pytest.mark.parametrize("key", ON_TABLES)
def test_any_extreme_numbers_in_a_table(key, seeds=range(3 * damage.ROUNDS)):
    for dice in map(Random, seeds):
        X, size = np.array(TABLE["X"]), 10.0 ** dice.choice([-320, -200, -149, -20, 9, 15, 29, 98])
        column, row = X[dice.randrange(2)], dice.randrange(X.shape[1])
        match dice.randrange(4):
            case 0:
                column[row] = dice.choice([-size, size])
            case 1:
                column *= size
            case 2:
                column += size
            case _:
                column[:] = size * (np.arange(len(column)) == row)
        counts = dice.choice([None, None, [10**12, *TABLE["counts"][1:]]])
        opened(key, packed=by_hand(TABLE | {"X": X.tolist(), "counts": counts}))


@pytest.mark.parametrize("key", ON_TABLES)
def test_an_outlier_that_swamps_its_column_and_a_column_too_small_to_square(key):
    for column, row, value in (0, 7, 2.222222222222222e29), (1, 30, 7.777777777777778e29):
        X = np.array(TABLE["X"])
        X[column, row] = value
        opened(key, packed=by_hand(TABLE | {"X": X.tolist()}))
    assert not opened(key, packed=by_hand(TABLE | {"X": (X * 1e-200).tolist()}))


@pytest.mark.parametrize("key", [*TITLES, *ON_TABLES])
def test_any_part_of_stored_progress(key, seeds=range(2 * damage.ROUNDS)):
    lesson = opened(key)
    questions = [each.name for each in lesson.exercises.values()]
    memos = {"undo": [lesson.link(whole=True)], "guide": "map"} | dict.fromkeys(questions, ANSWER)
    events = [[name + button, ""] for name in questions for button in ("-check", "-again")]
    for dice in map(Random, seeds):
        stored = {name: damage.in_json(dice, memo) for name, memo in memos.items()}
        if dice.random() < 0.5:
            typed = (damage.in_text(dice, dice.choice(damage.NUMBERS)) for _ in questions)
            stored |= {name: ANSWER | {"answer": next(typed)} for name in questions}
        assert opened(key, memos=stored, events=[["undo", ""], *events])


def test_running_out_of_memory_is_called_that_and_the_lesson_goes_on(student, monkeypatch):
    lesson = student("sigmoid")
    with monkeypatch.context() as short:
        short.setattr(lesson.lesson, "draw", lambda: bytearray(2**60))
        lesson.visit.answer({"id": 2, "lesson": "sigmoid", "events": [["z", "1"]]})
    assert lesson.messages[-1]["notices"][0].startswith("There is not enough memory")
    assert lesson.do("z", "2").link == "z=2"
