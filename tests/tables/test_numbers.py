import numpy as np
import pytest

from logreg_app.tables import Choices, TableError, prepare, read_table
from logreg_app.tables.numbers import parse


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1,234.5", ".", 1234.5),
        ("1.234,5", ",", 1234.5),
        ("1 234,5 €", ",", 1234.5),
        ("12,34,567", ".", 1234567),
        ("($1,200)", ".", -1200),
        ("-$3", ".", -3),
        ("1.200,50-", ",", -1200.5),
        ("12,-", ",", None),
        ("−2.5e-1", ".", -0.25),
        ("\uff11\uff12", ".", 12),
        ("45%", ".", 0.45),
        ("4,1 %", ",", 0.041),
        (".5", ".", 0.5),
        ("1,5", ".", None),
        ("0,123", ".", None),
        ("1_000", ".", None),
        ("10²", ".", None),
        ("3-5", ".", None),
        ("inf", ".", None),
        ("1e999", ".", None),
    ],
)
def test_one_number(text, mark, value):
    assert parse(text, mark) == value


def test_every_digit_is_kept():
    rng = np.random.default_rng(0)
    values = (rng.normal(size=500) * 10.0 ** rng.integers(-20, 20, 500)).tolist()
    table = read_table("x,y\n" + "".join(f"{value!r},a\n" for value in values))
    assert table.columns[0].values.tolist() == values


@pytest.mark.parametrize("mark", ".,")
def test_an_ambiguous_number_needs_a_decision(mark):
    text = f"x;y\n1{mark}234;a\n2{mark}500;b\n750;a\n"
    with pytest.raises(TableError, match=f'"1{mark}234" could mean .* point or a comma'):
        prepare(read_table(text), Choices("y"))
    other = "," if mark == "." else "."
    assert read_table(text, decimal=mark).columns[0].values.tolist() == [1.234, 2.5, 750]
    assert read_table(text, decimal=other).columns[0].values.tolist() == [1234, 2500, 750]


def test_another_column_settles_the_mark():
    column = read_table("x;rate;y\n1.234;0,5;a\n2.500;1,25;b\n").columns[0]
    assert column.values.tolist() == [1234, 2500]
    assert column.notes == ('x: "1.234" is read as 1234. If not, set --decimal',)


def test_one_decimal_among_many_whole_numbers():
    cells = ["7"] * 3000
    cells[1001] = "7,5"
    table = read_table("x;y\n" + "".join(f"{cell};a\n" for cell in cells))
    assert table.columns[0].values[1001] == 7.5


def test_a_workbook_number_is_never_ambiguous(as_xlsx):
    table = read_table(as_xlsx(Data=[["x", "z", "y"], [1.234, "0,5", "a"], [2.125, "1,5", "b"]]))
    assert [column.values.tolist() for column in table.columns[:2]] == [[1.234, 2.125], [0.5, 1.5]]


def test_a_workbook_number_ignores_the_chosen_mark(as_xlsx):
    rows = [["x", "y"], [1.5, "a"], ["2,500", "b"], [3.25, "b"]]
    table = read_table(as_xlsx(Data=rows), decimal=",")
    assert table.columns[0].values.tolist() == [1.5, 2.5, 3.25]


def test_percentages_do_not_mix_with_fractions():
    assert read_table("x,y\n45%,a\n0,b\n").columns[0].values.tolist() == [0.45, 0]
    with pytest.raises(TableError, match=r'mixes percentages with plain numbers such as "0\.5"'):
        prepare(read_table("x,y\n45%,a\n0.5,b\n30%,b\n"), Choices("y"))


def test_one_odd_cell_among_thousands_is_not_off_a_hundredfold():
    def column(usual, odd):
        return read_table(
            "x,y\n" + f"{usual},a\n" * 1001 + f"{odd},b\n" + f"{usual},b\n" * 2000
        ).columns[0]

    assert 'such as "45"' in column("44%", "45").problem
    assert column("44", "45%").strays == ((1001, "45%"),)
