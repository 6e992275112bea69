import csv
import io
import json

import numpy as np
import pytest
from statsmodels.api import Logit, add_constant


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
    page = student("your-data").upload(content).do("penalty", "none")
    exact = Logit(y, add_constant(X, prepend=False)).fit(disp=0).params
    for name, value in zip(("w1", "w2", "b"), exact, strict=True):
        slider = page.screen[f"control:{name}"]
        assert slider["value"] == pytest.approx(value, rel=1e-6)
        assert slider["min"] < value < slider["max"]
    assert page.screen["axes:map"]["titles"] == ["secret0", "secret1"]
    page.train()
    assert page.lesson.trainer.now.w == pytest.approx(exact[:2], rel=1e-3)


@pytest.mark.parametrize(
    ("features", "classes", "shown", "words"),
    [
        (1, 2, "single", "drawn"),
        (1, 3, "single", "drawn"),
        (4, 2, "map", "slice"),
        (2, 4, "map", "drawn"),
    ],
)
def test_the_picture_suits_the_table(student, features, classes, shown, words):
    page = student("your-data").upload(made_up(features=features, classes=classes)[2])
    assert page.screen[f"attributes:{shown}-figure"] == {"hidden": False}
    assert page.screen["attributes:by-hand"] == {"hidden": classes > 2}
    assert words in page.text("example")
    assert "multiplies the odds" in page.text("weight-table")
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
    assert "not in this link" in page.screen["attributes:source"]["data-share-note"]
    again = student("your-data").upload(content).do("resume", page.reply["resume"])
    assert again.notices == []
    for name in ("accuracy", "log-loss", "steps", "weight-table"):
        assert again.text(name) == page.text(name)


@pytest.mark.parametrize(
    "content", [b"", b"%PDF-1.7", b"a,b\n1,2.5\n2,3.5\n3,1.25\n4,9.5", b"PK\x03\x04junk"]
)
def test_a_bad_file_keeps_the_previous_table(student, content):
    page = student("your-data").upload(made_up()[2], "good.csv")
    before = dict(page.screen)
    assert len(page.upload(content, "bad.csv").notices) == 1
    assert page.screen == before


def test_a_refused_choice_keeps_the_previous_one(student):
    page = student("your-data")
    before = dict(page.screen)
    assert "looks like a measurement" in page.do("target", "3").notices[0]
    assert "at least one feature" in page.do("features", "").notices[0]
    assert page.screen == before


def test_an_ambiguous_decimal_mark_can_be_settled_afterward(student):
    rows = "\n".join(f"{1 + i % 7},{250 + i}\t{'ab'[i % 2]}" for i in range(40))
    page = student("your-data").upload(f"size\tlabel\n{rows}".encode())
    assert "could mean" in page.notices[0]
    assert page.do("decimal", "comma").lesson.trainer.data.X[0, 0] == 1.25


def test_small_units_are_not_penalized_away_and_a_new_table_starts_afresh(student):
    X, y, content = made_up(features=1)
    small = "conc,y\n" + "\n".join(f"{x[0] / 1000:.6f},{k}" for x, k in zip(X, y, strict=True))
    page = student("your-data").upload(small.encode())
    exact = Logit(y, add_constant(X / 1000)).fit(disp=0).params
    assert page.lesson.trainer.now.w == pytest.approx(exact[1:], rel=1e-6)
    assert "no penalty" in page.text("status")
    assert "weighs heavily on conc" in page.do("penalty", "l1").text("fit-note")
    page.do("threshold", "0.9").upload(content)
    assert (page.lesson.threshold, page.lesson.trainer.penalty) == (0.5, ("l2", 1))


def test_a_refused_file_does_not_hold_the_decimal_menu(student):
    page = student("your-data").upload(made_up()[2], "good.csv").upload(b"a,b", "bad.csv")
    assert page.do("decimal", "point").notices == []
    assert (page.text("source"), page.lesson.study.decimal) == ("good.csv", "point")


def test_a_wide_fit_can_resume(student):
    X = np.random.default_rng(0).normal(size=(400, 120)).round(2)
    rows = (",".join([*map(str, x), f"k{row % 10}"]) for row, x in enumerate(X))
    content = "\n".join([",".join([*(f"c{j}" for j in range(120)), "label"]), *rows]).encode()
    resume = student("your-data").upload(content).do("C", "0.1").do("step").reply["resume"]
    assert len(resume) > 20_000
    assert student("your-data").upload(content).do("resume", resume).reply["resume"] == resume


def test_two_downloads_in_one_request_both_arrive(student):
    page = student("your-data").ask(events=[["predictions", ""], ["script", ""]])
    assert [m["download"]["name"] for m in page.messages[:-1]] == ["predictions.csv", "fit.py"]


def test_the_positive_class_can_be_swapped(student):
    page = student("your-data")
    w = page.lesson.trainer.now.w
    assert page.do("positive", "1").lesson.trainer.now.w == pytest.approx(-w)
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
