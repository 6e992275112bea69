"""Choosing a line of the code, and taking the code away."""

from playwright.sync_api import expect

from tools.page_parts import button


def test_a_line_is_chosen_by_pointer_or_by_key(visit):
    page = visit("lesson=python&guide=0")
    page.locator(".listing label", has_text="train_test_split").click()
    expect(page.locator(".result")).to_contain_text("sets 50 aside")
    for words in "model.coef_", "the star", "43 right":
        page.keyboard.press("ArrowDown")
        expect(page.locator(".result")).to_contain_text(words)


def test_the_lines_can_be_copied_and_the_script_downloaded(visit):
    page = visit("lesson=python&guide=0", permissions=["clipboard-read", "clipboard-write"])
    with page.expect_download() as download:
        button(page, "Download").click()
    assert "model.fit(X, y)" in download.value.path().read_text()
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    names = {}
    exec(page.evaluate("navigator.clipboard.readText()"), names)
    assert names["accuracy"] == 43 / 50
