"""Answering questions in the page, and the marks that they earn."""

import pytest
from playwright.sync_api import expect

from logreg_app import kit
from logreg_app.course.catalog import COURSE, TITLES
from tools.page_parts import button, go_to_lesson

BLOCK_STORAGE = """for (const it of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, it, { get() { throw new DOMException("", "SecurityError") } })"""


def answer_all(page, slug):
    for key, exercise in COURSE.open(slug).exercises.items():
        card, question = page.locator(f"[data-question={key}]"), exercise.question
        if isinstance(question, kit.Reach):
            button(card, "Show the answer").click()
            button(card, "New numbers").click()
            exercise.recall({"round": 1})
            events = f"{exercise.question.setup}&{exercise.question.solution}"
            expect(card.locator(".verdict")).to_be_empty()
            card.evaluate(
                """(card, events) => { const it = card.appendChild(document.createElement("a"));
                    it.dataset.try = events; it.click(); it.remove() }""",
                events,
            )
            expect(page.locator("[name=train][value=pause]")).to_have_count(0)
        elif isinstance(question, kit.Predict):
            card.get_by_label(question.answer, exact=True).check()
        else:
            card.get_by_label("Your answer").fill(f"{question.answer:.6f}")
        button(card, "Check").click()
        expect(card).to_have_attribute("data-right", "")
        expect(card.locator(".verdict")).to_contain_text("Right.")
        expect(page.locator(".step[aria-current]").filter(has=card)).to_have_count(1)


def tally(page, slug):
    return page.locator(f"#contents-dialog [data-lesson={slug}] .tally")


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
def test_the_whole_course_can_be_finished(visit, request, host):
    page = visit("lesson=sigmoid", request.getfixturevalue(host), guided=True)
    for slug in TITLES:
        page.wait_for_selector(f"html[data-ready={slug}]")
        answer_all(page, slug)
        expect(tally(page, slug)).to_have_text("finished")
        if page.locator("#next").is_visible():
            page.locator("#next").click()
    expect(page.locator("#finished")).to_contain_text("13 of 13 lessons finished")


def test_progress_is_there_in_a_new_tab_until_it_is_cleared(visit, lab_url):
    page = visit("lesson=sigmoid", guided=True)
    answer_all(page, "sigmoid")
    later = page.context.new_page()
    later.goto(lab_url)
    expect(tally(later, "sigmoid")).to_have_text("finished")
    expect(later.get_by_text("Start here")).to_be_hidden()
    go_to_lesson(later, "sigmoid")
    expect(later.locator("[data-question][data-done]")).to_have_count(3)
    expect(later.locator("[data-question=by-hand] .verdict")).to_contain_text("Right.")
    later.locator("#contents").click()
    button(later, "Clear progress").click()
    expect(tally(later, "sigmoid")).to_have_text("finished")
    button(later, "Really clear every answer?").click()
    expect(later.locator("[data-question][data-done]")).to_have_count(0)
    expect(later.get_by_label("Your answer")).to_have_value("")
    later.reload()
    later.wait_for_selector("html[data-ready]")
    expect(tally(later, "sigmoid")).to_be_empty()
    assert later.evaluate("localStorage.length") == 0


def test_with_storage_blocked_the_tab_keeps_its_own(new_page, lab_url):
    page = new_page()
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{lab_url}?lesson=sigmoid")
    page.wait_for_selector("html[data-ready]")
    answer_all(page, "sigmoid")
    go_to_lesson(page, "odds")
    page.wait_for_selector("html[data-ready=odds]")
    page.reload()
    expect(tally(page, "sigmoid")).to_have_text("finished")


def test_a_wrong_answer_gets_its_hint_and_enter_checks(visit):
    page = visit("lesson=sigmoid&guide=6", guided=True)
    card = page.locator("[data-question=by-hand]")
    slip, _ = COURSE.open("sigmoid").exercises["by-hand"].question.slips[0]
    card.get_by_label("Your answer").press_sequentially(f"{slip:.3f}\n")
    expect(card.locator(".verdict")).to_contain_text("Not yet. Mind the minus sign")
    expect(card).not_to_have_attribute("data-right", "")
    expect(card.get_by_label("Your answer")).to_be_focused()
    assert "q-" not in page.url
