"""Every lesson's steps, and the phrases in them that set the widget."""

import re
from html import unescape

import pytest

from logreg_app.course.catalog import COURSE, TITLES
from logreg_app.kit.prose import passages

MOST_WORDS = 125  # in a step


def steps_of(slug):
    return re.findall(r'<section class="step".*?</section>', COURSE.layout(slug)["html"], re.S)


def words(html):
    return unescape(re.sub("<math.*?</math>|<[^>]+>", " ", html)).split()


@pytest.mark.parametrize("slug", TITLES)
def test_a_lesson_is_short_steps_that_end_in_a_recap(slug):
    steps = steps_of(slug)
    assert all("data-with=" in step for step in steps)
    assert [words(step)[:4] for step in steps if len(words(step)) > MOST_WORDS] == []
    assert words(steps[-1])[0] == "Recap"
    assert "<strong>" in steps[-1]
    assert set(re.findall(r'data-lesson="([^"]+)"', "".join(steps))) <= set(TITLES)


@pytest.mark.parametrize("slug", TITLES)
def test_every_phrase_works_and_one_undo_takes_it_back(student, slug):
    phrases = list(map(unescape, re.findall(r'data-try="([^"]+)"', "".join(steps_of(slug)))))
    assert len(phrases) >= 3
    page = student(slug)
    for events in phrases:
        before = page.link
        assert page.do("try", events).notices == [], events
        if page.link != before and not page.reply["running"]:
            assert page.do("undo").settle().link == before, events
            page.do("try", events)
        page.ask(elapsed=300).do("train", "pause")


def test_taking_back_a_phrase_that_changed_nothing_changes_nothing(student):
    page = student("sigmoid").do("z", "4").do("try", "z=4")
    assert page.do("undo", "once").link == "z=4"
    assert page.do("undo").link == ""


def test_a_phrase_made_before_python_answered_is_in_the_link(student):
    assert student("sigmoid", "then=try:restore%26z%3D4").link == "z=4"


def test_a_heading_names_its_pieces_and_a_formula_keeps_its_braces():
    (first, asked, last), (other,) = passages(
        "## $e^{z}$ grows {map w1}\nBy [[n]].\n## Question: sum {map}\n## $e^{z}$\n---\nText",
        {"n": "2"},
    )
    assert (first.pieces, asked.question, last.pieces) == (["map", "w1"], "sum", [])
    assert "<msup>" in first.words and "By 2." in first.words and "{" not in first.words
    assert other.words == "<p>Text</p>\n"


@pytest.mark.parametrize("slug", [slug for slug in TITLES if slug != "descent"])
def test_no_phrase_is_taken_for_a_training_button_by_a_script(slug):
    """Playwright finds a button by part of its name. Descent cannot do without these words."""
    phrases = re.findall(r'data-try="[^"]*">(.*?)</a>', COURSE.layout(slug)["html"])
    assert phrases
    assert [words for words in phrases if re.search("(?i)train|step|reset|pause", words)] == []
