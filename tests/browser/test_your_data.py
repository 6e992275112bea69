import io
import re
import subprocess
import sys

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

ROWS = [[i % 10 + 0.5, i * 7 % 13, "sí" if i % 10 + i % 4 > 6 else "no"] for i in range(120)]
HEADER = ["año <b>x</b>", "$$size$$", "label"]


def as_text(separator=","):
    return "\n".join(separator.join(map(str, row)) for row in [HEADER, *ROWS])


def as_workbook():
    book, file = Workbook(), io.BytesIO()
    for row in [["A title"], [], HEADER, *ROWS]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def choose(page, name, content, picker=0):
    page.locator("input[type=file]").nth(picker).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
def test_every_way_in_gives_the_same_fit_and_downloads_that_repeat_it(visit, request, host):
    page = visit("lesson=your-data", request.getfixturevalue(host))
    source, fits = page.locator(".source"), set()

    def fitted(name):
        expect(source).to_have_text(name)
        fits.add(page.locator(".statistics").text_content())

    choose(page, "book.xlsx", as_workbook())
    fitted("book.xlsx")
    choose(page, "europe.csv", as_text(";").replace(".", ",").encode("cp1252"))
    fitted("europe.csv")
    page.get_by_label("Paste a table").fill(as_text("\t"))
    page.get_by_role("button", name="Read the pasted table").click()
    fitted("pasted table")
    dropped = page.evaluate_handle(
        "text => "
        "{ const d = new DataTransfer(); d.items.add(new File([text], 'dropped.csv')); return d }",
        as_text(),
    )
    page.dispatch_event(".picture", "drop", {"dataTransfer": dropped})
    fitted("dropped.csv")
    assert len(fits) == 1
    page.evaluate("scrollTo(0, 0)")  # further down, the first scene shows only a step's pieces
    expect(page.get_by_role("slider", name="año <b>x</b>")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?lesson=your-data&guide=0$"))

    with page.expect_download() as script:
        page.get_by_role("button", name="Download script").click()
    printed = subprocess.check_output(
        [sys.executable, "-W", "error", script.value.path()], text=True
    )
    bias = float(re.search(r"bias: (\S+)", printed)[1])
    assert f"{bias:#.4g}".replace("-", "−") in fits.pop()
    with page.expect_download() as predictions:
        page.get_by_role("button", name="Download predictions").click()
    assert len(predictions.value.path().read_text("utf-8-sig").splitlines()) == 121

    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("Your table is not in this link")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("the reload closed it")


def test_a_large_file_arrives_and_one_past_a_limit_is_refused_before_it_is_sent(visit, tmp_path):
    page = visit("lesson=your-data")
    lines = "".join(
        f"{i % 997}.123456789,{i % 89}.123456789,{int(i % 997 + i % 301 > 650)}\n"
        for i in range(700_000)
    )
    choose(page, "large.csv", f"a,b,label\n{lines}".encode())
    expect(page.locator(".example")).to_contain_text("all 700,000 rows")

    page.evaluate(
        """() => { window.longest = 0; const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (message) {
                longest = Math.max(longest, message.length); send.call(this, message) } }"""
    )
    for content, words in (
        (b"1,2\n" * 14_000_000, "limit of 50 MB"),
        (b"1,2\n" * 1_100_000, "1,000,000 rows"),
    ):
        (tmp_path / "huge.csv").write_bytes(content)
        page.set_input_files("input[type=file]", tmp_path / "huge.csv")
        expect(page.get_by_role("alert")).to_contain_text(words)
    assert page.evaluate("longest") < 2000
    choose(page, "empty.csv", b"")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    expect(page.locator(".source")).to_have_text("large.csv")


def test_a_refused_tick_is_taken_back(visit):
    page = visit("lesson=your-data&features=4")
    expect(page.locator("[data-chart=single]")).to_be_visible()
    page.get_by_label("Use bill_depth_mm").click()
    expect(page.get_by_role("alert")).to_contain_text("at least one feature")
    expect(page.get_by_label("Use bill_depth_mm")).to_be_checked()


@pytest.mark.parametrize("host", ["lab_url", "static_host"])
def test_a_counted_table_is_reported_and_scores_new_cases(visit, request, host):
    page = visit("lesson=your-data", request.getfixturevalue(host))
    choose(page, "counted.csv", b"coat,sold,Freq\nred,yes,30\nred,no,10\nblue,yes,10\nblue,no,30")
    expect(page.locator(".source")).to_have_text("counted.csv")
    expect(page.locator(".forest tbody tr")).to_have_text(
        re.compile("against blue× 9.003.27 to 24.8")
    )
    page.locator(".case").get_by_label("coat").select_option("red")
    expect(page.locator("[data-bind=case-answer]")).to_contain_text("yes0.750")
    with page.expect_download() as scored:
        choose(page, "new.csv", b"name;coat\nfirst;blue", picker=1)
    assert "first;blue;no;0,2" in scored.value.path().read_text("utf-8-sig")
    expect(page.locator(".source")).to_have_text("counted.csv")


def test_two_of_many_features_take_two_clicks(visit):
    page = visit("lesson=your-data&features=1_2_3_4_5_6")
    page.get_by_label("Only flipper_length_mm").click()
    expect(page.get_by_label("Use island")).not_to_be_checked()
    page.get_by_label("Use bill_depth_mm").click()
    expect(page).to_have_url(re.compile("features=4_5&"))


def test_the_first_step_opens_a_file_and_draws_it_on_a_phone(visit):
    page = visit("lesson=your-data", guided=True, width=390, height=844)
    expect(page.locator("input[type=file]").first).to_be_in_viewport()
    one_feature = "\n".join(f"{x},{label}" for x, _, label in [HEADER, *ROWS])
    choose(page, "one.csv", one_feature.encode())
    expect(page.locator("[data-chart=single]")).to_be_in_viewport()
    expect(page.locator("select[name=target]")).to_be_in_viewport()
