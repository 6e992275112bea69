"""Tables in which a row stands for many cases."""

import numpy as np
import pytest
import statsmodels.api as sm

from logreg_app.reports import fit_table
from logreg_app.reports.printed import as_values
from logreg_app.tables import Choices, TableError, first_choices, in_page, prepare, read_table
from logreg_core.penalty import Penalty

SEEDS = [("clay", 1, 4, 31), ("clay", 3, 17, 20), ("loam", 1, 0, 12), ("loam", 3, 25, 9)]


def tallied(name):
    lines = [
        f"{soil},{water},{grew},{count}\n"
        for soil, water, *counts in SEEDS
        for grew, count in zip(("yes", "no"), counts, strict=True)
    ]
    return read_table(f"soil,water,grew,{name}\n" + "".join(lines))


def grouped(header):
    return read_table(header + "".join(f"\n{s},{w},{a},{b},{a + b}" for s, w, a, b in SEEDS))


@pytest.mark.parametrize("penalty", [None, Penalty("l2", 0.1), Penalty("l1", 0.5)])
def test_every_form_gives_the_fit_of_the_single_cases(penalty):
    single = "".join(f"{s},{w},yes\n" * a + f"{s},{w},no\n" * b for s, w, a, b in SEEDS)
    wide, features = grouped("soil,water,up,down,sown"), ("soil", "water")
    expected, *others = (
        as_values(fit_table(prepare(table, choices), penalty))
        for table, choices in [
            (read_table("soil,water,grew\n" + single), Choices("grew")),
            (tallied("Freq"), Choices("grew")),
            (tallied("seeds"), Choices("grew", counts="seeds")),
            (wide, Choices("up", features, trials="sown")),
            (wide, Choices("up", features, failures="down")),
        ]
    )
    for values in others:
        for name in "cases", "bias", "weights", "standard_errors", "aic", "accuracy", "log_loss":
            assert values[name] == pytest.approx(expected[name]), name
    assert [values["rows_used"] for values in others] == [8, 8, 4, 4]


def test_trials_match_a_binomial_glm():
    prepared = prepare(grouped("soil,water,up,down,sown"), Choices("up", ("water",), trials="sown"))
    X = [[water, 1] for _, water, _, _ in SEEDS]
    reference = sm.GLM(np.array([row[2:] for row in SEEDS]), X, sm.families.Binomial()).fit(
        tol=1e-12
    )
    summary = fit_table(prepared).summary
    assert summary.weights[0] == pytest.approx(reference.params)
    assert summary.standard_errors[0] == pytest.approx(reference.bse)
    assert prepared.rows.tolist() == [0, 0, 1, 1, 2, 3, 3]
    assert (prepared.trials, prepared.data.classes) == ("sown", ("not up", "up"))


def test_a_plain_frequency_column_is_announced_and_can_be_declined():
    prepared = prepare(tallied("n"), Choices("grew", ("soil",)))
    assert (prepared.counts, prepared.data.cases) == ("n", 118)
    assert "--counts=" in prepared.notes[0]
    for choices in Choices("grew", counts=""), Choices("grew", ("soil", "n")):
        prepared = prepare(tallied("n"), choices)
        assert prepared.data.counts is None and "n" in prepared.columns


def test_a_doubtful_one_stays_a_feature_and_the_option_is_named(customers, as_csv):
    customers[0][1] = "frequency"
    for table, target in (tallied("seeds"), "grew"), (read_table(as_csv(customers)), "churn"):
        prepared = prepare(table, Choices(target))
        assert prepared.data.counts is None
        assert "add --counts" in prepared.notes[0]
        assert "under Counts" in in_page(prepared.notes[0])


def test_groups_with_one_row_each_are_not_ids():
    table = read_table("ward,yes,no\nnorth,3,9\nsouth,7,7\nwest,8,2\n")
    assert first_choices(table)[1].data.features == ("ward=south", "ward=west")


@pytest.mark.parametrize(
    ("header", "choices"),
    [
        ("soil,water,killed,rest,exposed", Choices("killed", trials="exposed")),
        ("soil,water,yes,no,all", Choices("yes", failures="no")),
    ],
)
def test_the_page_opens_plain_trials_counted(header, choices):
    opened, prepared = first_choices(grouped(header))
    assert opened == choices
    assert "change Trials or Failures" in in_page(prepared.notes[0])


def test_the_page_opens_trials_of_any_name():
    choices, _ = first_choices(read_table("dose,a,b\n0.5,20,2\n1.5,21,7\n2,19,9\n3.5,22,20\n"))
    assert choices == Choices("b", trials="a")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (Choices("up"), "--trials"),
        (Choices("up", trials="down"), "Row 5 has 25 in up, out of only 9 in down"),
        (Choices("up", trials="sown", failures="down"), "only one of"),
        (Choices("up", trials="up"), "is the target"),
        (Choices("up", trials="soil"), "does not hold numbers"),
    ],
)
def test_counts_that_cannot_be_right(choices, message):
    with pytest.raises(TableError, match=message) as refusal:
        prepare(grouped("soil,water,up,down,sown"), choices)
    assert "--" not in in_page(refusal.value)


@pytest.mark.parametrize("count", ["-2", "1.5", "1e30"])
def test_a_count_is_a_whole_number(count):
    with pytest.raises(TableError, match=f'"{count}" in row 3, but a count is a whole number'):
        prepare(read_table(f"x,y,k\n1,a,4\n2,b,{count}\n3,a,2\n"), Choices("y", counts="k"))
