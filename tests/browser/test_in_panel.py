"""`Lab` in a Panel layout, under `panel serve`."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from logreg_app import Lab
from logreg_app.course.catalog import COURSE
from tools.hosts import lab_frame, panel_serve

EXAMPLE = Path(__file__).parents[2] / "examples/panel_app.py"
APPS = {
    "shared": """
        def new_page():
            lab = Lab()
            views = pn.pane.Str("", css_classes=["views"])
            count = lambda _: views.param.update(object=f"{len(lab._shared.views)} views")
            slide = lambda _: Thread(target=lambda: [lab.step() for _ in range(100)]).start()
            buttons = [pn.widgets.Button(label=f.title(), on_click=g) for f, g in
                       [("count", count), ("thread", slide), ("remove", lambda _: page.pop(-1))]]
            page = pn.Column(pn.Row(*buttons, views), lab)
            return page

        pn.state.as_cached("page", new_page).servable()
    """,
    "lesson": """
        lab = Lab(lesson=pn.state.session_args["name"][0].decode())
        pn.Column(pn.Spacer(height=1000), lab).servable(title="Mine")
    """,
    "template": """
        tabs = pn.Tabs(("First", "Nothing here"), ("Second", Lab()), dynamic=True)
        pn.template.BootstrapTemplate(theme="dark", main=[tabs]).servable()
    """,
}
MISFIT = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight, innerHeight - document.body.offsetHeight]
        .some((pixels) => pixels > 1);
}"""  # noqa: E501


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("panel")
    imports = "from threading import Thread\nimport panel as pn\nfrom logreg_app import Lab\n"
    for name, source in APPS.items():
        (folder / f"{name}.py").write_text(f"{imports}if True:{source}")
    with panel_serve(folder, str(EXAMPLE), *(f"{name}.py" for name in APPS)) as url:
        yield url
    assert "Traceback" not in (folder / "panel.log").read_text()


@pytest.fixture
def open_app(new_page, url):
    def open_page(path, **options):
        page = new_page(**options)
        page.goto(url + path)
        return page

    return open_page


def readout(frame, name):
    return frame.locator(f"[data-readout={name}]").first


def test_the_example_has_two_labs_each_on_its_own(open_app):
    page = open_app("panel_app")
    slow, fast = lab_frame(page, 0), lab_frame(page, 1)
    opening, moved = Lab().log_loss, Lab(w1=0.5).log_loss
    slow.locator("input[type=text][name=w1]").fill("0.5")
    page.keyboard.press("Enter")
    expect(readout(slow, "log-loss")).to_have_text(f"{moved:.3f}")
    expect(page.get_by_text(f"{moved:.3f} at the slow rate, {opening:.3f} at")).to_be_visible()
    expect(readout(fast, "log-loss")).to_have_text(f"{opening:.3f}")

    page.get_by_role("button", name="Take 10 steps").click()
    for frame in slow, fast:
        expect(readout(frame, "steps")).to_have_text("10")
    fast.get_by_role("button", name="Train").click()
    expect(fast.locator(".status")).to_contain_text("Reached the optimum")
    expect(readout(slow, "steps")).to_have_text("10")


def test_one_lab_in_two_sessions_follows_python_and_is_let_go(open_app):
    first, second = open_app("shared"), open_app("shared")
    frames = [lab_frame(first), lab_frame(second)]
    frames[0].get_by_role("button", name="Step").click()
    expect(readout(frames[1], "steps")).to_have_text("1")
    first.get_by_role("button", name="Thread").click()
    for frame in frames:
        expect(readout(frame, "steps")).to_have_text("101")

    second.reload()
    expect(readout(lab_frame(second), "steps")).to_have_text("101")
    first.get_by_role("button", name="Count").click()
    expect(first.get_by_text("2 views")).to_be_visible()
    first.get_by_role("button", name="Remove").click()
    expect(second.locator("iframe")).to_have_count(0)
    first.get_by_role("button", name="Count").click()
    expect(first.get_by_text("0 views")).to_be_visible()


@pytest.mark.parametrize("slug", COURSE.titles)
def test_every_scene_fits_its_column_and_leaves_the_page_alone(open_app, url, slug):
    page = open_app(f"lesson?name={slug}")
    frame = lab_frame(page)
    state = (
        "[location.href, history.length, document.title, scrollY, document.activeElement.tagName]"
    )
    assert page.evaluate(state) == [f"{url}lesson?name={slug}", 2, "Mine", 0, "BODY"]
    expect(frame.locator("a:visible")).to_have_count(0)
    frame.evaluate("for (const it of document.querySelectorAll('details')) it.open = true")
    for width in 1400, 740, 520, 340:
        page.set_viewport_size({"width": width, "height": 720})
        frame.wait_for_function(f"Math.abs(innerWidth - {width}) < 40")
        for part in range(1, frame.locator(".part").count() + 1):
            for button in frame.locator(f".shown [data-go='{part}']").all():
                button.dispatch_event("click")
            frame.wait_for_function(f"!({MISFIT})()")
    assert page.url == f"{url}lesson?name={slug}"


def test_a_table_goes_in_and_predictions_come_out(open_app):
    page = open_app("lesson?name=your-data")
    frame = lab_frame(page)
    rows = "".join(f"{i % 17},{i % 5},{'ab'[i % 17 + i % 3 > 9]}\n" for i in range(60_000))
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,y\n{rows}".encode()}
    frame.locator("input[type=file]").first.set_input_files(table)
    expect(frame.get_by_text("mine.csv").first).to_be_visible()
    with page.expect_download() as download:
        frame.locator("button[name=predictions]").dispatch_event("click")
    assert len(download.value.path().read_text().splitlines()) == 60_001


def test_it_follows_a_dark_template_and_comes_back_with_its_tab(open_app):
    page = open_app("template")
    for steps in "12":
        page.get_by_text("Second", exact=True).click()
        frame = lab_frame(page)
        expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
        frame.get_by_role("button", name="Step").click()
        expect(readout(frame, "steps")).to_have_text(steps)
        page.get_by_text("First", exact=True).click()
        expect(page.locator("iframe")).to_have_count(0)
