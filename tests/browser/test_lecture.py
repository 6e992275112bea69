import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tools.page_parts import go_to_lesson, hide_steps
from tools.servers import Relay, free_port, lab_command, running


def test_the_presenters_keys(visit):
    page = visit("present=1")
    steps = page.locator("[data-readout=steps]")
    page.keyboard.press("s")
    expect(steps).to_have_text("1")
    page.keyboard.press("t")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("r")
    expect(steps).to_have_text("0")

    page.get_by_label("b (bias), typed").press("n")
    page.keyboard.press("Enter")
    expect(page.get_by_label("b (bias), typed")).not_to_be_focused()
    page.locator("input[type=range][name=w1]").press("PageDown")
    expect(page).to_have_url(re.compile(r"\?w1=-0\.6&present=1$"))
    page.locator("input[type=range][name=w2]").click()
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name="The data alone")).to_be_visible()
    for key, slug in (("n", "log-loss"), ("n", "descent"), ("p", "log-loss")):
        page.keyboard.press(key)
        page.wait_for_selector(f"html[data-ready={slug}]")
    page.keyboard.press("2")
    expect(page.get_by_role("heading", name="The race downhill")).to_be_visible()
    for key, count in zip("sszxz", "12121", strict=True):
        page.keyboard.press(key)
        expect(steps).to_have_text(count)
    page.keyboard.press(".")
    expect(page.locator("html")).to_have_class(re.compile("blank"))
    page.keyboard.press("PageDown")  # which only brings the picture back
    page.keyboard.press("c")
    expect(page.get_by_role("dialog")).to_contain_text("lesson=log-loss&steps=1")
    page.keyboard.press("PageDown")  # which only puts the code away
    expect(page.get_by_role("heading", name="The race downhill")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Next lesson")


def lose_and_heal(page, cut, mend):
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-readout=steps]")).to_have_text("1")
    page.evaluate("window.sameDocument = true")
    cut()
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    expect(page.locator("html[data-ready]")).to_have_count(0)
    page.get_by_role("button", name="Step", exact=True).click()
    mend()
    expect(page.locator("[data-readout=steps]")).to_have_text("3")
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.locator("html[data-ready]")).to_have_count(1)
    assert page.evaluate("window.sameDocument")


@pytest.mark.parametrize("silently", [False, True])
def test_a_cut_connection_heals_with_the_state_kept(visit, silently):
    port, front = free_port(), free_port()
    command = lab_command(port, "--allow-websocket-origin", f"127.0.0.1:{front}")
    with running(command, port), Relay(front, port) as relay:
        page = visit("data=rare&points=1_0_0_1", f"http://127.0.0.1:{front}/")
        lose_and_heal(page, lambda: relay.cut(silently), relay.mend)
        expect(page).to_have_url(re.compile("data=rare&points=1_0_0_1&.*run=3~"))


def test_a_restarted_server_gets_the_visitors_table_and_other_lessons_back(visit):
    port = free_port()
    rows = "\n".join(f"{i % 17},{i % 5},{i % 7},{'ab'[i % 17 + i % 3 > 9]}" for i in range(40_000))
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,t,label\n{rows}".encode()}
    with ExitStack() as servers:
        first = servers.enter_context(running(lab_command(port), port))
        page = visit("lesson=sigmoid&z=-3", f"http://127.0.0.1:{port}/")
        go_to_lesson(page, "your-data")
        page.wait_for_selector("html[data-ready=your-data]")
        hide_steps(page)
        page.set_input_files("input[type=file]", table)
        expect(page.get_by_text("mine.csv")).to_be_visible()
        page.get_by_label("Use v", exact=True).uncheck()
        lose_and_heal(
            page, first.kill, lambda: servers.enter_context(running(lab_command(port), port))
        )
        expect(page.get_by_text("mine.csv")).to_be_visible()
        expect(page.get_by_label("Use v", exact=True)).not_to_be_checked()
        go_to_lesson(page, "sigmoid")
        page.locator("input[type=range][name=z]").press("ArrowRight")
        expect(page.locator("[data-readout=score]")).to_have_text("−2.9")


@pytest.fixture
def fragile(new_page, lab_url):
    """Your data, on a connection that drops as it sends each of the words in `dropAt`."""
    page = new_page()
    page.add_init_script(
        """const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {
            if (!text.includes(window.dropAt?.[0] ?? "never")) return send.call(this, text);
            dropAt.shift();
            this.close();
        };"""
    )
    page.goto(f"{lab_url}?lesson=your-data&guide=0")
    page.wait_for_selector("html[data-ready]")
    hide_steps(page)
    return page


def test_a_second_drop_while_the_table_is_sent_again_keeps_the_choices(fragile):
    page = fragile
    rows = "".join(f"{i % 7},{i % 5},{i % 2}\n" for i in range(50))
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,y\n{rows}".encode()}
    page.set_input_files("input[type=file]", table)
    expect(page.get_by_text("mine.csv")).to_be_visible()
    page.get_by_label("L1").check()
    expect(page.locator(".status")).to_contain_text("L1")
    page.evaluate("window.dropAt = ['step', 'resume']")
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-readout=steps]")).to_have_text("1")
    assert page.evaluate("dropAt") == []
    expect(page.get_by_label("L1")).to_be_checked()


def test_a_refused_table_can_be_reopened_across_a_drop_and_new_cases_are_not_sent_again(fragile):
    page, downloads = fragile, []
    page.on("download", lambda download: downloads.append(download))
    rows = "".join(f"{1 + i % 7},{250 + i}\t{'ab'[i % 2]}\n" for i in range(40))
    table = {"name": "mine.tsv", "mimeType": "text/plain", "buffer": f"size\ty\n{rows}".encode()}
    page.set_input_files("input[type=file]", table)
    expect(page.get_by_role("alert")).to_contain_text("Decimal mark")
    page.evaluate("window.dropAt = ['decimal']")
    page.get_by_label("Decimal mark").select_option("comma")
    expect(page.locator(".source")).to_have_text("mine.tsv")

    with page.expect_download():
        page.set_input_files("input[name=cases]", table | {"name": "cases.tsv"})
    page.evaluate("dropAt.push('step')")
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-readout=steps]")).to_have_text("1")
    expect(page.locator(".source")).to_have_text("mine.tsv")
    assert (page.evaluate("dropAt"), len(downloads)) == ([], 1)

    page.locator(".case").get_by_label("size").fill("-2,5")
    page.keyboard.press("Enter")
    expect(page.locator("[data-bind=case-answer]")).to_contain_text("beyond")
    expect(page.locator(".case").get_by_label("size")).to_have_value("-2,5")
