"""Input goes where it was aimed."""

import re

from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES
from tools.page_parts import button, hide_steps, on_plot, readout, slider

# Steps a slider up and down as the arrow keys do, and lists the places where nothing moved.
STUCK = """async (slider) => {
    const box = slider.parentElement.querySelector(".box"), stuck = [];
    const notches = Math.round((slider.max - slider.min) / slider.step);
    const answered = async (before) => {
        for (let waited = 0; waited < 500 && box.value === before; waited++) {
            await new Promise((go) => setTimeout(go, 10));
        }
        return box.value !== before;
    };
    const move = async (act) => {
        const before = box.value;
        act();
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        if (!(await answered(before))) stuck.push(`${slider.name} at ${before}`);
        await new Promise(requestAnimationFrame);
    };
    const offTheEnd = () => slider.value - slider.min > slider.step / 2;
    const places = "log" in slider.dataset ? notches : Math.min(notches, 4);
    if (offTheEnd()) await move(() => (slider.value = slider.min));
    for (let count = 0; count < places && !stuck.length; count++) {
        if (slider.max - slider.value >= slider.step) await move(() => slider.stepUp());
    }
    for (let count = 0; count < places && !stuck.length; count++) {
        if (offTheEnd()) await move(() => slider.stepDown());
    }
    return stuck;
}"""


def each_lesson(page):
    for slug in TITLES:
        page.locator(f"#contents-dialog [data-lesson={slug}]").dispatch_event("click")
        page.wait_for_selector(f"html[data-ready={slug}]")
        page.locator("details").evaluate_all("all => all.forEach((it) => (it.open = true))")
        yield slug


def swipe(page, x, y, right, down, hold_ms=0):
    send = page.context.new_cdp_session(page).send
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        point = {"x": x + right * step / 6, "y": y + down * step / 6}
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        if hold_ms and not step:
            page.wait_for_timeout(hold_ms)
    page.wait_for_timeout(120)  # at rest, so that the page is not flung
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_every_slider_moves_both_ways_by_single_notches(visit):
    page, seen = visit(), set()
    for slug in each_lesson(page):
        for handle in page.locator(".slider input[type=range]:visible").all():
            kind = tuple(handle.get_attribute(key) for key in ("min", "max", "step", "data-log"))
            if kind not in seen:
                seen.add(kind)
                assert handle.evaluate(STUCK) == [], slug


def test_a_vertical_swipe_changes_nothing_and_a_sideways_one_does(visit):
    page = visit("edit=1", width=390, height=844, has_touch=True, is_mobile=True)
    page.evaluate("""() => { window.sent = []; const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {
            sent.push(String(text)); send.call(this, text) } }""")

    def changes_sent():
        events = page.evaluate("sent.flatMap((text) => JSON.parse(text).events ?? [])")
        return [name for name, _ in events if name != "guide"]

    for slug in each_lesson(page):
        hide_steps(page)
        for part in page.locator(
            "input[type=range]:visible, .plot[role=application]:visible"
        ).all():
            part.evaluate("it => it.scrollIntoView({ block: 'end' })")
            box, value = part.bounding_box(), part.evaluate("it => it.value")
            swipe(page, box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2, 2, -40)
            assert part.evaluate("it => it.value") == value, slug
    assert changes_sent() == []
    page.locator("#contents-dialog [data-lesson=sigmoid]").dispatch_event("click")
    box = slider(page, "z").bounding_box()
    swipe(page, box["x"] + 0.6 * box["width"], box["y"] + 15, -box["width"], 3)
    expect(readout(page, "score")).to_have_text("−8")
    assert set(changes_sent()) <= {"begin", "z"} and "z" in changes_sent()


def test_a_typed_risk_goes_to_the_login_that_was_picked(visit):
    page = visit("edit=1&pick=1")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Risk", exact=True).fill("0.1")
    page.mouse.click(*on_plot(page, 12, 9.3))
    expect(page).to_have_url(re.compile(r"\?points=1_8_0\.1_1&pick=(?!1&)"))


def test_a_box_in_focus_is_not_rewritten_by_training(visit):
    page = visit("data=separable")
    button(page, "Train").click()
    box = page.get_by_label("w1 (failed logins), typed")
    box.select_text()
    steps = readout(page, "steps").inner_text()
    expect(readout(page, "steps")).not_to_have_text(steps)
    page.keyboard.type("1")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("w1=1&"))


def test_ctrl_z_undoes_an_added_login_and_then_a_typed_weight(visit):
    page = visit("edit=1")
    box = page.get_by_label("w1 (failed logins), typed")
    box.fill("1")
    page.mouse.click(*on_plot(page, 12, 0))
    expect(page).to_have_url(re.compile("points=201_12_0_1&w1=1&"))
    page.keyboard.press("Control+z")
    expect(page).to_have_url(re.compile(r"\?w1=1&edit=1$"))
    box.press("Control+z")
    expect(box).to_have_value("−0.20")


def test_editing_is_announced_and_an_axis_title_is_not_the_plot(visit):
    page = visit("edit=1")
    expect(page.get_by_text("Editing logins")).to_be_visible()
    plot = page.locator("[data-chart=map]").bounding_box()
    page.mouse.click(plot["x"] + plot["width"] / 2, plot["y"] + plot["height"] - 8)
    button(page, "Done").click()
    expect(page).to_have_url(re.compile("/$"))


def test_a_tap_adds_a_login_among_others(visit):
    page = visit("edit=1", width=390, height=844, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*on_plot(page, 5.48, 5))
    expect(page).to_have_url(re.compile("points=201_5_"))


def test_the_presenters_keys_work_after_a_menu(visit):
    page = visit("lesson=threshold&present=1")
    page.get_by_label("Data", exact=True).focus()
    page.keyboard.press("n")
    page.wait_for_selector("html[data-ready=curves]")
    page.keyboard.press("p")
    expect(page.get_by_label("Data", exact=True)).to_have_value("overlapping")


def test_a_finger_that_holds_the_star_can_drag_it_upward(visit):
    page = visit("lesson=softmax", width=390, height=844, has_touch=True, is_mobile=True)
    (x, y), (_, above) = on_plot(page, 3.5, 4.4), on_plot(page, 3.5, 8)
    swipe(page, x, y, 0, above - y, hold_ms=800)
    expect(page).to_have_url(re.compile("x2=8$"))


def test_two_changes_to_one_control_are_two_undos(visit):
    page = visit()
    box = page.get_by_label("w1 (failed logins), typed")
    for text in ("0.7", "70"):
        box.fill(text)
        box.press("Enter")
    for x in (20, 60):
        slider(page, "w1").click(position={"x": x, "y": 15})
    for _ in range(3):
        button(page, "Undo").click()
    expect(page).to_have_url(re.compile(r"\?w1=0\.7$"))
