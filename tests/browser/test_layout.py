"""Every scene can be read at every size, in the wide fonts of a bare Linux."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES
from tools import chromium
from tools.hosts import lab_frame, panel_serve

ONLY_DEJAVU = """<fontconfig>
  <include>/etc/fonts/fonts.conf</include>
  <selectfont>
    <rejectfont><pattern/></rejectfont>
    <acceptfont>{}</acceptfont>
  </selectfont>
</fontconfig>""".format(
    "".join(
        f'<pattern><patelt name="family"><string>DejaVu {kind}</string></patelt></pattern>'
        for kind in ("Sans", "Serif", "Sans Mono")
    )
)
PROBE = Path(__file__).with_name("legibility.js")
SCROLLS = "legibility.scrolls()"
EXTREMES = ["slide('min')", "press()", "slide('max')", "type('-98765.4321')", "type('987654321')"]
EXTREMES += ["type('1.23456789e99')", "press()"]
ONE_LAB = """import panel as pn
from logreg_app import Lab
pn.Column(Lab(lesson=pn.state.session_args["name"][0].decode())).servable()
"""
MAIN_CONTROLS = ".shown :is(.readouts, .primary, .slider:not(.options *)):not([hidden])"


# Only Linux lets a program be given its own list of fonts.
@pytest.fixture(scope="module")
def browser(browser, tmp_path_factory):
    if sys.platform != "linux":
        yield browser
        return
    settings = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    settings.write_text(ONLY_DEJAVU)
    environment = os.environ | {"FONTCONFIG_FILE": str(settings)}
    with browser.browser_type.launch(executable_path=chromium.on_path(), env=environment) as bare:
        assert font_used_for("Noto Sans, Arial, system-ui", bare) == "DejaVu Sans"
        yield bare


def font_used_for(families, browser):
    with browser.new_page() as page:
        page.set_content(f'<p style="font-family: {families}">Odds</p>')
        ask = page.context.new_cdp_session(page).send
        root = ask("DOM.getDocument")["root"]["nodeId"]
        ask("CSS.enable")
        paragraph = ask("DOM.querySelector", {"nodeId": root, "selector": "p"})
        return ask("CSS.getPlatformFontsForNode", paragraph)["fonts"][0]["familyName"]


@pytest.fixture
def probed(new_page, lab_url):
    def open_page(query, width, height, base=lab_url):
        page = new_page(width, height)
        page.add_init_script(path=PROBE)
        page.goto(f"{base}?guide=0&{query}")
        page.wait_for_selector("html[data-ready]")
        return page

    return open_page


def each_screen(page):
    """Each lesson or, where one scene is shown at a time, each scene."""
    for slug in TITLES:
        page.locator(f"#contents-dialog [data-lesson={slug}]").dispatch_event(
            "click"
        )  # even if hidden
        page.wait_for_selector(f"html[data-ready={slug}]")
        yield slug
        for part in range(2, page.locator(".one-screen .part").count() + 1):
            page.locator(f".shown [data-go='{part}']").dispatch_event("click")
            yield f"{slug} {part}"


def faults_at_extremes(page):
    """As it opens, then with its options open, and then at each extreme."""
    opening = "document.querySelector('.options')?.toggleAttribute('open', true)"
    for change in ("", opening, *(f"legibility.{extreme}" for extreme in EXTREMES)):
        yield from page.evaluate(f"() => {{ {change}; return legibility.faults() }}")
        if page.evaluate(f"!!document.querySelector('.one-screen') && {SCROLLS}"):
            yield f"it scrolls after {change or 'opening'}"


@pytest.mark.parametrize(
    ("query", "width", "height"),
    [
        ("", 360, 640),
        ("", 390, 844),
        ("", 736, 414),
        ("", 1024, 768),
        ("", 1280, 720),
        ("present=1", 1024, 768),
        ("present=1", 1280, 720),
        ("embed=1", 358, 660),
        ("embed=1", 680, 660),
        ("embed=1", 720, 660),
        ("embed=1", 960, 660),
    ],
)
def test_no_text_is_cut_or_overlapped_and_one_screen_never_scrolls(probed, query, width, height):
    # Every column of the sample is a feature, for long names and categories.
    page = probed(f"lesson=your-data&features=1_2_3_4_5_6&{query}", width, height)
    faults = {
        f"{name}: {fault}" for name in each_screen(page) for fault in faults_at_extremes(page)
    }
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize(("width", "height"), [(360, 640), (390, 844), (768, 1024), (1280, 720)])
def test_every_step_is_read_beside_a_legible_picture_and_all_of_its_controls(probed, width, height):
    page, faults = probed("", width, height), set()
    for slug in each_screen(page):
        for number in range(1, page.locator(".step").count() + 1):
            found = page.evaluate("(number) => legibility.atStep(number)", number)
            faults |= {f"{slug} step {number}: {fault}" for fault in found}
    assert not faults, "\n".join(sorted(faults))


def test_the_exported_site_is_as_legible(probed, static_host):
    page = probed("embed=1", 358, 660, static_host)
    for name in each_screen(page):
        assert page.evaluate("legibility.faults()") == [], name
        assert not page.evaluate(SCROLLS), name


def test_each_lesson_is_as_legible_in_a_lab(new_page, tmp_path):
    (tmp_path / "one.py").write_text(ONE_LAB)
    page = new_page(360, 720)
    page.add_init_script(path=PROBE)
    with panel_serve(tmp_path, "one.py") as url:
        for slug in TITLES:
            page.goto(f"{url}one?name={slug}")
            frame = lab_frame(page)
            for width in 736, 360:
                page.set_viewport_size({"width": width, "height": 720})
                frame.wait_for_function(f"Math.abs(innerWidth - {width}) < 40")
                assert frame.evaluate("legibility.faults()") == [], (slug, width)
            assert frame.evaluate("document.body.offsetHeight") <= 640, slug


def test_the_probe_sees_each_kind_of_fault(probed):
    page = probed("", 1280, 720)
    page.add_style_tag(
        content=".readouts { width: 4rem; white-space: nowrap } .box { width: 1.5rem }"
        ".lede { width: 2rem; overflow: hidden } h1 { width: 3rem; overflow-wrap: anywhere }"
        ".panel .plot > div { width: 200% }"
    )
    found = "\n".join(page.evaluate("legibility.faults()"))
    for kind in ("runs into", "the box cuts", "is cut", "is split", "runs off curve"):
        assert kind in found


def test_on_a_phone_the_plot_and_readouts_are_in_view_from_every_main_slider(probed):
    page = probed("", 360, 640)
    for name in each_screen(page):
        assert page.evaluate("[...new Set(legibility.outOfSight())]") == [], name


def test_a_narrow_embed_shows_the_main_controls_and_the_rest_after_one_tap(probed):
    page = probed("embed=1", 358, 660)
    for name in each_screen(page):
        for control in page.locator(MAIN_CONTROLS).all():
            expect(control).to_be_in_viewport(ratio=0.99)
        picture = page.locator(".shown .picture :is(.plot, .sheet, .code):visible").first
        assert picture.bounding_box()["height"] >= 200, name
        if page.locator(".shown .folded").count():
            page.get_by_role("button", name="More", exact=True).click()
            hidden = "(all) => all.filter((it) => getComputedStyle(it).display === 'none').length"
            assert not page.locator(".shown .folded:not([hidden], :empty)").evaluate_all(hidden)
            assert page.evaluate("legibility.faults()") == [], name
            page.get_by_role("button", name="Less", exact=True).click()
            assert not page.evaluate(SCROLLS), name


def test_in_present_the_options_cover_nothing_and_the_curve_can_be_read(probed):
    page = probed("present=1", 1280, 720)
    page.get_by_text("More options", exact=True).click()
    assert page.evaluate("legibility.faults()") == []
    options = page.locator(".options > .stack").bounding_box()
    picture, panel = (page.locator(part).bounding_box() for part in (".picture", ".panel"))
    assert options["y"] >= picture["y"] + picture["height"]
    assert options["x"] + options["width"] <= panel["x"]
    assert page.locator("[data-chart=curve]").bounding_box()["height"] >= 140
    page.get_by_label("Replay").click(trial=True)  # nothing lies over it
