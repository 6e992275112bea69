import re

import pytest
from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES
from tools.page_parts import go_to_lesson

# Each lesson's main slider, where it is put, and what then shows.
LESSONS = {
    "sigmoid": ("z", "-2.4", "0.083"),
    "churn": ("at_months", "1", "× 1 = 0.76"),
    "log-loss": ("p", "0.01", "−ln(0.01) = 4.605"),
    "odds": ("p", "0.8", "4 → 8.06"),
    "threshold": ("threshold", "1", "100 attacks missed"),
    "softmax": ("shift", "10", "12.00"),
    "your-data": ("b", "0", "50.5%"),
}


@pytest.mark.parametrize("slug", LESSONS)
def test_the_main_control(visit, slug):
    name, value, shown = LESSONS[slug]
    page = visit(f"lesson={slug}")
    expect(page.locator(".widget").first).not_to_contain_text(shown)
    page.locator(f"input[type=range][name={name}]").fill(value)
    expect(page.locator(".widget").first).to_contain_text(shown)


def test_lessons_switch_without_a_reload_and_keep_their_state(visit):
    page = visit("lesson=sigmoid")
    page.evaluate("window.sameDocument = true")
    page.locator("input[type=range][name=z]").fill("-3")
    expect(page).to_have_url(re.compile("z=-3"))
    for slug in list(TITLES)[1:]:
        page.locator("#next").click()
        page.wait_for_selector(f"html[data-ready={slug}]")
    expect(page.locator("#next")).to_be_hidden()
    page.go_back()
    page.wait_for_selector("html[data-ready=python]")
    go_to_lesson(page, "sigmoid")
    expect(page.locator("[data-readout=probability]")).to_have_text("0.047")
    expect(page).to_have_url(re.compile(r"\?lesson=sigmoid&z=-3&guide=\d+$"))  # where it was left
    assert page.evaluate("window.sameDocument")


def test_leaving_a_lesson_just_after_train_pauses_it(visit):
    page = visit()
    page.evaluate("for (const it of ['[name=train]', '#next']) document.querySelector(it).click()")
    page.wait_for_selector("html[data-ready=log-loss]")
    page.go_back()
    page.wait_for_selector("html[data-ready=boundary]")
    expect(page.locator("[name=train]")).to_have_text("Train")


def test_a_reload_keeps_the_other_lessons_too(visit):
    page = visit("lesson=sigmoid&z=-3")
    go_to_lesson(page, "odds")
    page.reload()
    go_to_lesson(page, "sigmoid")
    expect(page.locator("[data-readout=probability]")).to_have_text("0.047")
