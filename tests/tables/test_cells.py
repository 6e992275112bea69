"""Gaps, spellings, ticks and units."""

import numpy as np
import pytest

from logreg_app.tables import Choices, TableError, in_page, prepare, read_table


def column_of(cells, **options):
    lines = [f'"{cell}",{n % 2}\n' for n, cell in enumerate(cells)]
    return read_table("x,y\n" + "".join(lines), **options).columns[0]


@pytest.mark.parametrize(
    ("cells", "gaps"),
    [
        ([31, -999, 45, 28, "-999.0"], [1, 4]),
        ([31, -99, 45, 28, -9999], [1, 4]),
        ([31, 999, 45, 28, 60], [1]),
        ([52000, -999, 18000, 90000, 7000], [1]),
        ([-3.5, 12, -999.9, 20, 7], [2]),
        ([120, 999, 450, 800, 60], []),
        ([-640, -999, 2000, 35, 0], []),
        ([999, 999, 999, 3, 6], []),
    ],
)
def test_a_code_that_stands_apart_is_a_gap(cells, gaps):
    column = column_of(cells)
    assert np.flatnonzero(np.isnan(column.values)).tolist() == gaps
    assert any("is read as a gap" in note for note in column.notes) == bool(gaps)
    assert column_of(cells, missing=()).missing == 0


@pytest.mark.parametrize("code", [9, 99, -9])
def test_a_doubtful_code_is_kept_and_pointed_out(code):
    cells = [1, 2, code, 3, 2, 1]
    (note,) = column_of(cells).notes
    assert column_of(cells).missing == 0
    assert f"--missing={code}" in note and "under Missing values" in in_page(note)
    assert column_of(cells, missing=(str(code),)).missing == 1


def test_the_users_words_replace_the_usual_ones():
    cells = ["EU", "NA", "", "Unknown", "EU", "NA"]
    assert column_of(cells).labels == ("EU", "Unknown")
    assert '"NA" is read as a gap' in column_of(cells).notes[0]
    column = column_of(cells, missing=("unknown",))
    assert (column.labels, column.missing, column.notes) == (("EU", "NA"), 2, ())


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("Yes Y no N Yes no", [1, 1, 0, 0, 1, 0]),
        ("1 0 1 yes 0 FALSE", [1, 0, 1, 1, 0, 0]),
        ("Yes Y No maybe N No", [2, 2, 1, 0, 1, 1]),
        ("male M female F male F", [1, 1, 0, 0, 1, 0]),
        ("N F N F N F", [1, 0, 1, 0, 1, 0]),
        ("A AB B A AB B", [0, 1, 2, 0, 1, 2]),
    ],
)
def test_spellings_of_one_label(cells, values):
    assert column_of(cells.split()).values.tolist() == values


@pytest.mark.parametrize("tick", ["x", "✓", "1", "yes"])
def test_an_outcome_that_is_ticked_or_blank(tick):
    table = read_table(f"x,y\n1,\n2,{tick}\n3,NA\n4,\n5,{tick}\n7,\n")
    prepared = prepare(table, Choices("y"))
    assert (prepared.data.classes, prepared.data.y.tolist()) == (("blank", tick), [0, 1, 0, 1, 0])
    assert any("or blank" in note for note in prepared.notes)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["5 h", "2.5h", "7", "1,000.5 h"], [5, 2.5, 7, 1000.5]),
        (["1 year", "2 years", "10 Years"], [1, 2, 10]),
        (["1,5 °C", "-2 °C", "12,25 °C"], [1.5, -2, 12.25]),
        (["EUR 12.50", "EUR 3", "EUR 7"], [12.5, 3, 7]),
        (["26:30", "3:15", "100:00:36"], [26.5, 3.25, 100.01]),
    ],
)
def test_numbers_with_a_unit(cells, values):
    column = column_of(cells)
    assert (column.values.tolist(), column.left_out) == (values, None)
    assert "is read as" in column.notes[0]


def test_what_only_looks_like_a_unit():
    assert column_of(["3G", "4G", "5G"] * 2).labels == ("3G", "4G", "5G")
    assert column_of(["1 day", "1 week", "2 weeks"] * 2).kind == "category"
    assert column_of(["5 h", "30 min", "2 h", "45 min"]).left_out.startswith("mixes units")
    assert column_of(["9:30", "17:05", "23:59"]).left_out == "holds dates or times"
    assert column_of([1, 2.5, "30 min", "3_5", 4]).strays == ((2, "30 min"), (3, "3_5"))


@pytest.mark.parametrize(
    ("name", "is_date"),
    [("lifetime_value", False), ("starting salary", False), ("HireDate", True), ("paid_on", True)],
)
def test_amounts_are_not_taken_for_dates(name, is_date):
    table = read_table(f"{name},y\n35000,a\n41000,b\n52500,a\n")
    assert bool(table.columns[0].left_out) == is_date


@pytest.mark.parametrize(
    ("encoding", "words", "named"),
    [
        ("utf-8", ("fee", "€12.50", "€7.25", "paid"), False),
        ("cp1252", ("fee", "£12.50", "£3.10", "paid"), False),
        ("cp1252", ("drink", "café", "thé", "paid"), False),
        ("cp1251", ("город", "Москва", "Казань", "купил"), False),
        ("gb18030", ("城市", "北京", "上海", "是否购买"), False),
        ("cp932", ("都市", "とうきょう", "おおさか", "購入した"), False),
        ("cp1250", ("miasto", "Łódź", "Gdańsk", "kupił"), True),
    ],
)
def test_code_pages(encoding, words, named):
    name, first, second, target = words
    raw = (f"{name},{target}\n" + f"{first},0\n{second},1\n" * 10).encode(encoding)
    table = read_table(raw, encoding=encoding if named else None)
    assert (table.names, table.preview[1], table.encoding) == (
        (name, target),
        (second, "1"),
        encoding,
    )


def test_the_whole_file_decides_its_encoding():
    raw = b"x,y\n" + b"north,1\n" * 40_000 + "café,0\n".encode()
    assert read_table(raw).columns[0].labels == ("café", "north")


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "not written in UTF-8"), ("klingon", "no encoding"), ("hex", "no encoding")],
)
def test_a_wrong_encoding(encoding, message):
    with pytest.raises(TableError, match=message):
        read_table("é,y\n1,a\n".encode("cp1252"), encoding=encoding)
