import io
import re
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tools.page_parts import go_to_lesson
from tools.servers import hosting

EXAMPLE = Path(__file__).resolve().parents[2] / "docs/example-course.html"


@pytest.fixture(params=["served", "exported"])
def base(request):
    if request.param == "served":
        return request.getfixturevalue("lab_url")
    return request.getfixturevalue("static_host") + "index.html"


def test_a_reload_gives_the_same_numbers_and_back_is_not_flooded(visit, base):
    page = visit("data=rare&seed=2&points=4_1_9_1&hide=curve", base)
    entries = page.evaluate("history.length")
    for _ in range(20):
        page.locator("input[type=range][name=w1]").press("ArrowRight")
    for _ in range(3):
        page.get_by_role("button", name="Step", exact=True).click()
    expect(page).to_have_url(re.compile("run=3~0_0.6_-2.5&hide=curve"))
    numbers = page.locator("[data-readout]").all_text_contents()
    assert page.evaluate("history.length") == entries
    page.reload()
    page.wait_for_selector("html[data-ready]")
    assert page.locator("[data-readout]").all_text_contents() == numbers


def test_a_mangled_link_opens_with_notices_that_stay_text(visit):
    page = visit("lesson=<img src=x>&w1=</script><b>1&w2=1&theme=pink")
    notices = page.get_by_role("alert")
    for words in ("“<img src=x>” is not one of", "“</script><b>1” is not a number", "“pink”"):
        expect(notices).to_contain_text(words)
    expect(page).to_have_url(re.compile(r"/\?w2=1$"))


def test_share_gives_a_link_and_a_snippet_with_chosen_controls_hidden(visit, lab_url):
    page = visit("w1=1")
    page.get_by_role("button", name="Share").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Train", exact=True).check()
    dialog.get_by_label("b (bias)").check()
    expect(dialog.get_by_label("Link", exact=True)).to_have_value(f"{lab_url}?w1=1&hide=b,train")
    assert dialog.get_by_label("Embed in").input_value() == (
        f'<iframe src="{lab_url}?w1=1&amp;hide=b,train&amp;embed=1" '
        'title="Logistic Regression Lab: Boundary" width="960" height="660" '
        'allow="clipboard-write" style="border: 0; max-width: 100%"></iframe>'
    )
    shared = visit("w1=1&hide=b,train")
    expect(shared.get_by_role("slider", name="bias")).to_be_hidden()
    expect(shared.get_by_role("button", name="Train")).to_be_hidden()
    expect(shared.get_by_role("button", name="Step", exact=True)).to_be_visible()


def test_the_example_course_page_from_a_second_origin(new_page, base, tmp_path):
    (tmp_path / "index.html").write_text(EXAMPLE.read_text().replace("lab/index.html", base))
    with hosting(tmp_path) as url:
        page = new_page(height=1700)
        page.goto(url)
        lab, rare = (page.frame_locator("iframe").nth(index) for index in (0, 1))
        lab.locator("html[data-ready=boundary]").wait_for()
        rare.locator("html[data-ready=threshold]").wait_for()
        lab.locator("input[type=range][name=w1]").fill("0.3")
        rare.get_by_role("button", name="Never alert").click()
        expect(lab.locator(".equation")).to_contain_text("z = 0.30")
        expect(rare.locator("[data-readout=accuracy]")).to_have_text("95.0%")
        expect(lab.get_by_role("navigation", name="Lessons")).to_be_hidden()
        expect(lab.get_by_role("link", name="Open full screen")).to_have_attribute(
            "href", f"{base}?w1=0.3"
        )


def test_share_embeds_the_scene_on_screen_and_remembers_its_ticks(visit, lab_url):
    page = visit("lesson=log-loss")
    page.get_by_role("button", name="Step", exact=True).click()
    page.evaluate("scrollTo(0, 0)")
    page.get_by_role("button", name="Share").click()
    dialog, preview = page.get_by_role("dialog"), page.frame_locator("#share-preview iframe")
    expect(dialog.get_by_label("Embed in")).to_have_value(re.compile("part=2&amp;embed=1"))
    expect(preview.locator(".shown .intro h2")).to_have_text("The race downhill")
    dialog.get_by_label("Step", exact=True).check()
    dialog.get_by_label("What a mistake costs").check()
    expect(preview.locator(".shown h1")).to_have_text("What a mistake costs")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Share").dispatch_event("click")
    expect(dialog.get_by_label("Step", exact=True)).to_be_checked()


def test_a_control_is_hidden_only_in_the_lesson_that_asked(visit, base):
    page = visit("hide=train", base)
    expect(page.locator(".status")).to_have_text("70 mistakes.")
    go_to_lesson(page, "softmax")
    expect(page.get_by_role("button", name="Train")).to_be_visible()
    page.go_back()
    expect(page).to_have_url(re.compile(r"\?hide=train$"))
    expect(page.get_by_role("button", name="Train")).to_be_hidden()


def test_the_prose_gives_no_instruction_about_a_hidden_control(visit, base):
    for query, shown in (("", True), ("hide=edit,reset", False)):
        page = visit(query, base)
        expect(page.get_by_role("heading", name="The line is three numbers")).to_be_visible()
        for instruction in ("Think like an attacker", "Let training do it"):
            step = page.locator(".step h2", has_text=instruction)
            expect(step).to_have_count(1)
            expect(step).to_be_visible(visible=shown)


def test_an_embed_still_knows_the_instructors_link_after_back(visit, base):
    page = visit("data=rare&w1=1.5&embed=1", base)
    page.locator("input[type=range][name=w1]").fill("0.2")
    expect(page).to_have_url(re.compile("w1=0.2"))
    page.goto("about:blank")
    page.go_back()
    expect(page.locator(".equation")).to_contain_text("z = 0.20")
    page.get_by_role("button", name="Reset").click()
    expect(page).to_have_url(re.compile(r"\?data=rare&w1=1.5&embed=1$"))


def test_the_theme_follows_the_system_unless_chosen_and_is_kept_going_back(visit):
    assert visit("theme=light", color_scheme="dark").get_attribute("html", "data-theme") == "light"
    assert visit(color_scheme="dark").get_attribute("html", "data-theme") == "dark"
    page = visit()
    go_to_lesson(page, "odds")
    page.get_by_role("button", name="Dark theme").click()
    page.go_back()
    expect(page).to_have_url(re.compile(r"/\?theme=dark$"))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def scanned(picture):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(picture.screenshot()))).text


def test_the_code_scans_to_the_link_and_then_to_the_public_address_which_is_remembered(visit, base):
    page = visit("lesson=odds&z=2&theme=dark", base, width=1024, height=768)
    page.get_by_role("button", name="Share").click()
    dialog, settings = page.locator("#share-dialog"), "?lesson=odds&z=2&theme=dark"
    expect(dialog).to_contain_text("the room cannot reach it")
    assert scanned(dialog.get_by_role("img", name="QR code")) == base + settings

    public = dialog.get_by_label("Public address")
    for typed, said in ("my lab", "not a web address"), ("10.0.0.5:5006", "same network"):
        public.fill(typed)
        public.press("Enter")
        expect(dialog).to_contain_text(said)
    public.fill("example.edu/lab/?lesson=churn")
    public.press("Enter")
    expect(page.locator("#share-limit")).to_be_hidden()

    page.reload()
    page.get_by_role("button", name="Share").click()
    link = f"https://example.edu/lab/{settings}"
    expect(page.locator("#share-link")).to_have_value(link)
    expect(page.locator("#share-embed")).to_have_value(re.compile('src="https://example.edu/lab/'))
    dialog.get_by_role("button", name="Show it large").click()
    assert page.locator("#qr-dialog .qr").bounding_box()["height"] > 700
    assert scanned(page) == link

    page.keyboard.press("Escape")
    public.fill("example.edu/" + "long/" * 130)
    public.press("Enter")
    expect(dialog).to_contain_text("a code that a room can scan holds 600")
    expect(dialog.get_by_role("img", name="QR code")).to_be_hidden()
