"""What a presenter asks of Python: a code to scan, and questions for the room."""

import json
import re
from html import unescape

import numpy as np
import pytest
import zxingcpp

from logreg_app.course.catalog import COURSE, TITLES
from logreg_app.course.qr import LONGEST, qr_code
from logreg_app.course.room import for_the_room
from logreg_app.course.visit import Visit


@pytest.mark.parametrize(
    "link",
    [
        "https://example.edu/",
        "https://example.edu/lab/?w1=-0.2&run=3~0_0.6_-2.5&hide=b,train",
        "https://example.edu/?w1=" + "0" * 400,
        "https://example.edu/?".ljust(LONGEST, "x"),
    ],
)
def test_another_library_reads_the_code(link):
    rows = qr_code(link)["rows"]
    light = np.array([[square == "0" for square in row] for row in rows], np.uint8)
    assert light[:4].all()  # the standard's margin
    assert len(rows) <= 85 + 8
    assert zxingcpp.read_barcode(255 * light.repeat(4, 0).repeat(4, 1)).text == link


def test_a_link_too_long_to_scan_is_told_so():
    assert re.search("601 characters.*fewer changes", qr_code("x" * 601)["problem"])
    with_a_table = qr_code(f"https://example.edu/#table-data=1.{'x' * 600}")["problem"]
    assert "export --data" in with_a_table
    assert "fewer changes" not in with_a_table


@pytest.mark.parametrize("slug", TITLES)
def test_every_question_has_an_answer_for_the_room_and_asking_changes_nothing(slug):
    said = []
    visit = Visit(lambda text: said.append(json.loads(text)))
    visit.answer({"id": 1, "lesson": slug, "open": ""})
    for key in visit.lessons[slug].exercises:
        asking = {"ticket": 7, "about": "question", "key": key, "draw": 0}
        visit.answer({"id": 2, "lesson": slug, "events": [["ask", asking]]})
        news, reply = said[-2:]
        assert news["answer"]["ticket"] == 7
        assert news["answer"]["asked"]
        assert news["answer"]["answer"]
        assert news["answer"]["asked"].count("data-correct") == ("ballot" in str(news))
        assert (reply["frame"], reply["link"]) == ({}, said[0]["link"])


def test_the_room_is_not_given_the_answer_to_the_students_own_numbers():
    exercise = COURSE.open("churn").exercises["chance"]
    asked = [unescape(for_the_room(exercise, draw)["asked"]) for draw in range(3)]
    assert len(set(asked)) == 3
    assert str(exercise.question.text).replace(" = ", "\u00a0=\u00a0") not in asked[0]
    assert str(exercise.in_round(-1).text).replace(" = ", "\u00a0=\u00a0") in asked[0]
