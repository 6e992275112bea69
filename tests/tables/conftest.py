"""A small table of customers, and ways to save it."""

import csv
import io
import random
from importlib.resources import files

import openpyxl
import pytest


@pytest.fixture
def customers():
    """A header and 30 rows, as Python values."""
    dice = random.Random(3)
    rows = [["income", "visits", "plan", "churn"]]
    for _ in range(30):
        income = dice.randrange(50_000, 900_000) / 100
        plan = dice.choice(["basic", "café", "pro plus"])
        rows.append([income, dice.randrange(9), plan, dice.choice(["no", "yes"])])
    return rows


@pytest.fixture
def as_csv():
    def write(rows, **dialect):
        out = io.StringIO()
        csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
        return out.getvalue()

    return write


@pytest.fixture
def as_xlsx():
    def write(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(out := io.BytesIO())
        return out.getvalue()

    return write


@pytest.fixture
def penguins():
    return files("logreg_assets") / "samples" / "penguins.csv"
