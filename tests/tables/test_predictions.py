"""Saved predictions, and the scoring of new cases."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from logreg_app.reports import encode_case, fit_table, predictions_csv, score_table
from logreg_app.tables import Choices, TableError, from_columns, prepare, read_table
from logreg_core.split import hold_out


def fitted(text, target="y", **choices):
    return fit_table(prepare(read_table(text), Choices(target, **choices)))


def rows_of(raw, separator=","):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"), newline=""), delimiter=separator))


def saved(fit, separator=",", **options):
    return rows_of(predictions_csv(fit.prepared.table, fit, **options), separator)


def test_the_cells_and_the_separator_stay_as_they_were():
    lines = [
        "id;x;remark;y",
        '543210987654321012;006;"a;  b";no',
        "543210987654321013;;;no",
        '543210987654321014;1,50;"say ""hi""";yes',
        "543210987654321015;-2;-;no",
    ]
    fit = fitted("\n".join(lines), features=("x",))
    written = predictions_csv(fit.prepared.table, fit).decode("utf-8-sig").splitlines()
    assert [line.rsplit(";", 2)[0] for line in written] == [
        f"file row;{lines[0]}",
        *(f"{row};{lines[row - 1]}" for row in (2, 4, 5)),
    ]
    assert written[1].rsplit(";", 1)[1].startswith("0,29")


def test_the_threshold_and_the_held_out_rows(customers, as_csv):
    fit = fitted(as_csv(customers), "churn")
    _, _, held = hold_out(fit.prepared.data)
    header, *rows = saved(fit, threshold=0.7, held_cases=held)
    assert header[-3:] == ["predicted churn", "p(yes)", "held out"]
    assert any(0.5 < float(row[-2]) < 0.7 for row in rows)
    assert [row[-3] == "yes" for row in rows] == [float(row[-2]) > 0.7 for row in rows]
    assert [row[-1] == "yes" for row in rows] == (held > 0).tolist()


def test_a_row_of_trials_is_saved_once():
    fit = fitted("dose,n,y\n1,20,0\n2,20,9\n3,20,8\n4,20,19\n", trials="n")
    header, *rows = saved(fit, held_cases=hold_out(fit.prepared.data)[2])
    assert [row[1] for row in rows] == ["1", "2", "3", "4"]
    assert (header[-1], sum(int(row[-1]) for row in rows)) == ("cases held out", 20)


def test_softmax_predictions():
    header, *rows = saved(fitted("x,y\n" + "0,a\n0,b\n0,b\n0,c\n1,a\n1,b\n1,c\n"))
    assert header[3:] == ["predicted y", "p(a)", "p(b)", "p(c)"]
    assert rows[0][3] == "b"
    assert list(map(float, rows[0][4:])) == pytest.approx([0.25, 0.5, 0.25])


def test_no_cell_is_a_formula():
    fit = fitted('=A1,@b,y\n1,"\t-2+3",+ve\n5,=1+1,-ve\n-3,a;=B2,-ve\n')
    header, *rows = saved(fit)
    assert header[1:3] == ["'=A1", "'@b"]
    assert [row[1:4] for row in rows[:2]] == [["1", "'\t-2+3", "'+ve"], ["5", "'=1+1", "'-ve"]]
    assert b',-3,"a;=B2",' in predictions_csv(fit.prepared.table, fit)


def test_a_data_frame_keeps_its_whole_numbers():
    table = from_columns({"id": np.arange(4) + 2**60, "x": [1, 2, 3, 2.5], "y": [0, 1, 0, 1]})
    rows = saved(fit_table(prepare(table, Choices("y", ("x",)))))
    assert rows[2][:4] == ["2", str(2**60 + 1), "2", "1"]


def test_a_second_table_is_scored_as_statsmodels_does(customers, as_csv):
    frame = pd.DataFrame(customers[1:], columns=customers[0]).assign(
        y=lambda f: 1 * (f.churn == "yes")
    )
    new = pd.DataFrame({"income": [1200.5, 80], "visits": [3, 0], "plan": ["pro plus", "basic"]})
    expected = smf.logit("y ~ income + visits + plan", frame).fit(disp=0).predict(new)
    second = "PLAN;visits;income\nPro Plus;3;1.200,5\ngold;1;5\ncafé;;5\nbasic;0;80\nbasic;few;1\n"
    header, *rows = rows_of(
        score_table(fitted(as_csv(customers), "churn"), read_table(second)), ";"
    )
    assert header[-2:] == ["p(yes)", "not scored"]
    assert [float(rows[at][-2].replace(",", ".")) for at in (0, 3)] == pytest.approx(list(expected))
    assert [rows[at][-3:] for at in (1, 2, 4)] == [
        ["", "", 'plan is "gold", which is not one of: basic, café, pro plus'],
        ["", "", "visits is blank"],
        ["", "", 'visits is "few", which is a gap, or not a number'],
    ]


def test_a_second_table_needs_the_columns(customers, as_csv):
    with pytest.raises(TableError, match='needs the column "visits"'):
        score_table(fitted(as_csv(customers), "churn"), read_table("income,plan\n5,basic\n"))


@pytest.fixture
def typed():
    text = "wait,share,rank,member,y\n" + "".join(
        f"{n % 7} min,{n * 3}%,{n % 3 + 1},{['No', 'Yes'][n % 2]},{int(n % 5 < 2)}\n"
        for n in range(20)
    )
    prepared = fitted(text, categorical=("rank",)).prepared
    usual = {"wait": "2", "share": "0.45", "rank": "1", "member": "No"}
    return lambda **texts: encode_case(prepared, usual | texts).tolist()


def test_a_typed_case_is_read_as_the_table_was(typed):
    assert typed() == [2, 0.45, 0, 0, 0]
    assert typed(wait="2,5 min", share="45%", rank="3.0", member=" y") == [2.5, 0.45, 0, 1, 1]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"wait": " "}, "wait is blank"),
        ({"wait": "2 h"}, "not a number in min"),
        ({"share": "45"}, "not a percentage"),
        ({"rank": "4"}, "not one of: 1, 2, 3"),
    ],
)
def test_a_typed_case_that_cannot_be_scored(typed, texts, message):
    with pytest.raises(TableError, match=message):
        typed(**texts)
