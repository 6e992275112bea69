"""No work is lost to a reload or to the network."""

import re

import pytest
from playwright.sync_api import expect

from tools.page_parts import button, on_plot, readout, slider
from tools.servers import Relay, free_port, lab_command, running

CURVE = "it => [...it.plot.sources.get('curve.loss').data.y]"


def seen(page):
    """The readouts, Replay and the loss curve, once a resumed run has its history back."""
    curve = page.locator("[data-chart=curve]")
    page.wait_for_function(
        "it => !it.plot.sources.get('curve.ends').data.x.length", arg=curve.element_handle()
    )
    replay = slider(page, "scrub").get_attribute("aria-valuetext")
    return page.locator("[data-readout]").all_inner_texts(), replay, curve.evaluate(CURVE)


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
def test_a_reload_keeps_the_run_and_undo(visit, request, host):
    page = visit("lesson=softmax", request.getfixturevalue(host))
    button(page, "Train").click()
    expect(page.locator(".status")).to_contain_text("Reached the optimum")
    before = seen(page)
    page.reload()
    page.wait_for_selector("html[data-ready]")
    assert seen(page) == before
    button(page, "Undo").first.click()
    expect(readout(page, "steps")).to_have_text("0")


def test_a_reload_in_mid_run_opens_on_the_step_that_was_on_screen(visit):
    page = visit("data=separable")
    button(page, "Train").click()
    expect(readout(page, "steps")).to_have_text(re.compile(r"\d{3}"))
    page.evaluate("""addEventListener("pagehide", () => {
        sessionStorage.last = document.querySelector("[data-readout=steps]").textContent })""")
    page.reload()
    page.wait_for_selector("html[data-ready]")
    assert readout(page, "steps").inner_text() == page.evaluate("sessionStorage.last")


def test_work_done_on_a_slow_flaky_network_and_in_a_minutes_outage_all_arrives(visit):
    port, front = free_port(), free_port()
    command = lab_command(port, "--allow-websocket-origin", f"127.0.0.1:{front}")
    with running(command, port), Relay(front, port, round_trip=0.3) as relay:
        page, steady = visit("edit=1", f"http://127.0.0.1:{front}/"), visit("edit=1")

        def on_both(act):
            act(page)
            act(steady)

        for x in (10, 11):  # each cut loses whatever is on its way
            on_both(lambda each, x=x: each.mouse.click(*on_plot(each, x, 0)))
            on_both(lambda each: button(each, "Step").click())
            relay.cut()
            expect(page.get_by_text("Connection lost")).to_be_visible()
            relay.mend()
            page.wait_for_selector("html[data-ready]")

        relay.cut(silently=True)
        on_both(lambda each: button(each, "Undo").click())
        on_both(lambda each: button(each, "Undo").click())
        on_both(lambda each: slider(each, "w1").fill("0.9"))
        expect(page).to_have_url(re.compile("then=w1%3A0.9"))
        on_both(lambda each: button(each, "Step").click())
        page.wait_for_timeout(60_000)
        relay.mend()
        expect(page).to_have_url(
            steady.url.replace(steady.url.split("/")[2], f"127.0.0.1:{front}"), timeout=60_000
        )
        assert "points=201_10_0_1&" in page.url
        assert seen(page) == seen(steady)
        for _ in range(4):
            button(page, "Undo").click()
        expect(page).to_have_url(re.compile(r"\?edit=1$"))


def test_a_link_shared_before_python_has_started_holds_what_was_typed(new_page, visit, static_host):
    page = new_page()
    page.route("**/lab/runtime-*.js", lambda route: None)  # it never arrives
    page.goto(static_host, wait_until="domcontentloaded")
    page.get_by_label("w1 (failed logins), typed").fill("0.7")
    page.get_by_label("b (bias), typed").fill("-4")
    button(page, "Share").click()
    link = page.get_by_role("dialog").get_by_label("Link", exact=True).input_value()
    expect(visit(link.partition("?")[2]).locator(".equation")).to_contain_text(
        "0.70 x1 + 0.60 x2 − 4.00"
    )
