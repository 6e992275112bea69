import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from logreg_app.course.catalog import TITLES

RULES = {"rules": {"target-size": {"enabled": True}}}  # WCAG 2.2's addition is off by default


def violations(page):
    found = Axe().run(page, options=RULES).response["violations"]
    return [(rule["id"], [node["html"][:120] for node in rule["nodes"][:3]]) for rule in found]


@pytest.mark.parametrize("slug", TITLES)
def test_axe_finds_nothing_and_every_plot_has_words_and_a_table(visit, slug):
    page = visit(f"lesson={slug}&edit=1")
    for summary in page.locator("summary:visible").all():
        summary.click()
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    page.get_by_role("button", name="Dark theme").click()
    assert violations(page) == []
    for figure in page.locator(".figure:visible").all():
        expect(figure.locator(".unseen")).not_to_be_empty()
        figure.get_by_role("button", name="Table").click()
        expect(page.locator("dialog[open] tbody tr").first).to_be_visible()
        page.keyboard.press("Escape")


@pytest.mark.parametrize("slug", TITLES)
def test_axe_finds_nothing_among_the_steps_on_a_phone(visit, slug):
    page = visit(f"lesson={slug}&guide=1", guided=True, width=390, height=844)
    assert violations(page) == []
    for name in "Check", "Show the answer":
        for each in page.get_by_role("button", name=name, exact=True).all():
            each.click()
    page.get_by_role("button", name="Dark theme").click()
    assert violations(page) == []


@pytest.mark.parametrize(
    "query", ["present=1&lesson=churn&part=2", "present=1&lesson=boundary&guide=3", "embed=1&w1=x"]
)
def test_axe_finds_nothing_in_the_other_modes(visit, query):
    assert violations(visit(query)) == []


def test_axe_finds_nothing_in_the_dialogs(visit):
    page = visit()
    for name in ("Share", "Table", "Lessons:"):
        page.get_by_role("button", name=name).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_tab_reaches_every_control_with_a_visible_focus(visit):
    page, reached = visit(), set()
    for _ in range(36):
        page.keyboard.press("Tab")
        name, outline = page.evaluate(
            """() => { const it = document.activeElement;
                return [it.name || it.dataset.chart || it.id,
                    getComputedStyle(it).outlineStyle] }"""
        )
        assert outline == "solid" or not name
        reached.add(name)
    assert reached >= {"map", "w1", "w2", "b", "train", "step", "reset", "best", "scrub"}


def test_a_screen_reader_hears_the_result_and_reduced_motion_skips_the_animation(visit):
    page = visit(reduced_motion="reduce")
    page.evaluate(
        """() => { window.changes = { "#announcer": 0, ".equation": 0 };
            for (const part in changes) new MutationObserver(() => changes[part]++)
                .observe(document.querySelector(part), { childList: true }) }"""
    )
    page.get_by_role("button", name="Train").click()
    expect(page.locator("#announcer")).to_contain_text("Accuracy 89.5%, log loss 0.271. Reached")
    changes = page.evaluate("changes")
    assert changes["#announcer"] == 1
    assert changes[".equation"] < 20
