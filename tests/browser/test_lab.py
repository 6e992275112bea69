import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.page_parts import button, on_plot, readout, slider
from tools.servers import Relay, free_port, lab_command, running

CHECKOUT = Path(__file__).resolve().parents[2]


def is_orange(page, x, y):
    red, _, blue, _ = page.locator("[data-chart=map]").evaluate(
        """(element, [x, y]) => {
            const { frame, canvas_view } = element.plot.view;
            const at = [frame.x_scale.compute(x), frame.y_scale.compute(y)];
            return [...canvas_view.primary.ctx.getImageData(...at, 1, 1).data];
        }""",
        [x, y],
    )
    return red > blue


def test_the_picture_follows_the_drag_before_release(visit):
    page = visit()
    assert not is_orange(page, 11.5, 0.5)
    track = slider(page, "w1").bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"] + 15)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 9, track["y"] + 15, steps=8)
    expect(page.locator(".equation")).to_contain_text("z = 2.00 x1 + 0.60 x2 − 2.50")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert is_orange(page, 11.5, 0.5)
    expect(page.get_by_label("w1 (failed logins), typed")).to_have_value("2.00")


def test_train_step_scrub_and_reset(visit):
    page = visit()
    button(page, "Step").click()
    expect(readout(page, "steps")).to_have_text("1")
    button(page, "Train").click()
    expect(button(page, "Pause")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("Reached the optimum in 366 steps")
    expect(readout(page, "accuracy")).to_have_text("89.5%")
    expect(slider(page, "b")).to_have_value("-7.8")
    slider(page, "scrub").press("Home")
    expect(readout(page, "log-loss")).to_have_text("0.679")
    slider(page, "scrub").press("End")
    expect(readout(page, "steps")).to_have_text("366")
    button(page, "Reset").click()
    expect(readout(page, "accuracy")).to_have_text("65.0%")


def test_a_typed_weight_is_kept_whole_and_a_typo_changes_nothing(visit):
    page = visit()
    box = page.get_by_label("b (bias), typed")
    box.fill("-123,4567")
    box.press("Enter")
    expect(page).to_have_url(re.compile(r"\?b=-123\.4567$"))
    box.fill("<i>oops")
    box.press("Enter")
    button(page, "Step").focus()
    slider(page, "w1").press("ArrowRight")
    expect(page).to_have_url(re.compile(r"w1=-0\.19&b=-123\.4567$"))
    expect(page.locator(".slider .problem")).to_have_text(
        "“<i>oops” is not a number. It is still −123.4567."
    )
    expect(box).to_have_value("<i>oops")
    slider(page, "b").press("ArrowRight")
    expect(page.locator("#lesson .problem")).to_have_count(0)


def test_visitors_do_not_affect_each_other(visit):
    first, second = visit("edit=1&pick=1"), visit()
    first.locator("[data-chart=map]").press("Delete")
    button(first, "Step").click()
    expect(readout(first, "steps")).to_have_text("1")
    slider(second, "w1").press("ArrowRight")
    expect(second).to_have_url(re.compile(r"\?w1=-0\.19$"))
    expect(second.locator("#map-summary")).to_contain_text("200 points")


def test_picking_and_editing_by_mouse_and_keyboard(visit):
    page = visit()
    page.mouse.click(*on_plot(page, 8, 6.4))
    expect(page.locator(".example")).to_contain_text("0.60 × 6.4")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Edit points").check()
    expect(button(page, "Remove")).to_be_visible()
    page.mouse.move(*on_plot(page, 8, 6.4))
    page.mouse.down()
    page.mouse.move(*on_plot(page, 1, 9.5), steps=5)
    page.mouse.up()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"points=1_2_9\.5_0&"))
    for _ in range(3):
        button(page, "Undo").click()
    expect(page).not_to_have_url(re.compile("points"))


def test_on_a_phone_a_tap_picks_and_the_plot_stays_in_view(visit):
    page = visit(width=360, height=640, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*on_plot(page, 12, 9.3))
    expect(page.locator(".example")).to_contain_text("× 12")
    slider(page, "b").tap()
    expect(page.locator("[data-chart=map]")).to_be_in_viewport(ratio=0.99)
    expect(page).to_have_url(re.compile("b="))


def test_on_a_slow_network_the_handle_never_jumps_back(visit):
    port, front = free_port(), free_port()
    command = lab_command(port, "--allow-websocket-origin", f"127.0.0.1:{front}")
    with running(command, port), Relay(front, port, round_trip=0.15):
        page = visit(base=f"http://127.0.0.1:{front}/")
        slider(page, "w1").focus()
        seen = []
        for _ in range(40):
            page.keyboard.press("ArrowRight", delay=10)
            seen.append(slider(page, "w1").input_value())
        assert [round(100 * float(value)) for value in seen] == list(range(-19, 21))
        expect(page.locator(".equation")).to_contain_text("z = 0.20")


@pytest.mark.parametrize("lesson", ["boundary", "your-data"])
def test_panel_serve_runs_the_same_app(visit, lesson):
    port = free_port()
    command = [sys.executable, "-m", "panel", "serve", "app", "--address", "127.0.0.1"]
    origin = ["--port", str(port), "--allow-websocket-origin", f"127.0.0.1:{port}"]
    with running(command + origin, port, cwd=CHECKOUT):
        page = visit(f"lesson={lesson}", base=f"http://127.0.0.1:{port}/app")
        button(page, "Step").click()
        expect(readout(page, "steps")).to_have_text("1")
