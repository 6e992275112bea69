import json
import subprocess
import sys

import pandas as pd
import pytest
import statsmodels.api as sm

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
