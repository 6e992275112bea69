"""The exported site, wherever an instructor may put it."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from logreg_app.course.catalog import COURSE, LANDING, TITLES
from logreg_app.course.visit import Visit
from tools.page_parts import go_to_lesson
from tools.servers import hosting

LISTEN_IN = """
window.said = [];
window.heard = [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => typeof data === "string" && heard.push(data));
  }
  postMessage(data) {
    if (typeof data === "string") said.push(data);
    super.postMessage(data);
  }
};
"""
# While `stalled`, a second worker is given no work, so its fit is as slow as the test likes.
WATCH_WORKERS = """
Object.assign(window, { started: 0, ended: 0, stalled: false, withheld: 0 });
window.Worker = class extends Worker {
  number = ++started;
  postMessage(data) {
    if (data.work && stalled) withheld++;
    else super.postMessage(data);
  }
  terminate() {
    ended++;
    super.terminate();
  }
};
"""


@pytest.fixture
def tab(new_page):
    return new_page()


def wait_until_ready(frame, slug=LANDING):
    frame.locator(f"html[data-ready={slug}]").wait_for(state="attached")


def expect_loss_as_in_cpython(frame, *events):
    lesson = COURSE.open(LANDING)
    for event in events:
        lesson.handle(*event)
    readout = frame.locator("[data-readout=log-loss]")
    wanted = lesson.frame()[f"text:{readout.get_attribute('data-bind')}"]
    expect(readout).to_have_text(wanted)


def move_and_step(frame):
    frame.locator("input[type=range][name=w1]").fill("0.5")
    frame.get_by_role("button", name="Step", exact=True).click()
    return ("w1", "0.5"), ("step", "")


@pytest.mark.parametrize("place", ["host", "disk"])
def test_it_runs_and_asks_for_nothing_outside_its_folder(place, tab, static_host, exported_dir):
    folder = static_host if place == "host" else f"{exported_dir.as_uri()}/"
    asked = []
    tab.context.on("request", lambda request: asked.append(request.url))
    tab.goto(f"{folder}index.html")
    wait_until_ready(tab)
    expect_loss_as_in_cpython(tab, *move_and_step(tab))
    expect(tab.locator("#activity")).to_be_hidden()
    for slug in TITLES:
        go_to_lesson(tab, slug)
        wait_until_ready(tab, slug)
    assert any("/lab/runtime-" in url for url in asked)
    assert [url for url in asked if not url.startswith((folder, "data:", "blob:"))] == []


def test_it_runs_in_a_sandboxed_frame_on_another_origin(tab, static_host, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe sandbox="allow-scripts" width="1100" height="680" src="{static_host}?embed=1">'
        "</iframe>"
    )
    with hosting(tmp_path) as course_page:
        tab.goto(course_page)
    frame = tab.frame_locator("iframe")
    wait_until_ready(frame)
    assert frame.locator("html").evaluate("() => origin") == "null"
    expect_loss_as_in_cpython(frame, *move_and_step(frame))


def test_the_picture_comes_first_and_early_input_is_kept(tab, static_host):
    held = []
    tab.route("**/lab/packages-0-*", lambda route: held.append(route))
    with tab.expect_request("**/lab/packages-0-*"):
        tab.goto(static_host, wait_until="domcontentloaded")
    tab.locator("[data-chart] canvas").first.wait_for()
    expect_loss_as_in_cpython(tab)
    events = move_and_step(tab)

    expect(tab.locator("#activity")).to_contain_text("Loading Python")
    assert tab.locator("#activity progress").evaluate("bar => bar.value") < 1
    assert tab.locator("html").get_attribute("data-ready") is None
    held[0].continue_()
    wait_until_ready(tab)
    expect(tab.locator("[data-readout=steps]")).to_have_text("1")
    expect_loss_as_in_cpython(tab, *events)


def test_a_link_is_followed(tab, static_host):
    tab.goto(f"{static_host}?w1=0.87&w2=0.64&b=-5.79")
    wait_until_ready(tab)
    expect_loss_as_in_cpython(tab, ("w1", "0.87"), ("w2", "0.64"), ("b", "-5.79"))


def test_every_lesson_shows_the_same_figures_as_cpython(tab, static_host):
    """With only the files that each was seen to need."""
    tab.add_init_script(LISTEN_IN)
    tab.route(re.compile("/lab/(rest|picture)-"), lambda route: None)
    tab.goto(static_host, wait_until="domcontentloaded")
    for slug in TITLES:
        go_to_lesson(tab, slug)
        wait_until_ready(tab, slug)
        for button in tab.locator("button[name=step]:visible").all() * 5:
            button.click()
    tab.wait_for_function("heard.filter((text) => 'id' in JSON.parse(text)).length === said.length")
    said, heard = tab.evaluate("[said, heard]")

    replies = []
    visit = Visit(replies.append)
    for request in said:
        visit.receive(request)

    def words(messages):
        frames = [message["frame"] for message in map(json.loads, messages) if "id" in message]
        return [
            {key: value for key, value in frame.items() if key.startswith(("text:", "html:"))}
            for frame in frames
        ]

    assert {json.loads(request)["lesson"] for request in said} == set(TITLES)
    assert words(heard) == words(replies)


def test_a_download_that_fails_once_is_tried_again(tab, static_host):
    tab.route("**/lab/runtime-1-*", lambda route: route.abort(), times=1)
    tab.goto(static_host)
    wait_until_ready(tab)


def test_a_lesson_waits_only_for_its_own_files_and_holds_up_no_other(tab, static_host):
    held = []
    tab.route(re.compile("/lab/(lesson-odds|rest)-"), lambda route: held.append(route))
    tab.goto(f"{static_host}?guide=0", wait_until="domcontentloaded")
    wait_until_ready(tab)
    go_to_lesson(tab, "odds")
    tab.locator("[data-chart] canvas").first.wait_for()
    expect(tab.locator("#activity")).to_contain_text("Loading the lesson")
    go_to_lesson(tab, LANDING)
    events = move_and_step(tab)
    expect_loss_as_in_cpython(tab, *events)

    # The QR code's maker is among the rest, which Python finds out only by trying.
    tab.locator("#share").click()
    expect(tab.locator("#activity")).to_contain_text("Loading the rest")
    tab.route(re.compile("/lab/"), lambda route: route.continue_())
    for route in held:
        route.continue_()
    tab.locator("#share-dialog svg.qr").wait_for()
    expect(tab.locator("#notices")).to_be_empty()
    expect(tab.locator("[data-readout=steps]")).to_have_text("1")
    expect_loss_as_in_cpython(tab, *events)


def test_a_slow_fit_holds_up_no_other_lesson_and_a_newer_choice_ends_it(tab, exported_dir):
    tab.add_init_script(WATCH_WORKERS)
    tab.goto(f"{(exported_dir / 'index.html').as_uri()}?lesson=your-data&guide=0")
    wait_until_ready(tab, "your-data")
    tab.evaluate("stalled = true")
    rows = "".join(f"k{row % 41},c{row % 20}\n" for row in range(820))  # 820 weights
    file = {"name": "wide.csv", "mimeType": "text/csv", "buffer": f"kind,y\n{rows}".encode()}
    tab.locator("input[type=file]").first.set_input_files(file)
    tab.wait_for_function("withheld === 1")
    go_to_lesson(tab, LANDING)
    expect_loss_as_in_cpython(tab, *move_and_step(tab))

    go_to_lesson(tab, "your-data")
    tab.evaluate("stalled = false")
    tab.get_by_label("L1", exact=True).dispatch_event("click")
    expect(tab.locator(".source")).to_have_text("wide.csv")
    expect(tab.locator("#lesson")).to_contain_text("all 820 rows, with an L1 penalty")
    expect(tab.get_by_label("L1", exact=True)).to_be_checked()
    assert tab.evaluate("[started, ended]") == [3, 1]


@pytest.mark.parametrize("content", [None, 'document.currentScript.piece = "AAAA";'])
@pytest.mark.parametrize("bundle", ["runtime", "numpy"])
def test_a_missing_or_damaged_file_is_reported(bundle, content, tab, exported_dir, tmp_path):
    site = shutil.copytree(exported_dir, tmp_path / "site")
    (piece,) = site.glob(f"lab/{bundle}-1-*")
    piece.unlink()
    if content:
        piece.write_text(content)
    tab.goto((site / "index.html").as_uri())
    expect(tab.locator("#activity")).to_contain_text("Python could not start")
    expect(tab.locator("#activity progress")).to_be_hidden()
    assert tab.locator("html").get_attribute("data-ready") is None
