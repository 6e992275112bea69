"""A lecture, given with a clicker and a few keys."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES

FLOOR = 16  # pixels, at 1024 by 768


@pytest.fixture
def lecture(new_page, lab_url):
    def open_page(query, width=1024, height=768):
        page = new_page(width, height)
        page.add_init_script(path=Path(__file__).with_name("legibility.js"))
        page.goto(f"{lab_url}?present=1&{query}")
        page.wait_for_selector("html[data-ready]")
        return page

    return open_page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.evaluate("legibility.answered()")


def faults(page):
    return page.evaluate(f"legibility.projected({FLOOR})")


def place(page):
    shown = (
        "[document.documentElement.dataset.ready, document.querySelector('#slide-count').innerText]"
    )
    return tuple(page.evaluate(shown))


def test_a_clicker_walks_the_whole_course_and_back_and_all_of_it_is_legible(lecture):
    page, seen, found = lecture("lesson=sigmoid"), [], set()
    stored = "JSON.stringify(localStorage)"
    before = page.evaluate(stored)
    for slug in TITLES:
        count = page.locator(".part, .step").count()
        for number in range(1, count + 1):
            seen.append(place(page))
            assert seen[-1] == (slug, f"{number} of {count}")
            while page.locator(".slide .next").count():
                press(page, "PageDown")
            found |= {f"{slug} {number}: {fault}" for fault in faults(page)}
            press(page, "PageDown")
    assert not found, "\n".join(sorted(found))
    assert page.evaluate(stored) == before
    for earlier in reversed(seen):
        assert place(page) == earlier
        press(page, "Shift+PageUp")
    assert place(page) == seen[0]

    page.add_style_tag(content=".lesson label { font-size: 15px }")
    assert any("15.0px type" in fault for fault in faults(page))


def test_phrases_and_a_question_by_clicker_leave_the_presenters_own_answers_alone(lecture):
    page = lecture("lesson=sigmoid&present=0&guide=6")
    own = page.locator("[data-question=by-hand]")
    own.get_by_role("button", name="Show the answer").click()
    expect(own).to_contain_text("The answer.")
    stored = page.evaluate("JSON.stringify(localStorage)")
    page.get_by_role("button", name="Present").click()
    slide, score = page.locator(".slide"), page.get_by_label("score z, typed")
    expect(slide).to_have_count(0)

    page.locator("input[type=range][name=z]").click()  # which must not keep the clicker's keys
    dragged = page.locator("[data-readout=score]")
    press(page, "ArrowRight", "ArrowDown")
    while not slide.locator("[data-try].next").count():
        press(page, " ")
    heading, z = slide.locator("h2").inner_text(), dragged.text_content()
    press(page, "PageDown")
    expect(dragged).not_to_have_text(z)
    press(page, "PageUp")
    expect(dragged).to_have_text(z)
    page.reload()
    expect(slide.locator("h2")).to_have_text(heading)
    expect(score).to_be_visible()

    press(page, "q", "q")
    answer = slide.locator(".answer")
    expect(slide.get_by_role("button", name="Show the answer")).to_be_visible()
    expect(answer).to_be_hidden()
    while slide.locator(".reveal:not(.tried)").count():
        press(page, "PageDown")
    expect(answer).to_contain_text(re.compile(r"0\.\d\d"))
    press(page, "PageUp")
    expect(answer).to_be_hidden()
    asked = slide.locator(".asked").inner_text()
    slide.get_by_role("button", name="New numbers").click()
    expect(slide.locator(".asked")).not_to_have_text(asked)
    press(page, "a")
    expect(answer).to_be_visible()

    page.get_by_role("button", name="Exit").click()
    expect(page.locator(".step[aria-current]")).to_contain_text("The answer.")
    assert page.evaluate("JSON.stringify(localStorage)") == stored


def apart(a, b):
    return any(
        one[start] + one[size] <= other[start] + 1
        for one, other in ((a, b), (b, a))
        for start, size in (("x", "width"), ("y", "height"))
    )


def assert_side_by_side(page, selector):
    assert faults(page) == []
    boxes = [each.bounding_box() for each in page.locator(selector).all()]
    assert all(box["height"] for box in boxes)
    assert all(apart(a, b) for index, a in enumerate(boxes) for b in boxes[:index])


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_the_rate_is_beside_the_curve_a_key_rewinds_and_nothing_is_covered(lecture, size):
    page = lecture("", *size)
    steps, rate = page.locator("[data-readout=steps]"), page.locator("[data-control=rate]")
    for slug in "descent", "regularization", "softmax", "your-data", "boundary":
        page.locator(f"#contents-dialog [data-lesson={slug}]").dispatch_event("click")
        page.wait_for_selector(f"html[data-ready={slug}]")
        press(page, "s", "s", "s", "z", "z", "x")
        expect(steps).to_have_text("2")
        curve, slider = page.locator("[data-chart=curve]").bounding_box(), rate.bounding_box()
        assert curve["height"] >= 120, slug
        assert curve["width"] >= 250, slug
        assert slider["x"] - curve["x"] - curve["width"] < 30, slug
        assert -30 < slider["y"] - curve["y"] < curve["height"] + 30, slug
        assert faults(page) == [], slug

    page = lecture("w1=x", *size)
    page.get_by_text("More options", exact=True).click()
    assert_side_by_side(page, ".picture, .panel, #notices, .options > .stack")
    page.get_by_text("More options", exact=True).click()
    press(page, "?")
    assert_side_by_side(page, ".picture, .panel, #notices, #keys-dialog")
    press(page, "Escape")
    expect(page.locator(":is(#keys-dialog, .message):visible")).to_have_count(0)
    page.get_by_text("More options", exact=True).click()

    page.get_by_role("button", name="Exit").click()
    expect(page.locator(".options [data-control=rate]")).to_be_visible()
