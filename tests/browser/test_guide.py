"""Steps beside the picture: what is in view, phrases, and getting about by keyboard and touch."""

import re

import pytest
from playwright.sync_api import expect

from tools.page_parts import button, go_to_lesson, readout, slider

PHONE = {"width": 390, "height": 664, "has_touch": True, "is_mobile": True}


def reading(page):
    return page.locator(".step[aria-current]").first


def test_the_landing_page_is_the_whole_lab_and_its_steps_follow_it(visit):
    page = visit(guided=True)
    for part in slider(page, "w1"), button(page, "Train"), page.get_by_text("Start here"):
        expect(part).to_be_in_viewport()
    expect(page.locator(".step").first).not_to_be_in_viewport()
    page.mouse.wheel(0, 600)
    expect(page).to_have_url(re.compile(r"\?guide=1$"))
    expect(page.locator("[data-chart=map]")).to_be_in_viewport(ratio=1)
    expect(button(page, "Train")).to_be_hidden()
    shown = (
        "it => it.plot.doc.roots()[0].renderers.filter(r => r.visible).map(r => r.data_source.name)"
    )
    layers = page.locator("[data-chart=map]").evaluate(shown)
    assert "map.points" in layers and "map.shade" not in layers
    page.mouse.wheel(0, -600)
    expect(button(page, "Train")).to_be_in_viewport()
    assert "map.shade" in page.locator("[data-chart=map]").evaluate(shown)
    expect(page).not_to_have_url(re.compile("guide"))
    page.get_by_text("Start here").click()
    expect(reading(page)).to_contain_text("Yes or no")


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_a_phrase_sets_the_widget_in_view_and_can_be_taken_back(visit, request, host, device):
    page = visit("lesson=sigmoid", request.getfixturevalue(host), guided=True, **device)
    expect(readout(page, "probability")).to_be_hidden()
    phrase = button(page, "score of −4")
    phrase.tap() if device else phrase.click()
    expect(readout(page, "probability")).to_have_text("0.018")
    for part in phrase, readout(page, "probability"), page.locator("[data-chart=sigmoid]"):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page).to_have_url(re.compile(r"\?lesson=sigmoid&z=-4&guide=3$"))
    button(page, "Take it back").click()
    expect(readout(page, "probability")).to_have_text("0.818")
    expect(button(page, "Take it back")).to_have_count(0)


def test_the_place_outlives_a_reload_another_lesson_all_controls_and_present(visit):
    page = visit("lesson=sigmoid&guide=5", guided=True)

    def is_back():
        expect(reading(page)).to_contain_text("The formula")
        expect(reading(page).locator("h2")).to_be_in_viewport()

    is_back()
    page.reload()
    is_back()
    go_to_lesson(page, "odds")
    expect(page).to_have_url(re.compile(r"\?lesson=odds$"))
    page.go_back()
    is_back()
    button(page, "All controls").click()
    for part in page.locator(".crowd"), readout(page, "decision"), slider(page, "z"):
        expect(part).to_be_in_viewport()
    button(page, "Back to step 5").click()
    is_back()
    button(page, "Present").click()
    expect(page.locator(".crowd")).to_be_in_viewport()
    button(page, "Exit").click()
    is_back()


def test_a_link_to_some_state_opens_on_the_whole_widget(visit):
    page = visit("lesson=sigmoid&z=2", guided=True)
    expect(page.locator(".crowd")).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"\?lesson=sigmoid&z=2$"))


def test_the_keyboard_goes_from_a_step_to_its_controls_and_back(visit):
    page = visit("lesson=sigmoid&guide=5", guided=True)
    button(page, "the score is high").focus()
    page.keyboard.press("Space")
    expect(page.locator(".worked")).to_contain_text("0.993")
    for key in "Tab", "Tab", "Tab", "Enter", "ArrowLeft":
        page.keyboard.press(key)
    expect(slider(page, "z")).to_have_value("4.9")
    page.get_by_label("score z, typed").press("Tab")
    expect(reading(page)).to_be_focused()
    expect(reading(page)).to_contain_text("The formula")
    button(page, "On to the next idea").press("Enter")
    expect(reading(page).locator("[data-question=by-hand]")).to_be_in_viewport()


def test_no_step_is_about_a_control_that_the_link_hides(visit):
    page = visit("hide=train&guide=1", guided=True)
    assert page.locator(".step[data-with~=train]").count()
    expect(page.locator(".step[data-with~=train]:visible")).to_have_count(0)
