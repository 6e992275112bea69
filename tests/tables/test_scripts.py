"""The generated scikit-learn scripts, run for real."""

import warnings

import numpy as np
import pytest

from logreg_app.reports import fit_table, sklearn_script
from logreg_app.reports.printed import as_values
from logreg_app.sklearn_code import model_lines
from logreg_app.tables import Choices, prepare, read_table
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


def check_script(fit):
    model, values = run(sklearn_script(fit))["model"], as_values(fit)
    weights, bias = [values["weights"]], [values["bias"]]
    if not fit.model.binary:
        weights, bias = weights[0].values(), list(bias[0].values())
    expected = np.array([list(each.values()) for each in weights])
    assert model.coef_ == pytest.approx(expected, rel=1e-4, abs=1e-7)
    assert model.intercept_ == pytest.approx(bias, rel=1e-4)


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
        Choices("island", ("bill_length_mm", "bill_depth_mm", "body_mass_g")),
    ],
)
def test_the_script_repeats_the_fit(penguins, choices, penalty):
    check_script(fit_table(prepare(read_table(penguins.read_bytes()), choices), penalty))


@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_script_has_the_counts(penalty):
    table = read_table("dose,n,y\n1,50,4\n2,20,9\n3,90,48\n4,20,19\n")
    check_script(fit_table(prepare(table, Choices("y", trials="n")), penalty))


def test_the_script_has_the_threshold(penguins, capsys):
    fit = fit_table(prepare(read_table(penguins.read_bytes()), Choices("sex", ("body_mass_g",))))
    data = fit.prepared.data
    right = fit.model.decide(fit.model.scores(data.X), 0.3) == data.y
    run(sklearn_script(fit, 0.3))
    assert abs(right.mean() - as_values(fit)["accuracy"]) > 0.01
    assert f"accuracy: {right.mean():.1%}" in capsys.readouterr().out


def test_an_old_scikit_learn_is_refused(monkeypatch):
    monkeypatch.setattr("sklearn.__version__", "1.5.2")
    with pytest.raises(SystemExit, match=r"1\.6 or newer"):
        run(model_lines(Penalty("l1")))


def test_text_stays_text_in_the_script(customers, as_csv, capsys):
    name = '"""\']; 1 / 0 # {x} \\N é'
    customers[0][0] = name
    fit = fit_table(prepare(read_table(as_csv(customers)), Choices("churn")))
    assert run(sklearn_script(fit))["features"][0] == name
    assert f"  {name}: " in capsys.readouterr().out
