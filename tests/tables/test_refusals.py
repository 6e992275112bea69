"""Whatever the file, the result is a usable Dataset or a clear TableError."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from logreg_app.reports import fit_table, predictions_csv, score_table
from logreg_app.tables import (
    Choices,
    TableError,
    first_choices,
    limits,
    prepare,
    read_table,
)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows of data"),
        (b"a\n1\n2\n", "Only one column"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (bytes(range(256)), "not text"),
        (b'a,b\n1,x\n2,"y\n3,x\n', "Row 3 has a quotation mark"),
        (b"a,b\n1,0\n2,1\n3,5,1\n4,0\n", "Row 4 has more cells"),
        (b"a b c\n1 2 0\n2 1\n3 5 1\n", "Row 3 has 2 cells"),
    ],
)
def test_the_message_names_the_cause(source, message):
    with pytest.raises(TableError, match=message):
        first_choices(read_table(source))


def test_the_limits_on_a_file():
    with pytest.raises(TableError, match="limit of 50 MB"):
        read_table(bytes(limits.MAX_BYTES + 1))
    full = b"x,y\n" + b"1,0\n2,1\n" * (limits.MAX_ROWS // 2)
    assert len(read_table(full).row_numbers) == limits.MAX_ROWS
    with pytest.raises(TableError, match="limit of 1,000,000 rows"):
        read_table(full + b"1,1\n")
    with pytest.raises(TableError, match="limit of 2,000 columns"):
        read_table(("a," * limits.MAX_COLUMNS + "a\n") * 2)


def test_the_limits_on_a_fit():
    table = read_table("x,k,y\n" + "".join(f"c{n % 502},k{n % 21},{n % 2}\n" for n in range(1500)))
    with pytest.raises(TableError, match="501 features, and the limit is 500"):
        prepare(table, Choices("y", ("x",)))
    with pytest.raises(TableError, match="21 different values"):
        prepare(table, Choices("k"))


def test_a_workbook_is_bounded_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr("logreg_app.tables.archive.MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(limits.MEGABYTE + 1))
    with pytest.raises(TableError, match="Unpacked"):
        read_table(out.getvalue())


def test_a_far_off_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ20000"] = 1
    book.save(out := io.BytesIO())
    with pytest.raises(TableError, match="20,000 rows and 702 columns"):
        read_table(out.getvalue())


SCRAPS = [
    *(bytes([byte]) for byte in b",;\t |\"'\n\r.-+e0%(\0\x1e\x1f\xff"),
    *(word.encode() for word in ["NA", "Total", "1e308", "1e-320", "9" * 60, "é", "\ufeff", ",,,"]),
]


def damaged(raw, dice):
    raw = bytearray(raw[: dice.choice([30, 100, len(raw), len(raw)])])
    for _ in range(dice.choice([1, 2, 5, 20])):
        at, scrap = dice.randrange(len(raw) + 1), dice.choice(SCRAPS)
        if dice.random() < 0.15:
            raw = raw.replace(raw[at : at + 1] or b",", scrap)
        else:
            raw[at : at + dice.choice([0, 0, 1, 8])] = scrap
    return bytes(raw)


def is_usable(raw):
    try:
        table = read_table(raw)
        _, prepared = first_choices(table)
    except TableError:
        return False
    data = prepared.data
    assert np.isfinite(data.X).all() and data.X.shape == (len(data.y), len(data.features))
    assert set(data.y.tolist()) == set(range(len(data.classes)))
    fit = fit_table(prepared)
    assert predictions_csv(table, fit).count(b"\r\n") == len(set(prepared.rows)) + 1
    assert score_table(fit, table).count(b"\r\n") == len(table.row_numbers) + 1
    return True


def test_damaged_files(customers, as_csv, as_xlsx):
    dice = random.Random(0)
    originals = [as_csv(customers, delimiter=separator).encode() for separator in ",; "]
    originals.append(as_xlsx(Data=customers))
    usable = sum(is_usable(damaged(dice.choice(originals), dice)) for _ in range(600))
    assert 100 < usable < 500
