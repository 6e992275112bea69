"""Plots that are late or never come, and those that have gone."""

import pytest
from playwright.sync_api import expect

WORDS = "getComputedStyle(document.querySelector('.plot'), '::before')"


@pytest.mark.parametrize("site", ["lab_url", "static_host"])
def test_a_late_or_missing_bokeh_is_explained_and_the_numbers_still_work(new_page, request, site):
    page, held = new_page(), []
    page.route("**/bokeh*", lambda route: held.append(route))
    page.goto(request.getfixturevalue(site), wait_until="commit")
    page.wait_for_selector(".plot")
    page.wait_for_function(f"{WORDS}.visibility == 'visible'")
    assert page.evaluate(f"{WORDS}.content") == '"Loading the plot…"'

    held[0].fulfill(status=404)
    expect(page.locator("#notices")).to_contain_text("The file that draws the plots did not load")
    assert page.evaluate(f"{WORDS}.content") == '"The plot did not load."'
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-readout=steps]")).to_have_text("1")


def test_a_change_of_look_frees_the_earlier_plots(visit):
    page = visit()
    view = "document.querySelector('.plot').plot.view"
    page.evaluate("window.earlier = []")
    for button in "#theme", "#theme", "#present", "#theme":
        page.evaluate(f"earlier.push(new WeakRef({view}))")
        page.locator(button).dispatch_event("click")
        page.wait_for_function(f"Boolean({view}) && {view} != earlier.at(-1).deref()")
    page.request_gc()
    # The engine itself holds on to the first, through accessors that later ones share.
    assert page.evaluate("earlier.slice(1).filter((each) => each.deref()).length") == 0
