import numpy as np
import pytest

from logreg_app.tables import (
    Choices,
    TableError,
    first_choices,
    in_page,
    prepare,
    read_table,
)
from logreg_app.tables.target import default_positive


@pytest.fixture
def with_column(customers, as_csv):
    def read(name, cell):
        rows = [[*row, cell(n, row)] for n, row in enumerate(customers[1:])]
        return read_table(as_csv([[*customers[0], name], *rows]))

    return read


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("n", lambda n, row: n + 1, "holds row numbers"),
        ("CustomerID", lambda n, row: 7 * n * n, "holds IDs"),
        ("remark", lambda n, row: f'said "hi", {n}x', "holds IDs, names or free text"),
        ("day", lambda n, row: f"{n % 3 + 1} Jan 2024", "holds dates or times"),
        ("day", lambda n, row: f"2024-01-{n + 1:02}", "holds dates or times"),
        ("end date", lambda n, row: 45000 + 3 * n, "seems to hold dates written as numbers"),
        ("site", lambda n, row: "Oslo", "has the same value in every row"),
        ("spare", lambda n, row: "", "is empty"),
        ("bonus", lambda n, row: n if n < 5 else "NA", "is blank in most rows"),
        ("total", lambda n, row: row[0] + 2 * row[1] + 5, "follows exactly from income, visits"),
    ],
)
def test_columns_left_out_are_named(with_column, name, cell, reason):
    prepared = prepare(with_column(name, cell), Choices("churn"))
    assert prepared.notes == (f"Left out: {name} {reason}",)
    assert prepared.sources == ("income", "visits", "plan", "plan")


def test_a_column_left_out_can_be_asked_for(with_column):
    prepared = prepare(with_column("n", lambda n, row: n), Choices(" CHURN ", ("N",)))
    assert prepared.data.X.ravel().tolist() == list(range(30))


def test_gaps_and_stray_words_are_counted(customers, as_csv):
    customers[1][0], customers[4][0], customers[5][0] = "ask Bo", " ", "N/A"
    customers[5][3] = customers[9][3] = ""
    prepared = prepare(read_table(as_csv(customers)), Choices("churn"))
    assert prepared.notes == (
        "2 rows left out: churn is blank (rows 6, 10)",
        '1 row left out: income is not a number ("ask Bo" in row 2)',
        "1 row left out: income is blank (row 5)",
    )
    assert (len(prepared.data.y), prepared.rows_dropped) == (26, 4)


def test_none_and_three_plus_are_categories(with_column):
    assert with_column("c", lambda n, row: ["None", "Some"][n % 2]).columns[4].missing == 0
    table = with_column("children", lambda n, row: ["0", "1", "2", "3+"][n % 4])
    assert table.column("children").labels == ("0", "1", "2", "3+")


def test_numbers_as_categories_sort_as_numbers(with_column):
    table = with_column("rank", lambda n, row: [10, 2.0, 1][n % 3])
    data = prepare(table, Choices("churn", ("rank",), categorical=("rank",))).data
    assert data.features == ("rank=2", "rank=10")
    assert data.X[:3].tolist() == [[0, 1], [1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("classes", "positive"),
    [
        (("No", "Yes"), "Yes"),
        (("-1", "1"), "1"),
        (("compromised", "normal"), "compromised"),
        (("fraud", "not fraud"), "fraud"),
        (("a", "b", "c"), None),
    ],
)
def test_default_positive(classes, positive):
    assert default_positive(classes) == positive


def test_the_positive_class_can_be_chosen(customers, as_csv):
    table = read_table(as_csv(customers))
    assert prepare(table, Choices("churn", positive="NO")).data.classes == ("yes", "no")
    data = prepare(table, Choices("plan", positive="basic")).data
    assert data.classes == ("not basic", "basic")
    assert data.y.tolist() == [row[2] == "basic" for row in customers[1:]]


def test_the_penguins_sample(penguins):
    table = read_table(penguins.read_bytes())
    choices, prepared = first_choices(table)
    assert (choices, prepared.columns) == (Choices("species"), table.names[1:])
    assert np.bincount(prepared.data.y).tolist() == [146, 68, 119]
    assert prepared.positive is None


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (Choices("income"), "looks like a measurement: it has 30 different numbers"),
        (Choices("left"), 'no column "left". The columns are: income, visits, plan, churn'),
        (Choices("churn", ("churn",)), "is the target"),
        (Choices("churn", ()), "at least one feature"),
        (Choices("churn", positive="maybe"), 'never "maybe". Its values are: no, yes'),
    ],
)
def test_bad_choices(customers, as_csv, choices, message):
    with pytest.raises(TableError, match=message):
        prepare(read_table(as_csv(customers)), choices)


def test_a_missing_class_is_named():
    with pytest.raises(TableError, match='y is "no" in every row'):
        prepare(read_table("x,y\n1,no\n5,no\n"), Choices("y"))
    with pytest.raises(TableError, match='Every row where y is "yes" has a blank'):
        prepare(read_table("x,y\n1,no\n5,no\n,yes\n3,no\n"), Choices("y"))


@pytest.mark.parametrize("name", ["outcome", "came back"])
def test_the_page_does_not_predict_another_column_in_silence(name):
    with pytest.raises(TableError, match=f'{name} is "yes" in every row'):
        first_choices(read_table(f"sex,age,{name}\nf,30,yes\nm,41,yes\nf,25,yes\nm,33,yes\n"))


def test_too_many_classes_open_as_one_against_the_rest():
    table = read_table(
        "x,letter\n" + "".join(f"{n * n % 31},k{min(n % 27, 24)}\n" for n in range(108))
    )
    choices, prepared = first_choices(table)
    assert (choices.positive, len(prepared.outcomes)) == ("k24", 25)
    assert in_page(prepared.notes[0]).endswith("Choose another under Positive")
    with pytest.raises(TableError, match="with --positive"):
        prepare(table, Choices("letter"))


def test_an_ambiguous_table_names_the_menu():
    with pytest.raises(TableError, match="--decimal") as refusal:
        first_choices(read_table("x;y\n1.234;a\n2.500;b\n750;a\n"))
    assert in_page(refusal.value).endswith("under Decimal mark.")
    _, prepared = first_choices(read_table("x;z;y\n1.234;1;a\n2.500;5;b\n750;4;a\n"))
    assert in_page(prepared.notes[0]).endswith("under Decimal mark")
