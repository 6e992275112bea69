import re
from html import unescape

import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from statsmodels.api import Logit, add_constant

from logreg_app.course.catalog import COURSE, TITLES
from logreg_app.lessons.churn.recovery import fitted
from logreg_core.datasets import customers, logins
from logreg_core.model import logit


def prose(slug):
    return " ".join(unescape(re.sub("<[^>]+>", "", COURSE.layout(slug)["html"])).split())


@pytest.mark.parametrize("slug", TITLES)
def test_no_figure_or_formula_is_left_unset(slug):
    assert not re.search(r"\[\[[A-Za-z]|\$|\\", prose(slug))
    assert "Your turn" in prose(slug)


@pytest.mark.parametrize(
    ("slug", "quoted"),
    [
        (
            "churn",
            ["0.76 for a customer of 1 month", "−0.22", "1.52 at 8", "0.818", "−2.4", "0.083"],
        ),
        (
            "odds",
            ["by 2.01", "by 0.41", "by 0.90", "82% to 90%", "8% to 15%", "by 2.26", "by 2.14"],
        ),
        ("threshold", ["only 5% of", "95% accurate"]),
        ("softmax", ["0.636, 0.234, 0.086, 0.032, 0.012"]),
    ],
)
def test_the_figures_in_the_prose(slug, quoted):
    assert [words for words in quoted if words not in prose(slug)] == []


def test_the_sigmoid_is_worked_out(student):
    lesson = student("sigmoid")
    assert lesson.text("worked") == "p = 1 1 + e −1.5 = 1 1.223 = 0.818"
    assert (lesson.do("z", "0").text("probability"), lesson.text("decision")) == ("0.500", "no")
    assert lesson.do("z", "-1000").text("probability") == "< 0.001"


@pytest.mark.parametrize(("feature", "most"), [("months", 48), ("tickets", 10)])
def test_the_straight_lines_sum_adds_up_as_shown(student, feature, most):
    lesson = student("churn", f"feature={feature}")
    for x in range(most + 1):
        text = lesson.do(f"at_{feature}", str(x)).text("fit-worked").replace("−", "-")
        b, sign, w, total = re.search(r"(\S+) ([+-]) (\S+) × \d+ = (\S+)", text).groups()
        assert (
            f"{float(b) + float(sign + w) * x:z.2f}"
            == total
            == lesson.text("prediction").replace("−", "-")
        )


def test_the_calculator_opens_with_its_examples(student):
    lesson = student("churn")
    assert lesson.text("sums").endswith("z 1.5 −2.4 0.0 1.5 p(churn) 0.818 0.083 0.500 0.818")
    assert lesson.do("load-B").layer("terms.down", "right") == pytest.approx([-1, -1.2, -0.9])


def test_fitting_recovers_the_churn_weights_within_sampling_error():
    data = customers(5000)
    oracle = Logit(data.y, add_constant(data.X, prepend=False)).fit(disp=0)
    values, margins = fitted(5000, 0)
    assert values == pytest.approx(oracle.params, abs=1e-6)
    assert margins == pytest.approx(2 * oracle.bse, rel=1e-5)
    assert (abs(values - [-0.1, 0.7, -0.9, -1.0]) < margins).all()


def test_log_loss_opens_with_both_extremes(student):
    lesson = student("log-loss")
    assert lesson.layer("cost.left-note", "text") == ["p = 0.01 costs 4.6"]
    assert lesson.layer("cost.right-note", "text") == ["p = 0.99 costs 0.01"]


def test_the_race_is_a_rout_from_a_wrong_start_and_a_tie_from_zero(student):
    lesson, even = student("log-loss"), student("log-loss", "w1=0&w2=0")
    lesson.train()
    even.train()
    assert re.findall(r"in (\d+) step", lesson.text("status")) == ["10", "256"]
    assert re.findall(r"in (\d+) step", even.text("status")) == ["1", "1"]


def test_the_three_scales_are_linked(student):
    lesson = student("odds").do("p", "80%")
    assert lesson.screen["control:odds"]["text"] == "4"
    assert lesson.do("odds", "0.25").screen["control:p"]["text"] == "0.2"
    assert "4.48 → 9.03 82% → 90%" in lesson.text("shifts")


@pytest.mark.parametrize("threshold", [0.05, 0.3, 0.8])
def test_line_rings_and_counts_follow_the_threshold(student, threshold):
    lesson, data = student("threshold", f"threshold={threshold}"), logins()
    model = Logit(data.y, add_constant(data.X, prepend=False)).fit(disp=0)
    alerts = model.predict() > threshold
    on_line = lesson.points("map.line") @ model.params[:2] + model.params[2]
    assert on_line == pytest.approx([logit(threshold)] * 2, abs=1e-5)
    assert lesson.points("map.mistakes").tolist() == data.X[alerts != data.y].tolist()
    assert lesson.text("precision") == f"{precision_score(data.y, alerts):.1%}"
    assert lesson.text("recall") == f"{recall_score(data.y, alerts):.1%}"
    assert lesson.text("log-loss") == "0.271"
    assert f"{roc_auc_score(data.y, model.predict()):.3f}" in lesson.text("roc-summary")


def test_never_alerting_on_rare_attacks(student):
    lesson = student("threshold", "data=rare").do("never")
    assert [lesson.text(name) for name in ("accuracy", "precision", "recall")] == [
        "95.0%",
        "–",
        "0.0%",
    ]
    assert lesson.do("miss", "3").do("cheapest").lesson.threshold == 0.25


def test_only_l1_gives_exact_zeros_and_a_penalty_helps_held_out_loss(student):
    lesson = student("regularization", "C=0.1")
    assert "0 of 10" in lesson.text("status")
    penalized = float(lesson.text("held-out"))
    assert "8 of 10" in lesson.do("penalty", "l1").text("status")
    assert float(lesson.do("penalty", "none").text("held-out")) > 2 * penalized


def test_changing_c_during_training_keeps_the_weights(student):
    lesson = student("regularization", "data=separable&penalty=none")
    assert "No best weights" in lesson.text("status")
    lesson.train(most_seconds=4)
    before, run = lesson.lesson.run.now, lesson.lesson.run
    assert "grow forever" in lesson.text("status")
    lesson.do("penalty", "l2").do("C", "0.5")
    assert run.now is before
    assert lesson.reply["running"]
    lesson.train()
    assert run.now.model.w == pytest.approx(run.goal.solution.w, abs=1e-3)


def test_a_huge_rate_with_a_strong_penalty_stays_finite(student):
    lesson = student("regularization", "C=0.000001&rate=1000")
    lesson.train(most_seconds=3)
    assert np.isfinite(float(lesson.text("log-loss")))


def test_softmax_ignores_a_shift_and_trains(student):
    lesson = student("softmax")
    chances = ["0.636", "0.234", "0.086", "0.032", "0.012"]
    for shift in ("0", "7.5", "1e6"):
        assert re.findall(r"0\.\d{3}\b", lesson.do("shift", shift).text("scores")) == chances
    opening = float(lesson.text("accuracy")[:-1])
    assert lesson.train() < 8
    assert "Reached the optimum" in lesson.text("status")
    assert float(lesson.text("accuracy")[:-1]) > opening + 15


def test_c_acts_whenever_training_is_not_under_way(student):
    lesson = student("regularization").do("step").do("C", "0.05")
    assert lesson.text("log-loss") == student("regularization", "C=0.05").text("log-loss")
    assert lesson.do("undo").text("steps") == "1"
    assert lesson.do("penalty", "none").screen["attributes:strength"] == {"inert": True}


@pytest.mark.parametrize(
    ("slug", "query", "name", "words"),
    [
        ("regularization", "penalty=l1&C=0.01", "status", "10 of 10 weights are exactly 0.$"),
        ("odds", "z=4.595", "shifts", "99.0% → 99.5%$"),
        ("odds", "change=month", "shifts", "8.3% → 7.6%"),
        ("log-loss", "y=0&p=0.9999999", "cost-worked", r"−ln\(1 − 0.9999999\) = 16.118"),
        ("log-loss", "p=0.25", "charges", "log loss gradient −0.99 −0.01 −0.75"),
        ("threshold", "miss=1000000", "status", "training logins: 6 × 1,000,000 "),
        ("threshold", "threshold=0.035", "matrix", " 1 attack missed"),
        ("churn", "customers=50&seed=9", "recovery-status", "separated"),
    ],
)
def test_sentences_are_true_of_the_state(student, slug, query, name, words):
    assert re.search(words, student(slug, query).text(name))


def test_the_box_shows_the_threshold_that_is_used(student):
    lesson = student("threshold", "miss=150").do("cheapest")
    assert lesson.screen["control:threshold"]["text"] == str(lesson.lesson.threshold) == "0.00662"


def test_a_bar_grows_with_its_weight(student):
    lesson, heights = student("regularization", "data=separable&penalty=none"), []
    for _ in range(3):
        lesson.ask(events=[["step", ""]] * 60)
        heights.append(float(re.search(r"height:([\d.]+)%", lesson.screen["html:weights"])[1]))
    assert heights[0] < heights[1] < heights[2]


def test_train_says_so_when_zero_weights_are_already_best(student):
    lesson = student("regularization", "penalty=l1&C=0.01").do("train", "train")
    assert lesson.text("status").startswith("This is the optimum")


@pytest.mark.parametrize(
    ("slug", "link"),
    [
        ("sigmoid", "z=20"),
        ("log-loss", "p=0.001&w1=-1.25&steps=30"),
        ("threshold", "threshold=0.004&view=histograms"),
        ("softmax", "x1=3.14"),
        ("descent", "w1=0.123&view=landscape"),
    ],
)
def test_escape_on_a_plot_changes_no_number(student, slug, link):
    page = student(slug, link)
    before = page.link
    for chart in re.findall(r'data-chart="([^"]+)"', COURSE.layout(slug)["html"]):
        assert page.do(chart, {"kind": "Escape"}).link == before, chart
