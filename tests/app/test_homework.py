"""The page of results, and the key."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from logreg_app import kit
from logreg_app.course.catalog import COURSE, TITLES
from logreg_app.course.homework import _right_answer

NAME = "Student 17"


def words(markup):
    bare = re.sub("<style>.*</style>|<[^>]+>", "", str(markup), flags=re.DOTALL)
    return " ".join(unescape(bare).split())


def sheet(page, lessons, name=NAME, **more):
    asked = {"about": "homework", "ticket": 1, "student": name, "date": "May 4", "lessons": lessons}
    return page.do("ask", asked | more).messages[0]["answer"]


@pytest.fixture
def page(student):
    page = student("sigmoid", urlencode({"student": NAME}))
    page.question = lambda key: page.visit.lessons["sigmoid"].exercises[key].question
    return page


def test_results_hold_the_round_that_earned_each_tick_and_give_no_answer_away(page):
    won = page.do("q-by-hand-show").do("q-by-hand-again").question("by-hand")
    page.do("q-by-hand", f"{won.answer:.3f}").do("q-by-hand-check").do("q-by-hand-again")
    page.do("q-nudge", next(iter(page.question("nudge").wrong))).do("q-nudge-check")
    text = words(sheet(page, {"sigmoid": page.memos, "odds": {}})["page"])
    assert f"Round 2 {won.text}Answer: {won.answer:.3f}. Right." in text
    assert "first choice was not right" in text
    assert f"Student{NAME}DateMay 4Score1 of 7 (14%), in 2 lessons" in text
    assert "Sigmoid 1 of 3" in text and "Odds 0 of 4" in text
    assert not any(words(page.question(key).working) in text for key in ("nudge", "target"))


def test_ticks_that_version_1_stored_are_in_the_results(student):
    stored = {"round": 0, "answer": "0.57", "checked": True, "shown": False, "right": True}
    answers = {"q-by-hand": stored | {"done": True}, "q-target": {"round": 2, "done": True}}
    page = student("sigmoid", memos=answers)
    assert page.text("q-by-hand-verdict").startswith("Right.")
    text = words(sheet(page, {"sigmoid": answers}, name="")["page"])
    assert "score of 0.3. " in text and "Answer: 0.57. Right." in text
    assert "in an earlier round" in text and "2 of 3 (66%)" in text


def test_each_answer_in_the_key_passes_for_that_student_in_that_round(page):
    html = sheet(page, {slug: {} for slug in TITLES}, NAME.upper(), rounds=3)["page"]
    printed = iter(re.findall(r'<div><p><span class="round">(.*?)</div>', html, re.DOTALL))
    for slug in TITLES:
        for exercise in COURSE.open(slug, urlencode({"student": NAME})).exercises.values():
            for number in range(3):
                question, entry = exercise.in_round(number), next(printed)
                assert words(entry).startswith(f"Round {number + 1} {words(question.text)}")
                assert words(entry).endswith(words(kit.join([question.working])))
                if not isinstance(question, kit.Reach):
                    assert question.judge(words(re.search("Answer: <b>(.*?)</b>", entry)[1])).right
    assert next(printed, None) is None


def test_a_key_rounds_a_margin_that_is_a_share_of_the_answer():
    question = kit.Calculate("?", answer=0.0843, within=0.006 * 0.0843, working="", hint="")
    assert words(kit.join(_right_answer(question))) == "Answer: 0.0843 (within 0.00051)."


@pytest.mark.parametrize("rounds", [0, 21, 1.5, None])
def test_a_key_of_too_many_rounds_is_refused(page, rounds):
    assert "1 to 20 rounds" in sheet(page, {"odds": {}}, rounds=rounds)["problem"]


@pytest.mark.parametrize("earned", [[0, "<img>"], [], ["x"], [1e99, 3], "no"])
def test_a_name_and_an_answer_stay_text(page, earned):
    answers = {"q-by-hand": {"answer": "<img>", "done": True, "earned": earned}}
    html = sheet(page, {"sigmoid": answers}, "</title><img>")["page"]
    assert "<img" not in html and html.count("&lt;img&gt;") == 3
