"""The line under a real mouse, finger and keyboard."""

import re

from playwright.sync_api import expect

from tools.page_parts import button, on_plot, readout

HANDLE, ON_THE_LINE = (10.49, 7.66), (3.5, 5.33)


def swipe_up(page, place):
    x, y = on_plot(page, *place)
    send = page.context.new_cdp_session(page).send
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - 8 * step}]}
        )
    page.wait_for_timeout(120)  # at rest, so that the page is not flung
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_mouse_turns_and_slides_the_line_and_each_drag_is_one_undo(visit):
    page = visit()
    for start, end, address in (
        (ON_THE_LINE, (3.5, 4), r"\?b=[^&]+$"),
        ((10.49, 6.33), (8, 1), "w1="),
    ):
        page.mouse.move(*on_plot(page, *start))
        expect(page.locator("[data-chart=map]")).to_have_css("cursor", "grab")
        page.mouse.down()
        page.mouse.move(*on_plot(page, *end), steps=5)
        page.mouse.up()
        expect(page).to_have_url(re.compile(address))
    for address in r"\?b=[^&]+$", "/$":
        button(page, "Undo").click()
        expect(page).to_have_url(re.compile(address))
    page.locator("[data-chart=map]").press("Shift+ArrowRight")
    expect(page).to_have_url(re.compile("w1="))


def test_a_finger_on_a_handle_turns_the_line_and_elsewhere_scrolls(visit):
    page = visit(width=390, height=844, has_touch=True, is_mobile=True)
    swipe_up(page, ON_THE_LINE)
    page.wait_for_function("scrollY > 0")
    expect(readout(page, "accuracy")).to_have_text("65.0%")
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    swipe_up(page, HANDLE)
    expect(page).to_have_url(re.compile(r"\?w1=-0\.2[5-9]"))
    assert page.evaluate("scrollY") == 0


def test_the_side_view_is_built_only_when_it_is_switched_on(visit):
    page = visit()
    canvases = page.locator("[data-chart=sideview] canvas")
    expect(canvases).to_have_count(0)
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Side view", exact=True).check()
    expect(canvases.first).to_be_visible()
