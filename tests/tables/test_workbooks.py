"""Sheets, merged cells and the formats of workbooks."""

import io
import zipfile
from datetime import timedelta

import openpyxl
import pytest
import xlwt

from logreg_app.tables import TableError, read_table

ROWS = [["shift", "load", "late"], ["day", 1.5, 0], [None, 2, 1], ["night", 3.25, 1], [None, 4, 0]]


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def xlsx():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("A4:A5")
    book.active["Z1048576"].fill = openpyxl.styles.PatternFill("solid", "FFFF00")
    return saved(book)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Shifts")
    for r, row in enumerate(ROWS):
        for c, value in enumerate(row):
            if value is not None:
                sheet.write_merge(r, r + (value in ("day", "night")), c, c, value)
    return saved(book)


def ods(last_row="<table:table-cell/>"):
    def cell(value):
        if value is None:
            return "<table:covered-table-cell/>"
        span = ' table:number-rows-spanned="2"' * (value in ("day", "night"))
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}{span}>{text}</table:table-cell>"

    rows = [f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS]
    rows.append(
        f'<table:table-row table:number-rows-repeated="1000000">{last_row}</table:table-row>'
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="Shifts">{"".join(rows)}</table:table>'
        )
    return out.getvalue()


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_every_format_with_merged_cells(save):
    table = read_table(save())
    assert table.names == ("shift", "load", "late")
    assert [c.values.tolist() for c in table.columns] == [
        [0, 0, 1, 1],
        [1.5, 2, 3.25, 4],
        [0, 1, 1, 0],
    ]


def test_an_ods_file_is_bounded_by_what_it_repeats():
    repeated = 'table:number-columns-repeated="90" office:value-type="float" office:value="1"'
    with pytest.raises(TableError, match="1,000,005 rows and 90 columns"):
        read_table(ods(f"<table:table-cell {repeated}/>"))


def test_the_right_sheet_need_not_be_the_largest(customers, as_xlsx):
    log = [["second", "volts"], *([n, n / 7] for n in range(200))]
    raw = as_xlsx(Log=log, Customers=customers, Key=[["column", "means"], ["churn", "left us"]])
    assert [read_table(raw, target=name).sheet for name in (None, "CHURN", "volts")] == [
        "Customers",
        "Customers",
        "Log",
    ]


def test_durations_are_hours(as_xlsx):
    rows = [["worked", "y"], *([timedelta(hours=h), h > 20] for h in (3.5, 26.25, 49))]
    column = read_table(as_xlsx(Data=rows)).columns[0]
    assert (column.values.tolist(), column.left_out) == ([3.5, 26.25, 49], None)
