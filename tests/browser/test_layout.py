"""Everything fits, in this machine's fonts and in the wide ones of a bare Linux."""

import os
import sys

import pytest
from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES
from tools import chromium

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
OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""
CLIPPED = """() => [...document.querySelectorAll("main :is(label, button, dd, dt)")]
    .filter((it) => it.clientWidth > 1 && it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.textContent)"""


# Only Linux lets a program be given its own list of fonts.
@pytest.fixture(scope="module", params=["installed"] + ["DejaVu"] * (sys.platform == "linux"))
def browser(request, browser, tmp_path_factory):
    if request.param == "installed":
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


def each_lesson(page):
    for slug in TITLES:
        page.locator(f".masthead [data-lesson={slug}]").dispatch_event("click")  # even if hidden
        page.wait_for_selector(f"html[data-ready={slug}]")
        yield slug


@pytest.mark.parametrize(
    ("mode", "width", "height"),
    [("present", 1280, 720), ("present", 1024, 768), ("embed", 960, 660), ("embed", 720, 660)],
)
def test_every_scene_fits_without_scrolling(visit, mode, width, height):
    page, misfits = visit(f"{mode}=1", width=width, height=height), {}
    for slug in each_lesson(page):
        expect(page.locator(".prose").first).to_be_hidden()
        for part in range(1, page.locator(".part").count() + 1):
            if part > 1:
                page.locator(f".shown [data-go='{part}']").click()
            if page.locator(".shown [name=step]").count():
                page.locator(".shown [name=step]").click()
                expect(page.locator("[data-readout=steps]")).to_have_text("1")
            if page.locator(".shown summary").count():
                page.locator(".shown summary").click()
            if any(misfit := page.evaluate(OVERFLOW) + page.evaluate(CLIPPED)):
                misfits[slug, part] = misfit
    assert misfits == {}


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)], ids=["phone", "zoomed"])
def test_nothing_scrolls_sideways(visit, width, height):
    page = visit(width=width, height=height)
    for slug in each_lesson(page):
        assert page.evaluate("document.documentElement.scrollWidth") == width, slug
        assert page.evaluate(CLIPPED) == [], slug
