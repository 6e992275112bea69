"""Whatever has happened to a file, it is fitted or clearly refused."""

import json
from contextlib import suppress
from random import Random

import pytest
import xlwt

from logreg_app import reports
from logreg_app.reports.printed import as_text, as_values
from logreg_app.tables import TableError, first_choices, read_table
from tests.tables.test_workbooks import ods, saved, xls, xlsx
from tools import damage

pytestmark = pytest.mark.filterwarnings("error")


def use(content):
    with suppress(TableError):
        table = read_table(content)
        fit = reports.fit_table(first_choices(table)[1], None)
        assert as_text(fit, None).encode()
        assert json.dumps(as_values(fit, None), allow_nan=False)
        assert reports.predictions_csv(table, fit)
        assert compile(reports.sklearn_script(fit), "fit.py", "exec")


def test_text(customers, as_csv):
    for dice in map(Random, range(40 * damage.ROUNDS)):
        text = as_csv(customers, delimiter=dice.choice(",;\t"))
        use(damage.in_bytes(dice, text.encode(dice.choice(["utf-8", "cp1252", "utf-16"]))))


@pytest.mark.parametrize(
    ("book", "spoil"), [(xlsx, damage.in_zip), (ods, damage.in_zip), (xls, damage.in_place)]
)
def test_workbooks(book, spoil):
    content = book()
    for dice in map(Random, range(30 * damage.ROUNDS)):
        use(spoil(dice, content))


@pytest.mark.parametrize("value", [1, 0.123456789, "word", True, xlwt.Formula("1+1")])
@pytest.mark.parametrize(("sheets", "row"), [(1, 65535), (2, 30000)])
def test_far_off_cells_in_an_xls_file_are_refused_before_they_take_memory(value, sheets, row):
    book = xlwt.Workbook()
    for name in "ab"[:sheets]:
        sheet = book.add_sheet(name)
        for place in (0, 0), (row, 254), (row, 255):
            sheet.write(*place, value)
    with pytest.raises(TableError, match=f"spans {row + 1:,} rows and 256 columns"):
        read_table(saved(book))
