import re

from playwright.sync_api import expect


def test_descent_fills_in_its_lines_and_changes_its_picture(visit):
    page = visit("lesson=descent")
    lines, table = page.locator(".update"), page.locator(".worksheet")
    expect(lines).to_contain_text("(−1.572) = ?")
    page.get_by_role("button", name="Step", exact=True).click()
    expect(lines).to_contain_text("(−1.572) = −0.043")
    expect(table).to_be_hidden()
    page.get_by_role("radio", name="Five").check()
    expect(table).to_contain_text("#12")

    page.get_by_role("radio", name="Landscape").check()
    expect(page.locator("[data-chart=map]")).to_be_hidden()
    page.locator("[data-chart=landscape]").press("ArrowUp")
    expect(page).to_have_url(re.compile(r"w2=0\.73&"))


def test_descent_keeps_its_lines_and_table_in_a_phones_embed(visit):
    page = visit("lesson=descent&embed=1&sample=five", width=358, height=660)
    for piece in ".update", ".worksheet", "button[name=step]", ".readouts":
        expect(page.locator(piece)).to_be_in_viewport(ratio=1)
