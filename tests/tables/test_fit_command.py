import json
import subprocess
import sys

import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.datasets import load_breast_cancer

from logreg_app.cli import main


@pytest.fixture
def fit(capsys):
    def call(path, options):
        try:
            code = main(["fit", str(path), *options.split()])
        except SystemExit as refusal:
            code = refusal.code
        return code, *capsys.readouterr()

    return call


def test_json_matches_statsmodels(fit, penguins):
    code, out, _ = fit(penguins, "--target SEX --features body_mass_g,island --json")
    frame = pd.read_csv(penguins).dropna()
    X = pd.get_dummies(frame[["body_mass_g", "island"]], prefix_sep="=", drop_first=True)
    reference = sm.Logit(frame.sex == "male", sm.add_constant(X.astype(float))).fit(disp=0)
    params, errors, p_values, intervals = (
        values.rename({"const": "(bias)"})
        for values in (reference.params, reference.bse, reference.pvalues, reference.conf_int())
    )
    assert code == 0
    assert json.loads(out) == {
        "status": "converged",
        "target": "sex",
        "classes": ["female", "male"],
        "positive": "male",
        "penalty": "none",
        "C": None,
        "rows_used": 333,
        "rows_dropped": 11,
        "cases": 333,
        "reference_levels": {"island": "Biscoe"},
        "bias": pytest.approx(params["(bias)"]),
        "weights": pytest.approx(params.drop("(bias)").to_dict()),
        "standard_errors": pytest.approx(errors.to_dict()),
        "p_values": pytest.approx(p_values.to_dict()),
        "intervals": {name: pytest.approx(ends.tolist()) for name, ends in intervals.iterrows()},
        "log_likelihood": pytest.approx(reference.llf),
        "aic": pytest.approx(reference.aic),
        "accuracy": reference.pred_table().trace() / 333,
        "log_loss": pytest.approx(-reference.llf / 333),
        "notes": [
            'sex: "NA" is read as a gap. If it is a real value, list only the true gaps with '
            "--missing (--missing= for none)",
            "11 rows left out: sex is blank (rows 5, 10, 11 and 8 more)",
        ],
    }


def test_softmax_is_keyed_by_class(fit, penguins):
    _, out, _ = fit(
        penguins, "--target species --features bill_length_mm,flipper_length_mm --C 1 --json"
    )
    result = json.loads(out)
    assert result["positive"] is None
    assert result["bias"]["Gentoo"] == pytest.approx(-70.419, abs=1e-3)
    assert result["weights"]["Adelie"]["bill_length_mm"] == pytest.approx(-0.5955, abs=1e-4)


def test_separation_is_a_result(fit, tmp_path):
    (path := tmp_path / "steps.csv").write_text("dose,y\n1,0\n2,0\n3,1\n4,1\n")
    code, out, _ = fit(path, "--target y --penalty none --json")
    result = json.loads(out)
    assert (code, result["status"], result["accuracy"]) == (0, "separated", 1)
    assert "separated by dose" in result["notes"][0]


def test_the_readable_table_and_saved_files(fit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "steps.csv").write_text("dose,y\n1,0\n2,0\n3,1\n4,1\n")
    _, out, _ = fit(path, "--target y --predictions out.csv --script again.py")
    assert ["dose", "0.9583", "2.6072"] in [line.split() for line in out.splitlines()]
    assert pd.read_csv("out.csv")["predicted y"].tolist() == [0, 0, 1, 1]
    assert "features = ['dose']" in (tmp_path / "again.py").read_text()
    assert "would overwrite" in fit(path, "--target y --predictions steps.csv")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--target beak", 'no column "beak"'),
        ("--target body_mass_g", "looks like a measurement"),
        ("--target sex --C 0", "must be a number"),
        ("--target sex --C nan", "must be a number"),
    ],
)
def test_bad_input_exits_2(fit, penguins, options, message):
    code, out, error = fit(penguins, options)
    assert (code, out) == (2, "")
    assert message in error


def test_a_missing_file(fit, tmp_path):
    code, _, error = fit(tmp_path / "gone.csv", "--target y")
    assert code == 2 and "Cannot open" in error


def test_nothing_heavy_is_imported(penguins):
    program = f"""
import sys
from logreg_app.cli import main
assert main(["fit", {str(penguins)!r}, "--target", "sex"]) == 0
assert not {{"panel", "bokeh", "param", "pandas", "python_calamine"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_several_classes_are_tested_against_the_first(fit, penguins):
    result = json.loads(fit(penguins, "--target island --features body_mass_g --json")[1])
    frame = pd.read_csv(penguins).dropna(subset="body_mass_g")
    reference = sm.MNLogit(frame.island, sm.add_constant(frame.body_mass_g)).fit(disp=0)
    assert (result["bias"]["Biscoe"], result["standard_errors"]["Biscoe"]) == (0, None)
    for place, name in enumerate(["Dream", "Torgersen"]):
        for ours, theirs in ("weights", reference.params), ("standard_errors", reference.bse):
            assert result[ours][name]["body_mass_g"] == pytest.approx(theirs[place]["body_mass_g"])


def test_a_separated_table_says_so_first_and_gets_l2(fit, tmp_path):
    load_breast_cancer(as_frame=True).frame.to_csv(path := tmp_path / "cells.csv", index=False)
    result, chosen = (
        json.loads(fit(path, f"--target target --json {more}")[1]) for more in ("", "--C 1")
    )
    assert result["notes"][0].startswith("The classes are perfectly separated by")
    assert (result["penalty"], result["C"], result["intervals"]) == ("l2", 1, None)
    assert result["weights"] == chosen["weights"]
    assert fit(path, "--target target")[1].startswith("The classes are perfectly separated by")


def test_one_row_with_a_category_of_its_own(fit, tmp_path):
    (path := tmp_path / "own.csv").write_text("k,y\n" + "a,0\na,1\nb,0\nb,1\n" * 3 + "c,1\n")
    assert fit(path, "--target y")[1].startswith("Some rows are perfectly separated by k=c,")


def test_a_ratio_for_zeros_and_ones_is_one_against_zero(fit, tmp_path):
    (path := tmp_path / "rare.csv").write_text(
        "smokes,y\n" + "0,0\n0,0\n0,1\n" * 15 + "1,0\n" + "1,1\n" * 3
    )
    lines = [line.split() for line in fit(path, "--target y")[1].splitlines()]
    assert ["Reference", "smokes", "=", "0"] in lines
    assert next(line for line in lines if line[:1] == ["smokes"])[5] == "6.000"


def test_a_second_table_of_one_column_is_scored(fit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "old.csv").write_text("hours slept,y\n0,a\n0,a\n0,b\n1,a\n1,b\n-7,a\n")
    (tmp_path / "new.csv").write_text("Hours slept\n0,5\nsome\n")
    options = "--target y --missing -7,-8 --predict new.csv"
    assert "Scored 1 of 2 new rows" in fit(path, options)[1]
    first, second = json.loads(fit(path, f"{options} --json --predictions out.csv")[1])[
        "predictions"
    ]
    assert first["probabilities"] == pytest.approx({"a": 2 - 2**0.5, "b": 2**0.5 - 1})
    assert (second["row"], second["predicted"]) == (3, None)
    assert len((tmp_path / "out.csv").read_bytes().splitlines()) == 3
    assert "would overwrite" in fit(path, f"{options} --predictions new.csv")[2]


@pytest.mark.parametrize("script", ["gone/again.py", "again.py"])
def test_a_failed_save_keeps_the_previous_files(fit, penguins, tmp_path, monkeypatch, script):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.chdir(tmp_path)
    if script == "again.py":
        monkeypatch.setattr("os.fsync", disk_full)
    (tmp_path / "out.csv").write_text("earlier")
    code, _, error = fit(penguins, f"--target sex --predictions out.csv --script {script}")
    assert code == 2 and "Cannot save" in error
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out.csv", "earlier")
    ]
