"""An instructor's table, from Your data to the other lessons and on to a student's screen."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=boom()>"
ROWS = [
    f"{i % 10 + 0.5},{i * 7 % 13},{i % 3},{'quince' if i % 10 + i % 4 > 6 else 'no'}"
    for i in range(120)
]
TABLE = "\n".join([f"ripeness,{MARKUP},crate,fruit", *ROWS]).encode()


def choose(page, option):
    page.locator("#data").click()
    page.get_by_role("dialog").get_by_role("button", name=option).click()


def go_to(page, slug):
    page.locator("#contents").click()
    page.locator(f"#contents-dialog [data-lesson={slug}]").click()
    page.wait_for_selector(f"html[data-ready={slug}]")


def with_table(page):
    file = {"name": "orchard.csv", "mimeType": "text/csv", "buffer": TABLE}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.locator(".source")).to_have_text("orchard.csv")
    page.get_by_label("Predict", exact=True).select_option(label="fruit")
    return page


def stored(page):
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    return page.evaluate(
        "JSON.stringify([location.href, history.state, localStorage, sessionStorage])"
    )


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
def test_a_table_goes_from_your_data_to_a_lesson_and_into_an_embed(visit, new_page, request, host):
    page = with_table(visit("lesson=your-data", request.getfixturevalue(host)))
    choose(page, "Boundary")
    expect(page.get_by_role("heading", level=1)).to_have_text("Predicting fruit")
    expect(page.locator(".prose")).to_contain_text("Orange squares are “quince”")
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-readout=steps]")).to_have_text("1")
    loss = page.locator("[data-readout=log-loss]").text_content()

    page.get_by_role("button", name="Share").click()
    assert "table-data" not in page.get_by_label("Link", exact=True).input_value()
    page.get_by_label("Put the table in the link").check()
    expect(page.get_by_role("dialog")).to_contain_text("Whoever has the link")
    snippet = page.get_by_label("Embed in a course page")
    expect(snippet).to_have_value(re.compile("#table-data=1"))
    student = new_page()
    student.goto(re.search('src="(.*?)"', snippet.input_value())[1].replace("&amp;", "&"))
    page.keyboard.press("Escape")
    expect(student.locator("[data-readout=log-loss]")).to_have_text(loss)
    expect(student.locator("[data-readout=steps]")).to_have_text("1")
    expect(student.locator("[data-bind=words-features]")).to_contain_text("ripeness")
    assert not re.search("login|attack", student.locator("main").text_content(), re.I)
    student.close()

    question = page.locator("[data-question=by-hand]")
    question.get_by_role("button", name="Show the answer").click()
    expect(question).to_contain_text("The answer.")
    assert not re.search("ripeness|quince|orchard|table-data|weights=|by-hand", stored(page))

    go_to(page, "your-data")
    page.get_by_label("Use ripeness").uncheck()
    page.go_back()
    expect(page.locator("[data-bind=words-features]")).not_to_contain_text("ripeness")
    expect(page.locator("[data-bind=words-features]")).to_contain_text(MARKUP)
    choose(page, "Built-in data")
    expect(page.get_by_role("heading", level=1)).to_have_text("Which logins are attacks?")
    expect(question).not_to_contain_text("The answer.")
    choose(page, "orchard.csv")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("the lessons are back on their usual data")
    expect(page.get_by_role("heading", level=1)).to_have_text("Which logins are attacks?")


def test_a_lesson_on_a_table_carries_on_after_a_lost_connection(new_page, lab_url):
    page = new_page()
    page.add_init_script(
        """const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (text) { window.line = this; send.call(this, text) }"""
    )
    page.goto(f"{lab_url}?lesson=your-data&guide=0")
    page.wait_for_selector("html[data-ready]")
    choose(with_table(page), "Boundary")
    step, steps = page.get_by_role("button", name="Step", exact=True), "[data-readout=steps]"
    step.click()
    expect(page.locator(steps)).to_have_text("1")
    page.evaluate("line.close()")
    step.click()
    expect(page.locator(steps)).to_have_text("2")
    expect(page.get_by_role("heading", level=1)).to_have_text("Predicting fruit")
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    expect(page.locator(steps)).to_have_text("0")


def test_the_sample_keeps_its_own_answers_and_a_bad_table_is_refused(visit):
    page = visit("on-table=1&table-columns=features%3D3_5", width=390, height=844)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    question = page.locator("[data-question=by-hand]")
    question.get_by_role("button", name="Show the answer").click()
    expect(question).to_contain_text("The answer.")
    page.reload()
    expect(question).to_contain_text(re.compile("bill_length_mm.*The answer", re.S))
    page.locator("#data").click()
    assert Axe().run(page).response["violations"] == []
    page.get_by_role("button", name="Built-in data").click()
    expect(question).to_contain_text("for a login")
    expect(question).not_to_contain_text("The answer.")

    for query, words in (
        ("on-table=1&table-columns=target%3D1", "species has 3 classes"),
        ("on-table=1&b=3#table-data=1.eJzt", "cut short"),
        (f"on-table=1&b=3#table-data=1.{'A' * 200_000}", "limit of 30,000"),
    ):
        page = visit(query)
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(page.get_by_role("heading", level=1)).to_have_text("Which logins are attacks?")
        expect(page.locator("[data-readout=accuracy]")).to_have_text("65.0%")
        page.close()
