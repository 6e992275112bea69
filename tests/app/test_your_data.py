import csv
import io
import json
import re
from html import unescape

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from statsmodels.api import GLM, Logit, MNLogit, add_constant, families


def made_up(rows=300, features=2, classes=2, seed=0):
    dice = np.random.default_rng(seed)
    X = (dice.normal(size=(rows, features)) * 10.0 ** np.arange(features) + 50).round(3)
    scores = (X - 50) / X.std(axis=0) @ dice.normal(size=(features, classes))
    y = (scores + dice.gumbel(size=(rows, classes))).argmax(axis=1)
    lines = [",".join([*(f"secret{j}" for j in range(features)), "outcome"])]
    lines += [",".join([*map(str, x), f"kind{k}"]) for x, k in zip(X, y, strict=True)]
    return X, y, "\n".join(lines).encode()


def test_two_features_give_the_full_lab_in_the_files_own_units(student):
    X, y, content = made_up()
    page = student("your-data").upload(content)
    exact = Logit(y, add_constant(X, prepend=False)).fit(disp=0).params
    for name, value in zip(("w1", "w2", "b"), exact, strict=True):
        slider = page.screen[f"control:{name}"]
        assert page.value(name) == pytest.approx(value, rel=1e-6)
        assert slider["min"] < value < slider["max"]
    assert page.screen["axes:map"]["titles"] == ["secret0 (x₁)", "secret1 (x₂)"]
    page.train()
    assert page.lesson.run.now.model.w == pytest.approx(exact[:2], rel=1e-3)


@pytest.mark.parametrize(
    ("features", "classes", "shown", "words"),
    [
        (1, 2, "single", "300 rows"),
        (1, 3, "single", "300 rows"),
        (4, 2, "map", "slice"),
        (2, 4, "map", "300 rows"),
    ],
)
def test_the_picture_suits_the_table(student, features, classes, shown, words):
    page = student("your-data").upload(made_up(features=features, classes=classes)[2])
    assert page.screen[f"attributes:{shown}"] == {"hidden": False}
    assert page.screen["attributes:w1"] == {"hidden": classes > 2}
    assert words in page.text("example")
    assert "The odds of “kind1” against “kind0”" in page.text("weight-table")
    assert page.do("step").text("steps") == "1"


def test_a_large_table_is_fitted_whole_drawn_in_part_and_reports_progress(student):
    page = student("your-data").upload(made_up(rows=160_000)[2])
    assert "Fitting every row" in [m["progress"][1] for m in page.messages if "progress" in m]
    assert "sample of 600 is drawn; all 160,000 rows" in page.text("example")
    assert len(page.points("map.points")) == 600


def test_nothing_from_the_table_reaches_the_link_and_the_visit_can_resume(student):
    content = made_up(features=3)[2]
    page = student("your-data").upload(content).do("features", "1_3").do("w1", "0.5").do("step")
    assert page.link == ""

    again = (
        student("your-data")
        .upload(content)
        .do("resume", {"link": page.reply["resume"], "memos": page.memos})
    )
    assert again.notices == []
    for name in ("accuracy", "log-loss", "steps", "weight-table"):
        assert again.text(name) == page.text(name)


@pytest.mark.parametrize(
    "content", [b"", b"%PDF-1.7", b"a,b\n1,2.5\n2,3.5\n3,1.25\n4,9.5", b"PK\x03\x04junk"]
)
def test_a_bad_file_keeps_the_previous_table(student, content):
    page = student("your-data").upload(made_up()[2], "good.csv")
    before = page.shown
    assert len(page.upload(content, "bad.csv").notices) == 1
    assert page.shown == before


def test_a_refused_choice_keeps_the_previous_one(student):
    page = student("your-data")
    before = page.shown
    assert "looks like a measurement" in page.do("target", "3").notices[0]
    assert "at least one feature" in page.do("features", "").notices[0]
    assert page.shown == before


def test_an_ambiguous_decimal_mark_can_be_settled_afterward(student):
    rows = "\n".join(f"{1 + i % 7},{250 + i}\t{'ab'[i % 2]}" for i in range(40))
    page = student("your-data").upload(f"size\tlabel\n{rows}".encode())
    assert "could mean" in page.notices[0]
    assert page.do("decimal", "comma").lesson.run.data.X[0, 0] == 1.25


def test_small_units_are_not_penalized_away_and_a_new_table_starts_afresh(student):
    X, y, content = made_up(features=1)
    small = "conc,y\n" + "\n".join(f"{x[0] / 1000:.6f},{k}" for x, k in zip(X, y, strict=True))
    page = student("your-data").upload(small.encode())
    exact = Logit(y, add_constant(X / 1000)).fit(disp=0).params
    assert page.lesson.run.now.model.w == pytest.approx(exact[1:], rel=1e-6)
    assert "no penalty" in page.text("status")
    assert "weighs heavily on conc" in page.do("penalty", "l1").text("fit-note")
    page.do("threshold", "0.9").upload(content)
    assert (page.value("threshold"), page.lesson.run.penalty.kind) == (0.5, None)


def test_a_refused_file_does_not_hold_the_decimal_menu(student):
    page = student("your-data").upload(made_up()[2], "good.csv").upload(b"a,b", "bad.csv")
    assert page.do("decimal", "point").notices == []
    assert (page.text("source"), page.lesson.study.decimal) == ("good.csv", "point")


def test_a_wide_fit_can_resume(student):
    X = np.random.default_rng(0).normal(size=(400, 120)).round(2)
    rows = (",".join([*map(str, x), f"k{row % 10}"]) for row, x in enumerate(X))
    content = "\n".join([",".join([*(f"c{j}" for j in range(120)), "label"]), *rows]).encode()
    resume = student("your-data").upload(content).do("penalty", "l2").do("step").reply["resume"]
    assert len(resume) > 20_000
    again = student("your-data").upload(content).do("resume", {"link": resume, "memos": {}})
    assert again.reply["resume"] == resume


def test_two_downloads_in_one_request_both_arrive(student):
    page = student("your-data").ask(events=[["predictions", ""], ["script", ""]])
    assert [m["download"]["name"] for m in page.messages[:-1]] == ["predictions.csv", "fit.py"]


def test_the_positive_class_can_be_swapped(student):
    page = student("your-data")
    w = page.lesson.run.now.model.w
    assert page.do("positive", "1").lesson.run.now.model.w == pytest.approx(-w)
    assert "odds of “female”" in page.text("weight-table")


def test_headers_and_labels_stay_text(student):
    content = (
        made_up(features=3)[2].replace(b"secret0", b"<img src=x>").replace(b"secret1", b"$$x$$")
    )
    page = student("your-data").upload(content.replace(b"kind1", b"=<script>1"), "<b>.csv")
    markup = [value for key, value in page.screen.items() if key.startswith("html:")]
    markup.append(page.do("across", "1").do("up", "2").do("table", "map").reply["table"])
    assert not any("<img" in text or "<script" in text for text in markup)
    assert "$$" not in json.dumps(page.screen["axes:map"])
    rows = list(csv.reader(io.StringIO(page.do("predictions").downloaded)))
    assert len(rows) == 301
    assert not any(cell.startswith("=") for row in rows for cell in row)


def as_table(header, *columns):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([header, *rows]).encode()


def statistics(page, table=0):
    """The figures of one table of weights, by feature."""
    html = page.screen["html:weight-table"].split('class="ruled statistics"')[1 + table]
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', html.partition("</table>")[0])
    return {
        name: [
            float(n) for n in re.findall(r"-?[\d.]+(?:e-?\d+)?", unescape(cells).replace("−", "-"))
        ]
        for name, cells in rows
    }


def test_the_page_reports_what_statsmodels_does(student):
    X, y, content = made_up()
    page, oracle = student("your-data").upload(content), Logit(y, add_constant(X)).fit(disp=0)
    for name, j in ("bias", 0), ("secret0", 1), ("secret1", 2):
        weight, error, z, p, *ratios = statistics(page)[name]
        assert [weight, error] == pytest.approx([oracle.params[j], oracle.bse[j]], rel=1e-3)
        assert z == pytest.approx(oracle.tvalues[j], abs=0.006)
        assert p == pytest.approx(max(oracle.pvalues[j], 1e-4), abs=6e-5)
        assert ratios == pytest.approx(np.exp([oracle.params[j], *oracle.conf_int()[j]]), rel=6e-3)
    assert f"Log-likelihood −{-oracle.llf:.2f}" in page.text("weight-table")
    assert f"AIC {oracle.aic:.2f}" in page.text("weight-table")
    assert page.screen["html:weight-table"].count("<i style") == 2  # a bar for each interval


def test_several_classes_are_reported_against_the_first(student):
    X, y, content = made_up(classes=3)
    page, oracle = student("your-data").upload(content), MNLogit(y, add_constant(X)).fit(disp=0)
    for k in range(2):
        shown = statistics(page, k)["secret0"][:2]
        assert shown == pytest.approx([oracle.params[1, k], oracle.bse[1, k]], rel=1e-3)


def test_under_a_penalty_the_errors_are_left_out_with_the_reason(student):
    page = student("your-data")
    assert "no standard errors, p-values or intervals, because a penalty" in page.text("fit-note")
    assert "std. error" not in page.text("weight-table")
    assert "std. error" in page.do("no-penalty").text("weight-table")


def test_a_separated_table_says_so_first_and_gets_the_l2_fit(student):
    cancer = load_breast_cancer()
    header = ",".join([*cancer.feature_names, "diagnosis"])
    page = student("your-data").upload(as_table(header, *cancer.data.T, cancer.target))
    assert page.text("warning").startswith("The classes are perfectly separated by ")
    assert page.text("fit-note").startswith(page.text("warning"))
    assert page.lesson.run.penalty == ("l2", 1)
    assert abs(page.lesson.run.now.model.w).max() < 3


def test_one_row_with_a_category_of_its_own_is_not_called_a_perfect_split(student):
    X, y, _ = made_up(features=1)
    groups = ["lone", *"ab" * 150][:300]
    page = student("your-data").upload(as_table("x,group,y", X[:, 0], groups, y))
    assert page.text("warning").startswith("Some rows are perfectly separated by group=lone")
    assert page.do("penalty", "none").text("status").startswith("Some rows can be split exactly")
    assert "Reference levels: group = a" in page.text("weight-table")


def test_a_column_of_zeros_and_ones_is_reported_as_one_against_zero(student):
    dice = np.random.default_rng(1)
    flag = (dice.random(600) < 0.08).astype(int)
    y = (dice.random(600) < np.where(flag, 0.7, 0.3)).astype(int)
    page = student("your-data").upload(as_table("flag,y", flag, y))
    ratio = np.exp(Logit(y, add_constant(flag)).fit(disp=0).params[1])
    assert f"flag 1 against 0 × {ratio:.2f}" in page.text("weight-table")


def test_a_spot_that_many_rows_share_shows_their_count_and_mix(student):
    dice = np.random.default_rng(0)
    first, second = dice.integers(1, 6, (2, 900))
    y = (dice.random(900) < (first + second) / 12).astype(int)
    page = student("your-data").upload(as_table("taste,price,y", first, second, y))
    here, pies = (first == 3) & (second == 4), (page.points("map.pies") == [3, 4]).all(axis=1)
    angles = (page.layer("map.pies", "end") - page.layer("map.pies", "start"))[pies]
    assert angles / (2 * np.pi) == pytest.approx([1 - y[here].mean(), y[here].mean()])
    label = (page.points("map.stacks") == [3, 4]).all(axis=1)
    assert page.layer("map.stacks", "text")[label] == [str(here.sum())]
    assert "sample" not in page.text("example")


def test_a_counted_table_is_its_cases_everywhere(student):
    dose, alive, n = [1, 1, 2, 2, 4, 4], ["no", "yes"] * 3, [30, 10, 22, 25, 9, 41]
    counted = student("your-data").upload(as_table("dose,alive,Freq", dose, alive, n))
    listed = student("your-data").upload(
        as_table("dose,alive", *np.repeat([dose, alive], n, axis=1))
    )
    assert "6 rows stand for 137 cases, as counted in Freq" in counted.text("example")
    assert statistics(counted) == statistics(listed)
    for page in counted, listed:
        page.do("step").do("step")
    for name in ("accuracy", "log-loss"):
        assert counted.text(name) == listed.text(name)
    assert counted.layer("single.points", "size") == pytest.approx(
        listed.layer("single.points", "size")
    )
    assert "Scored on 34 cases" in counted.text("trial-note")
    assert "Freq" in statistics(counted.do("counts", ""))


def test_successes_can_be_set_against_trials_from_the_menus(student):
    dice = np.random.default_rng(2)
    dose, size = dice.normal(size=200).round(2), dice.integers(40, 90, 200)
    hits, site = dice.binomial(size, 1 / (1 + np.exp(-dose))), dice.choice(["a", "b"], 200)
    page = student("your-data").upload(as_table("batch,dose,germs,site", size, dose, hits, site))
    assert "--" not in page.do("target", "3").notices[0]
    page.do("trials", "1").do("features", "2")
    oracle = GLM(np.c_[hits, size - hits], add_constant(dose), families.Binomial()).fit()
    assert statistics(page)["dose"][:2] == pytest.approx(
        [oracle.params[1], oracle.bse[1]], rel=1e-3
    )


def test_a_new_reading_keeps_the_choices(student):
    page = student("your-data").upload(made_up(features=3)[2]).do("features", "1_3")
    page.do("decimal", "point").do("missing", "-1, none")
    assert (page.notices, page.lesson.run.data.features) == ([], ("secret0", "secret2"))


def test_a_second_ambiguous_table_is_no_dead_end(student):
    page = student("your-data")
    for first in (1, 2):
        rows = "\n".join(f"{first + i % 7},{250 + i}\t{'ab'[i % 2]}" for i in range(40))
        page.upload(f"size\tlabel\n{rows}".encode())
        assert "Decimal mark" in page.notices[0]
        assert page.screen["control:decimal"]["value"] == "auto"
        assert "is not open yet" in page.text("waiting")
        assert page.do("decimal", "comma").lesson.run.data.X[0, 0] == first + 0.25


def test_a_missing_value_code_can_be_named_in_the_page(student):
    X, y, _ = made_up(features=1)
    page = student("your-data").upload(as_table("x,y", [51, 51, *X[2:, 0]], y))
    assert "298 rows; 2 more with gaps" in page.do("missing", "51").text("example")


def test_an_outcome_with_one_value_is_named_and_the_old_table_stays(student):
    page = student("your-data").upload(
        as_table("x,group,outcome", range(30), "ab" * 15, ["yes"] * 30)
    )
    assert re.search('outcome is "yes" in every row', page.notices[0])
    assert page.text("source").startswith("penguins")


def test_the_maps_table_numbers_rows_as_the_file_does(student):
    page = student("your-data")
    listed = re.findall(r'<th scope="row">(\d+)', page.do("table", "map").reply["table"])
    saved = [row[0] for row in csv.reader(io.StringIO(page.do("predictions").downloaded))]
    assert listed == saved[1:]
    assert listed[:4] == ["2", "3", "4", "6"]


def test_a_typed_case_is_scored_by_the_exact_fit(student):
    X, y, content = made_up()
    page = student("your-data").upload(content).do("w1", "0").do("case1", "50.5").do("case2", "48")
    p = Logit(y, add_constant(X)).fit(disp=0).predict([[1, 50.5, 48]])[0]
    assert page.text("case-answer").endswith(f"kind0 {1 - p:.3f} kind1 {p:.3f}")
    again = (
        student("your-data")
        .upload(content)
        .do("resume", {"link": page.reply["resume"], "memos": page.memos})
    )
    assert again.text("case-answer") == page.text("case-answer")
    assert "beyond the data" in page.do("case1", "500").text("case-answer")
    assert 'secret0 is "tall"' in page.do("case1", "tall").text("case-answer")


def test_a_second_file_is_scored_and_leaves_the_table_open(student):
    X, y, content = made_up()
    page = student("your-data").upload(content, "first.csv")
    page.upload(b"id,secret1,secret0\n007,48,50.5\n008,,1", "second.csv", "cases")
    header, first, second = csv.reader(io.StringIO(page.downloaded))
    p = Logit(y, add_constant(X)).fit(disp=0).predict([[1, 50.5, 48]])[0]
    assert (first[1], float(first[header.index("p(kind1)")])) == ("007", pytest.approx(p))
    assert (second[-1], page.text("source")) == ("secret1 is blank", "first.csv")


def test_a_file_opened_by_mistake_can_be_taken_back(student):
    page = student("your-data").upload(made_up(features=3)[2], "mine.csv").do("features", "1_3")
    before = page.text("weight-table")
    page.upload(made_up(seed=1)[2], "slip.csv").do("table-before")
    assert (page.text("source"), page.text("weight-table")) == ("mine.csv", before)


def test_a_second_file_is_read_by_what_the_first_one_showed(student):
    dice = np.random.default_rng(0)
    income, y = dice.uniform(5e3, 2e5, 80), dice.integers(0, 2, 80)
    german = [f"{x:,.2f}".translate(str.maketrans(",.", ".,")) for x in income]
    rows = (f"{text};{k}" for text, k in zip(german, y, strict=True))
    page = student("your-data").upload("\n".join(["income;y", *rows]).encode())
    page.upload(
        b"who\tincome\na\t140.000\nb\t99999\nc\t9000\nd\t-999\ne\t11000", "new.csv", "cases"
    )
    scored = list(csv.reader(io.StringIO(page.downloaded), delimiter="\t"))[1:]
    p = Logit(y, add_constant(income)).fit(disp=0).predict([[1, 140_000], [1, 99_999]])
    assert [float(row[4].replace(",", ".")) for row in scored[:2]] == pytest.approx(p)
    assert scored[3][-1].startswith('income is "-999"')
