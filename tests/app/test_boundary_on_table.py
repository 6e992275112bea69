"""Boundary on tables of every awkward kind."""

import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logreg_app import kit
from logreg_app.course.catalog import COURSE
from logreg_app.scenarios.packed import pack
from logreg_app.scenarios.tables import data_scenario
from logreg_core.datasets import Dataset


def table(*columns, rows=120, counted=False, separated=False):
    """Each column is a center and a spread, or None for 0s and 1s."""
    draws = np.random.default_rng(3)
    unit = draws.normal(size=(rows, len(columns)))
    z = unit @ np.resize([1.2, -0.9], len(columns))
    y = z > 0 if separated else draws.random(rows) < expit(z)
    X = [
        values > 0 if column is None else column[0] + column[1] * values
        for column, values in zip(columns, unit.T, strict=True)
    ]
    names = ("<i>mass</i>", "year", "c", "d")[: len(columns)]
    counts = draws.integers(1, 30, rows).astype(float) if counted else None
    data = Dataset(np.array(X, float).T, y.astype(np.intp), names, ("fail", "<b>pass"), counts)
    return replace(data_scenario(data), target="result")


TABLES = {
    "grams and years": table((4200, 800), (2008, 2)),
    "tiny": table((0.002, 0.0004), (-5, 1)),
    "one feature": table((30, 10)),
    "one switch": table(None),
    "four features": table((0, 1), None, (5, 2), (100, 20)),
    "counted": table((3, 1), None, rows=40, counted=True),
    "separated": table((3, 1), (3, 1), separated=True),
}
any_table = pytest.mark.parametrize("given", TABLES.values(), ids=TABLES)


def tried(opened, *events):
    opened.handle("try", "&".join(events))
    assert opened.screen.notices == []
    return opened.frame()


@any_table
def test_every_phrase_works_and_nothing_speaks_of_logins(given):
    opened, html = COURSE.open("boundary", table=given), COURSE.layout("boundary", True)["html"]
    for events in re.findall(r'data-try="([^"]*)"', html):
        opened.handle("guide", "map single sideview")
        frame = tried(opened, unescape(events))
    assert all(f"text:{name}" in frame for name in re.findall(r'bind="(words-\w+)"', html))
    tables = [opened.table("sideview"), opened.table("map" if given.axes[1] else "single")]
    markup = " ".join([html, *tables, *(v for key, v in frame.items() if key.startswith("html:"))])
    assert not re.search("login|attack|compromised", markup + str(frame), re.I)
    assert "<i>mass" not in markup and "<b>pass" not in markup


@pytest.mark.parametrize("name", ["one feature", "four features", "counted"])
def test_it_starts_unfitted_and_quotes_scikit_learns_fit(name):
    data, frame = TABLES[name].data, COURSE.open("boundary", table=TABLES[name]).frame()
    fit = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10)
    fit.fit(data.X, data.y, data.counts)
    loss = log_loss(data.y, fit.predict_proba(data.X), sample_weight=data.counts)
    assert frame["text:words-good_loss"] == f"{loss:.3f}"
    assert frame["text:words-best_accuracy"] == f"{fit.score(data.X, data.y, data.counts):.1%}"
    assert float(frame["text:log-loss"]) > loss + 0.01


@any_table
def test_each_question_can_be_answered_from_what_it_says(given):
    opened, X = COURSE.open("boundary", table=given), given.data.X

    def called():
        model = opened.lesson.run.now.model
        return np.average(X @ model.w + model.b > 0, weights=given.data.counts)

    for seed in range(25):
        for exercise in opened.exercises.values():
            question = exercise.in_round(seed)
            tried(opened, question.setup)
            if isinstance(question, kit.Calculate):
                said = re.findall(r"= (-?[\d.]+(?:e-?\d+)?)", question.text.replace("−", "-"))
                w, (b, *x) = np.split(
                    np.array([n.rstrip(".") for n in said], float), [len(said) // 2]
                )
                assert question.answer == pytest.approx(expit(w @ x + b))
            elif isinstance(question, kit.Predict):
                before = called()
                tried(opened, question.proof)
                ways = {1: "It rises", -1: "It falls", 0: "It stays the same"}
                assert question.answer == ways[np.sign(called() - before)]
            else:
                assert not question.check().right
                tried(opened, question.solution)
                assert question.check().right


def test_the_prose_follows_the_features_in_view():
    opened = COURSE.open("boundary", table=TABLES["four features"])
    assert opened.frame()["text:words-features"].endswith("x₂ is year")
    opened.handle("up", "4")
    assert opened.frame()["text:words-features"].endswith("x₂ is d")


def test_a_long_table_is_sampled_from_the_side_but_keeps_its_worst_row():
    opened = COURSE.open("boundary", "side=1", table=table((0, 1), (0, 1), rows=20_000))
    opened.frame()
    rows = opened.table("sideview")
    assert rows.count("<tr>") < 1100
    assert f"{opened.lesson.snapshot().losses.max():.3f}" in rows


def test_three_classes_get_the_reason_and_the_built_in_data():
    data = replace(TABLES["tiny"].data, y=np.arange(120) % 3, classes=("a", "b", "c"))
    opened = COURSE.open("boundary", "rate=3", table=replace(TABLES["tiny"], data=data))
    assert not opened.on_table and opened.link() == ""
    assert "built-in data" in opened.screen.notices[0]
    assert "result has 3 classes" in opened.screen.notices[0]


def test_one_feature_shows_the_data_alone_at_first_and_rings_a_picked_row(student):
    page = student("boundary@table", source={"packed": pack(given := TABLES["one feature"])})
    assert len(page.do("guide", "map single bare").layer("single.curve", "x")) == 0
    page.do("guide", "map single").do("pick", "3")
    assert len(page.layer("single.curve", "x")) > 0
    assert page.points("single.picked") == pytest.approx(
        np.array([[*given.data.X[2], given.data.y[2]]])
    )


def test_a_picked_row_has_its_probability_among_many_features(student):
    given = TABLES["four features"]
    page = student("boundary@table", "weights=1_0_0_0_0&pick=1", source={"packed": pack(given)})
    assert f"p = {expit(given.data.X[0, 0]):.3f}" in page.text("example")


def test_a_questions_line_leans_as_the_cases_do_when_each_value_is_in_both_classes():
    doses, lived = np.arange(1.0, 6), np.array([19.0, 15, 10, 5, 1])
    X, y = np.tile(doses, 2)[:, np.newaxis], np.repeat([1, 0], 5)
    data = Dataset(X, y, ("dose",), ("died", "lived"), np.append(lived, 20 - lived))
    opened = COURSE.open("boundary", table=data_scenario(data))
    for exercise in opened.exercises.values():
        tried(opened, exercise.in_round(0).setup)
        assert opened.lesson.run.now.model.w[0] < 0
