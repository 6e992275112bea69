import re

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from logreg_app.kit import Dice
from logreg_core import datasets


def fitted_by_sklearn(X, y, degree, C):
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), model).fit(X, y)


def test_the_product_takes_the_crossed_logins_from_a_coin_toss_to_a_good_fit(student):
    data, lesson = datasets.logins("crossed"), student("curves")
    product = np.column_stack([data.X, data.X.prod(axis=1)])
    for terms, X, expected in ("", data.X, "53.0%"), ("x1x2", product, "95.5%"):
        p = sm.Logit(data.y, sm.add_constant(X)).fit(disp=0).predict()
        assert lesson.do("terms", terms).text("accuracy") == expected
        assert f"{np.mean((p > 0.5) == data.y):.1%}" == expected
        assert lesson.text("log-loss") == f"{log_loss(data.y, p):.3f}"


@pytest.mark.parametrize(
    ("kind", "degree", "C"),
    [("ring", 1, 1e4), ("ring", 2, 1e4), ("noisy", 2, 1e4), ("noisy", 8, 1e4), ("noisy", 8, 10)],
)
def test_the_scores_the_equation_and_the_boundary_are_scikit_learns(student, kind, degree, C):
    data, n = (datasets.ring(n=400), 200) if kind == "ring" else (datasets.noisy_arch(), 60)
    X, y = data.X / 5 - 1, data.y
    theirs = fitted_by_sklearn(X[:n], y[:n], degree, C)
    lesson = student("curves", f"data={kind}&degree={degree}&C={C}")
    halves = (slice(n), "accuracy", "log-loss"), (slice(n, None), "held-accuracy", "held-out")
    for rows, accuracy, loss in halves:
        assert lesson.text(accuracy) == f"{theirs.score(X[rows], y[rows]):.1%}"
        losses = np.logaddexp(0, theirs.decision_function(X[rows]) * (1 - 2 * y[rows]))
        assert lesson.text(loss) == f"{losses.mean():.3f}"

    written = re.findall("<b>(.*?)</b>", lesson.screen["html:sum"])
    weights = [float(text.replace("−", "-").replace(" ", "")) for text in written]
    assert weights == pytest.approx([*theirs[1].coef_[0], *theirs[1].intercept_], abs=0.051)

    # Each point of the curve has both classes within a four-hundredth of the plot.
    curve = lesson.points("map.line")
    curve = curve[~np.isnan(curve[:, 0])] / 5 - 1
    nudges = 0.005 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    around = np.array([theirs.predict(curve + nudge) for nudge in nudges])
    assert len(curve) > 100
    assert np.ptp(around, axis=0).all()


def test_the_held_out_servers_are_drawn_with_the_small_set(student):
    lesson, data = student("curves", "data=noisy"), datasets.noisy_arch()
    assert np.array_equal(lesson.points("map.held-1"), data.X[60:][data.y[60:] == 1])
    assert len(lesson.points("map.points")) == 60


@pytest.mark.parametrize("query", ["terms=x1x2", "data=ring&degree=2", "data=noisy&degree=8"])
def test_training_goes_from_zero_to_the_exact_fit_and_survives_a_reload(student, query):
    lesson = student("curves", query)
    exact = lesson.text("held-out")
    assert float(lesson.do("step").text("log-loss")) > 0.5
    assert 1 < lesson.train() < 6
    assert "Reached the optimum" in lesson.text("status")
    assert float(lesson.text("held-out")) == pytest.approx(float(exact), abs=0.002)
    assert student("curves", lesson.link).shown == lesson.shown
    assert lesson.do("reset").text("held-out") == exact


def test_the_boxes_and_the_degree_agree(student):
    lesson = student("curves").do("degree", "5")
    assert lesson.screen["control:terms"]["value"] == "x1x2_x1x1_x2x2"
    assert lesson.do("terms", "x1x1").value("degree") == 2
    assert "with 3 terms" in student("curves", lesson.link).text("status")
    assert "with 20 terms" in lesson.do("undo").text("status")
    assert lesson.do("terms", "").value("degree") == 1


@pytest.mark.parametrize("seed", range(20))
def test_the_answers_follow_from_the_words_of_the_questions(student, seed):
    lesson = student("curves")
    asked = {name: make(Dice(str(seed))) for name, make in lesson.lesson.questions().items()}

    words = asked["product"].text.replace("−", "-").replace("- ", "-")
    w, b, x1, x2 = map(float, re.findall(r"-?[0-9]+\.?[0-9]*", words))
    assert asked["product"].answer == pytest.approx(1 / (1 + np.exp(-(w * x1 * x2 + b))))

    shape = asked["shape"]
    lesson.ask(events=[event.split("=") for event in f"data=ring&{shape.proof}".split("&")])
    curve = lesson.points("map.line")
    across, up = np.nanmax(curve, axis=0) - np.nanmin(curve, axis=0) > 10
    outline = "level|top" if across else "upright|left" if up else "oval"
    assert re.search(outline, shape.answer)
    assert shape.answer.startswith("In") == (lesson.lesson.snapshot().model.b > 0)

    calm, data = asked["calm"], datasets.noisy_arch()
    degree, low, high = map(float, re.findall(r"\d+\.?\d*", calm.text))
    X = data.X / 5 - 1
    theirs = fitted_by_sklearn(X[:60], data.y[:60], int(degree), float(calm.solution[2:]))
    assert low < np.logaddexp(0, theirs.decision_function(X) * (1 - 2 * data.y))[60:].mean() < high
