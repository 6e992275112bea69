"""A whole homework with no LMS: in an embed on a phone, then the results and the key."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from logreg_app.course.catalog import COURSE
from tools.page_parts import button

NAME = "Student <17>"


def question(key, number=0):
    return COURSE.open("sigmoid", "student=student+%3C17%3E").exercises[key].in_round(number)


def is_accessible(page):
    return [rule["id"] for rule in Axe().run(page).response["violations"]] == []


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
def test_an_embedded_homework_its_results_and_its_key(visit, request, host):
    base = request.getfixturevalue(host)
    teacher = visit("lesson=sigmoid&student=teacher&z=2", base)
    button(teacher, "Share").click()
    teacher.get_by_label("Include the lesson’s questions").check()
    snippet = teacher.locator("#share-embed").input_value()
    assert "teacher" not in snippet + teacher.locator("#share-link").input_value()
    query, height = re.search(r'\?(.*?)".* height="(\d+)"', snippet).groups()
    teacher.close()

    page = visit(query.replace("&amp;", "&"), base, width=360, height=int(height))
    button(page, "Name and results").click()
    page.get_by_label("Name", exact=True).fill(NAME)
    button(page, "Use this name").click()
    page.wait_for_selector("html.named[data-ready]")
    card = page.locator("[data-question]:visible")
    card.get_by_label(next(iter(question("nudge").wrong))).check()
    button(card, "Check").click()
    expect(card.get_by_text("now for practice")).to_be_in_viewport(ratio=1)
    page.reload()
    page.wait_for_selector("html[data-ready]")
    for number, tab in enumerate(["Question 1", "Question 1, done"]):
        card.get_by_label(question("nudge", number).answer).check()
        button(card, "Check").click()
        expect(card.locator(".verdict")).to_contain_text("Right.")
        expect(button(page, tab)).to_be_visible()
        button(card, "New numbers").click()
        expect(card.locator(".verdict")).to_be_empty()
    button(page, "Question 3").click()
    page.locator("[name=z][type=text]").fill(question("target").solution.removeprefix("z="))
    button(card, "Check").click()
    expect(button(page, "Question 3, done")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert is_accessible(page)

    button(page, f"Results for {NAME}").click()
    expect(page.locator("#sheet article")).to_contain_text("2 of 3 (66%)")
    assert is_accessible(page)
    with page.expect_download() as saving:
        button(page, "Save as a file").click()
    assert saving.value.suggested_filename == "Homework-results-Student-17.html"
    assert question("target").text in saving.value.path().read_text("utf-8")

    page.goto(f"{base}?lesson=sigmoid&homework=key")
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Rounds").fill("2")
    page.get_by_text("Lessons to include").click()
    page.get_by_role("checkbox", name="Your data").check()
    expect(page.locator("#sheet h2")).to_have_text(["Sigmoid", "Your data"])
    expect(page.locator("#sheet article")).to_contain_text(question("target", 1).working)
    expect(page.locator("[data-question][data-done]")).to_have_count(0)  # nobody's, behind it
    assert "homework" not in page.url
    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator("#sheet article")).to_be_visible()


def test_a_shown_answer_earns_nothing_in_a_second_tab_or_after_clearing(visit):
    page = visit(f"lesson=sigmoid&student={NAME}")
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("html[data-ready]")
    button(other.locator("[data-question=by-hand]"), "Show the answer").click()
    card = page.locator("[data-question=by-hand]")
    expect(card).to_contain_text("now for practice")
    card.get_by_label("Your answer").press_sequentially(f"{question('by-hand').answer:.3f}\n")
    expect(card).to_have_attribute("data-right", "")
    expect(card).not_to_have_attribute("data-done", "")
    page.locator("#contents").click()
    button(page, "Clear progress").click()
    button(page, "Really clear every answer?").click()
    expect(card).to_contain_text(question("by-hand", 1).text)
    page.reload()
    for each in page, other:
        expect(each.locator("[data-question=by-hand]")).to_contain_text(question("by-hand", 1).text)
