"""However a table was saved, it gives the same Dataset."""

import csv
import io
import random

import pandas as pd
import pytest

from logreg_app.tables import Choices, TableError, prepare, read_table
from logreg_app.tables.delimited import read_text


@pytest.fixture
def check(customers):
    def same_as_the_original(source):
        prepared = prepare(read_table(source, target="churn"), Choices("churn"))
        data = prepared.data
        assert data.features == ("income", "visits", "plan=café", "plan=pro plus")
        assert data.classes == ("no", "yes")
        assert data.X.tolist() == [
            [income, visits, plan == "café", plan == "pro plus"]
            for income, visits, plan, _ in customers[1:]
        ]
        assert data.y.tolist() == [row[3] == "yes" for row in customers[1:]]
        assert prepared.rows_dropped == 0
        return prepared.notes

    return same_as_the_original


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(check, customers, as_csv, encoding, ending):
    notes = check(as_csv(customers, lineterminator=ending).encode(encoding))
    assert ["Windows-1252" in note for note in notes] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize("separator", ",;\t| ")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
def test_separators_and_quoting(check, customers, as_csv, separator, quoting):
    check(as_csv(customers, delimiter=separator, quoting=quoting))


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize(
    ("grouper", "mark"), [("", ","), (",", "."), (".", ","), ("\u202f", ","), ("'", ".")]
)
def test_number_formats(check, customers, as_csv, separator, grouper, mark):
    local = str.maketrans({",": grouper, ".": mark})
    rows = [[f"{income:,.2f}".translate(local), *rest] for income, *rest in customers[1:]]
    check(as_csv([customers[0], *rows], delimiter=separator))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", " ,  "),
        lambda text: text.replace("\n", ",\n"),
        lambda text: ",," + text.replace("\n", ",,\n,,"),
        lambda text: text.replace("\n", "\n,,,\n   \n", 3),
        lambda text: text.replace("yes", " YES. ", 1),
        lambda text: text.replace("café", "cafe\u0301", 1),
        lambda text: text.replace("pro plus", '"pro\nplus"', 1),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: f"```csv\n{text}```",
        lambda text: "Customers of the west\n\n" + text + "\nSource: our records\n",
        lambda text: "Exported,2024-05-01\nRows,30\n\n" + text,
        lambda text: "Money,Usage,,\n" + text,
        lambda text: text.replace("\n", "\n(USD),per month,,\n", 1),
    ],
)
def test_untidy_text(check, customers, as_csv, change):
    check(change(as_csv(customers)))


@pytest.mark.parametrize("label", ["Total", "GRAND TOTAL:", "", "everyone"])
def test_a_totals_row_is_not_data(check, customers, as_csv, label):
    sums = [round(sum(row[column] for row in customers[1:]), 2) for column in (0, 1)]
    assert check(as_csv([*customers, [*sums, label, ""]])) == ("Skipped as totals: row 32",)


def test_a_markdown_table(check, customers):
    rows = [customers[0], ["---"] * 4, *customers[1:]]
    check("".join(f"| {' | '.join(map(str, row))} |\n" for row in rows))


def test_average_can_be_an_ordinary_label():
    table = read_table("rating,y\ngood,1\naverage,0\ngood,0\naverage,1\n")
    assert table.row_numbers.tolist() == [2, 3, 4, 5]


def test_the_index_that_pandas_writes(check, customers):
    frame = pd.DataFrame(customers[1:], columns=customers[0], index=range(5, 95, 3))
    assert check(frame.to_csv()) == ("Left out: column 1 holds row numbers",)


@pytest.mark.parametrize("separator", ", ")
def test_the_row_names_that_r_writes(check, customers, as_csv, separator):
    rows = [customers[0], *([str(n), *row] for n, row in enumerate(customers[1:], 1))]
    check(as_csv(rows, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC))


def test_a_workbook_with_notes_and_an_offset_table(check, customers, as_xlsx):
    rows = [["Customers"], [], *([None, *row] for row in customers)]
    assert check(as_xlsx(About=[["Read me"]], Data=rows)) == (
        'Read the sheet "Data", of: About, Data. Choose another with --sheet',
        "Skipped above the table: row 1",
    )


def test_a_sheet_can_be_chosen(customers, as_xlsx):
    table = read_table(as_xlsx(All=customers, Few=customers[:4]), sheet="few")
    assert (table.sheets, len(table.row_numbers)) == (("All", "Few"), 3)


def test_no_header(customers, as_csv):
    customers[1][0] = 2020  # one number that could be a year makes no header
    table = read_table(as_csv(customers[1:]))
    assert table.names == ("column 1", "column 2", "column 3", "column 4")
    assert table.columns[0].values.tolist() == [row[0] for row in customers[1:]]


def test_a_header_of_years():
    table = read_table("2019,2020,won\n1,5,yes\n2,3,no\n7,1,yes\n3,3,no\n")
    assert table.names == ("2019", "2020", "won")


def test_what_the_page_shows():
    steps = []
    table = read_table(
        b"Title\n\nx;y\n1,5;a\n\n2,5;b\n", progress=lambda share, words: steps.append(share)
    )
    assert table.description == (
        "2 rows and 2 columns from UTF-8 text separated by semicolons, with decimal commas. "
        "The header is row 3."
    )
    assert table.preview == (("1,5", "a"), ("2,5", "b"))
    assert table.row_numbers.tolist() == [4, 6]
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0, 1)
    assert not table.columns[0].values.flags.writeable


def test_subtotals_are_not_data():
    table = read_table(
        "area,x,y\nn,1,1\nn,5,1\nn Total,6,2\ns,2,0\ns,7,1\ns Total,9,1\nGrand Total,15,3\n"
    )
    assert table.row_numbers.tolist() == [2, 3, 5, 6]


def test_a_chance_sum_and_a_label_called_total_are_data():
    assert len(read_table("x,y\n1,a\n4,b\n2,b\n7,a\n").row_numbers) == 4
    assert read_table("knee,x,y\ntotal,0,0\npartial,4,1\ntotal,2,1\npartial,3,0\n").notes == ()


@pytest.mark.parametrize("separator", ", ")
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Who left us, by plan, with income, visits, and so on, as of May.\n" + text,
        lambda text: "These are made up\nand so are all of the figures below\n\n" + text,
        lambda text: (
            text + "\n\nMeans\nkind,earned,came,left\nbasic,4100.5,4,0.5\ngold,3900,5,0.25\n"
        ),
        lambda text: text + "kind,earned,came,left\nbasic,4100.5,4,0.5\ngold,3900,5,0.25\n",
        lambda text: "month,sales\nMay,4\nJune,7\nJuly,5\n\n" + text,
        lambda text: text + "\nday,sales\n" + "".join(f"{n},{n * n}\n" for n in range(90)),
    ],
)
def test_prose_and_other_tables_are_skipped(check, customers, as_csv, separator, change):
    text = (
        change("TABLE")
        .replace(",", separator)
        .replace("TABLE", as_csv(customers, delimiter=separator))
    )
    assert any(note.startswith("Skipped") for note in check(text))


@pytest.mark.parametrize("gap", ["", "\n"])
def test_files_joined_end_to_end(check, customers, as_csv, gap):
    (note,) = check(as_csv(customers[:20]) + gap + as_csv([customers[0], *customers[20:]]))
    assert note.startswith("Skipped as the header again")


def test_a_word_after_an_empty_line_starts_no_table(customers, as_csv):
    customers[20][:2] = "unknown", "n/a"
    assert len(read_table(as_csv([*customers[:20], [], *customers[20:]])).row_numbers) == 30


def test_a_header_of_years_and_a_label():
    text = "2021,2022,spam\n" + "".join(
        f"{n},{n * 7 % 5},{['spam', 'ham'][n % 2]}\n" for n in range(9)
    )
    assert read_table(text).names == ("2021", "2022", "spam")
    assert read_table(text.replace("202", "", 2), target="spam").names == ("1", "2", "spam")


def test_a_long_file_has_the_cells_that_csv_reads(as_csv):
    dice = random.Random(0)
    odd = ["", " a", "a, b", 'say "hi"', "two\nlines", "é", "#", "x" * 31, "x" * 32, "x" * 90]
    for cell in odd * 2:
        rows = [[str(n), dice.choice(["a", "b c"]), "z"] for n in range(1600)]
        rows[dice.choice([700, 999, 1000, 1599])][dice.randrange(3)] = cell
        rows[dice.randrange(3000) % 1600] = dice.choice([[], ["", "", ""], ["1", "a"]])
        text = as_csv(rows, quoting=dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        grid, _ = read_text(text, None)
        read = csv.reader(io.StringIO(text), skipinitialspace=True)
        expected = {number: [*row, ""][:3] for number, row in enumerate(read, 1) if any(row)}
        assert dict(zip(grid.numbers.tolist(), grid.cells.tolist(), strict=True)) == expected


def test_an_open_quote_far_down_is_refused():
    with pytest.raises(TableError, match="Row 1000 has a quotation mark"):
        read_table("x,y\n" + "1,a\n" * 998 + '2,"b\n' + "1,a\n" * 600)
