"""The predictions file and the generated scripts."""

import csv
import io
import warnings

import numpy as np
import pytest

from logreg_app.sklearn_code import model_lines
from logreg_app.tables import Choices, predictions_csv, prepare, read_table, sklearn_script
from logreg_core.datasets import logins
from logreg_core.penalty import Penalty
from logreg_core.solver import solve

PENALTIES = [Penalty(), Penalty("l2", 0.5), Penalty("l1", 0.1)]


def run(source):
    names = {"__name__": "__main__"}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        exec(source, names)
    return names


def predictions(text, z):
    table = read_table(text)
    raw = predictions_csv(table, prepare(table, Choices("y")), np.array(z))
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))


def test_predictions_keep_the_row_numbers():
    assert predictions("x;y\n1,5;no\n;no\n-2;yes\n", [0.0, 1000.0]) == [
        ["file row", "x", "y", "predicted y", "p(yes)"],
        ["2", "1.5", "no", "no", "0.5"],
        ["4", "-2.0", "yes", "yes", "1.0"],
    ]


def test_softmax_predictions():
    rows = predictions("x,y\n1,a\n5,b\n2,c\n", np.log([[1, 2, 1]] * 3))
    assert rows[0][3:] == ["predicted y", "p(a)", "p(b)", "p(c)"]
    assert rows[1][3:] == ["b", "0.25", "0.5", "0.25"]


def test_no_cell_is_a_formula():
    rows = predictions('=A1,@b,y\n1,"\t-2+3",+ve\n5,=1+1,-ve\n', [1.0, -1.0])
    assert rows[0][1:3] == ["'=A1", "'@b"]
    assert [row[2:5] for row in rows[1:]] == [["'-2+3", "'+ve", "'-ve"], ["'=1+1", "'-ve", "'+ve"]]


@pytest.mark.parametrize("penalty", PENALTIES)
def test_model_lines_reach_the_same_weights(penalty):
    data = logins()
    model = run(model_lines(penalty))["model"]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        model.fit(data.X, data.y)
    solution = solve(data.X, data.y, penalty)
    assert model.coef_[0] == pytest.approx(solution.w, rel=1e-4)
    assert model.intercept_[0] == pytest.approx(solution.b, rel=1e-4)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize(
    "choices",
    [
        Choices("sex", ("bill_depth_mm", "body_mass_g", "island")),
        Choices("species", ("bill_length_mm", "flipper_length_mm")),
    ],
)
def test_the_script_repeats_the_fit(penguins, choices, penalty):
    data = prepare(read_table(penguins.read_bytes()), choices).data
    model = run(sklearn_script(data, penalty))["model"]
    solution = solve(data.X, data.y, penalty)
    assert model.coef_.T.squeeze() == pytest.approx(solution.w, rel=1e-4, abs=1e-7)
    assert model.intercept_.squeeze() == pytest.approx(solution.b, rel=1e-4)


def test_text_stays_text_in_the_script(customers, as_csv, capsys):
    name = '"""\']; 1 / 0 # {x} \\N é'
    customers[0][0] = name
    data = prepare(read_table(as_csv(customers)), Choices("churn")).data
    assert run(sklearn_script(data, Penalty("l2")))["features"][0] == name
    assert f"  {name}: " in capsys.readouterr().out
