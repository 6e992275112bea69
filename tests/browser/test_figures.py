"""Plots saved as pictures, and lessons on paper."""

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES
from logreg_app.kit import palette

# Taken while the browser prints, after the page has got itself ready.
WATCH_PRINTING = """() => addEventListener("beforeprint", () => {
  const paper = document.querySelector(".to-print").shadowRoot;
  const all = (selector) => [...paper.querySelectorAll(selector)];
  const hasInk = (c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data.some(Boolean);
  window.printed = {
    plots: all(".plot > canvas").map((c) => [c.width, c.height, hasInk(c)]),
    openings: all(".asking").map((question) => question.textContent[0]),
    steps: all(".step").length,
    controls: all("button, input, select, textarea").length,
    values: all(".slider").map((slider) => slider.textContent),
    answers: all(".question .value").map((line) => line.textContent),
  };
})"""
STATE = """[scrollY, document.activeElement.id, document.body.children.length,
  document.documentElement.dataset.theme, document.querySelector(".guided").innerText]"""


def saved(page, points_only=False):
    """The first plot's file name and picture, by keyboard alone."""
    button = page.get_by_role("button", name="Save as a picture").first
    button.press("Enter")
    if points_only:
        page.get_by_label("Everything").press("ArrowRight")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PNG").press("Enter")
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    return download.value.suggested_filename, Image.open(download.value.path())


def test_a_saved_plot_is_sharp_and_the_same_from_a_dark_phone(visit):
    name, picture = saved(visit())
    assert name == "boundary-logins.png"
    assert picture.info["dpi"][0] >= 300
    assert picture.width / picture.info["dpi"][0] == pytest.approx(6.5, abs=0.01)
    assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    legend = picture.convert("RGB").crop((0, 1600, picture.width, picture.height))
    colors = {color for _, color in legend.getcolors(10**6)}
    classes = [palette.ON_PAPER[color] for color in (palette.NEGATIVE, palette.POSITIVE)]
    assert {*map(ImageColor.getrgb, [*classes, palette.INK])} <= colors
    dark, light = (ImageColor.getcolor(color, "L") for color in classes)
    assert light - dark > 90

    _, from_phone = saved(visit("theme=dark", width=390, height=844))
    assert np.array_equal(from_phone, picture)


@pytest.mark.parametrize("lesson", ["boundary", "softmax"])
def test_points_only_tells_nothing_of_the_model(visit, lesson):
    page = visit(f"lesson={lesson}")
    name, before = saved(page, points_only=True)
    assert name == f"{lesson}-points-only.png"
    whole = saved(page)[1]
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator(".readouts div", has_text="steps").locator("dd")).to_have_text("1")
    assert not np.array_equal(saved(page)[1], whole)
    assert np.array_equal(saved(page, points_only=True)[1], before)
    assert (np.array(before.convert("L")) < 200).mean() > 0.01


def test_every_lesson_prints_whole_from_a_step_and_is_left_as_it_was(visit):
    page = visit("lesson=sigmoid&theme=dark&guide=2&z=-2.5", guided=True)
    page.evaluate(WATCH_PRINTING)
    for slug in TITLES:
        if slug != "sigmoid":
            page.locator("#next").dispatch_event("click")
        page.wait_for_selector(f"html[data-ready={slug}]")
        before = page.evaluate(STATE)
        page.pdf(format="A4")
        printed = page.evaluate("printed")
        assert page.evaluate(STATE) == before, slug
        switched_on = page.locator(".figure:not([hidden], [hidden] *, .options *)")
        assert len(printed["plots"]) == switched_on.count(), slug
        assert {(width >= 1340, inked) for width, _, inked in printed["plots"]} == {(True, True)}
        assert printed["steps"] == page.locator(".step").count(), slug
        assert "." not in printed["openings"], slug  # left over from Set it up
        assert printed["controls"] == 0, slug
        assert printed["answers"] == [""] * page.locator(".question [type=text]").count(), slug
        if slug == "sigmoid":
            assert printed["values"][0].endswith("2.5")
