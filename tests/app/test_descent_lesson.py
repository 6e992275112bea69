import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.preprocessing import StandardScaler

from logreg_app import kit
from logreg_app.course.catalog import COURSE
from logreg_app.lessons.descent.plan import login_plan
from logreg_core.datasets import logins

DATA, START = logins(), np.array([-0.2, 0.6, -2.5])


def oracle(X=DATA.X, y=DATA.y):
    return sm.Logit(y, sm.add_constant(X, prepend=False))


def slope(model, at):
    return -model.score(at) / len(model.endog)


def loss(model, at):
    return -model.loglike(at) / len(model.endog)


def numbers_in(text):
    plain = re.sub("<sub>.</sub>|<[^>]+>", "", str(text)).replace("−", "-")
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", plain)]


def weights(page):
    return np.array([page.value(name) for name in ("w1", "w2", "b")])


def lines(page):
    """Each update's old value, rate, gradient and, once it is taken, its result."""
    return [numbers_in(line) for line in page.screen["html:update"].split("new ")[1:]]


def test_the_first_step_is_the_textbooks(student):
    page = student("descent")
    assert [page.text(name) for name in ("accuracy", "log-loss", "steps")] == [
        "65.0%",
        "0.679",
        "0",
    ]
    assert lines(page) == [[-0.2, 0.1, -1.572], [0.6, 0.1, -0.697], [-2.5, 0.1, -0.107]]
    assert [line[2:] for line in lines(page.do("step"))] == [
        [-1.572, -0.043],
        [-0.697, 0.670],
        [-0.107, -2.489],
    ]
    assert_allclose(weights(page), START - 0.1 * slope(oracle(), START))
    assert "lowered the loss from 0.679 to 0.527" in page.text("status")


@pytest.mark.parametrize(
    ("name", "rate", "losses"),
    [
        ("crawl", 0.01, "0.651, 0.628, 0.610"),
        ("zigzag", 0.3, "0.814, 0.564, 0.792"),
        ("bounce", 1, "3.155, 3.079, 8.919"),
    ],
)
def test_a_rates_path_is_drawn_and_quoted(student, name, rate, losses):
    page, path = student("descent", f"view=landscape&rate={rate}"), [START]
    for quoted in losses.split(", "):
        path.append(path[-1] - rate * slope(oracle(), path[-1]))
        assert_allclose(page.points("landscape.next")[1], path[-1][:2])
        assert set(page.layer("landscape.promise", "text")) <= {quoted}
        assert page.do("step").text("log-loss") == f"{loss(oracle(), path[-1]):.3f}" == quoted
    assert page.lesson.numbers()[name] == losses
    assert_allclose(page.points("landscape.path"), np.array(path)[:, :2])
    left, right, bottom, top = page.screen["axes:landscape"]["box"]
    assert all(left < w1 < right and bottom < w2 < top for w1, w2, _ in path)
    assert ("overshot" in page.text("status")) == (rate > 0.01)


@pytest.mark.parametrize("link", ["", "b=-7.8", "w1=3.4&w2=2.8", "sample=five"])
def test_each_rings_label_is_the_loss_there_at_the_bias_on_screen(student, link):
    page = student("descent", f"view=landscape&{link}")
    data, b = page.lesson.run.data, page.value("b")
    levels = page.layer("landscape.levels", "text").astype(float)
    there = [loss(oracle(data.X, data.y), np.append(w, b)) for w in page.points("landscape.levels")]
    assert len(levels) >= 3
    assert_allclose(there, levels, rtol=0.04)
    assert numbers_in(page.text("landscape-cut")) == [b]


def test_standardizing_takes_56_steps_for_3585(student):
    scaler, quoted = StandardScaler().fit(DATA.X), student("descent").lesson.numbers()
    scaled = np.append(START[:2] * scaler.scale_, START[2] + START[:2] @ scaler.mean_)
    counts = []
    for model, at, rate in (oracle(), START, 0.1), (oracle(scaler.transform(DATA.X)), scaled, 1):
        best, steps = loss(model, model.fit(disp=0).params), 0
        while loss(model, at) > best + 0.001:
            at, steps = at - rate * slope(model, at), steps + 1
        counts.append(f"{steps:,}")
    assert counts == [quoted["raw_steps"], quoted["standardized_steps"]] == ["3,585", "56"]

    page, model = (
        student("descent", "standardize=1&rate=1").do("step"),
        oracle(scaler.transform(DATA.X)),
    )
    gradient = slope(model, scaled)
    assert_allclose(lines(page), np.c_[scaled, [1] * 3, gradient, scaled - gradient], atol=5e-4)
    boundary = student("boundary").do("step").value("b")
    assert numbers_in(quoted["standardized_b"]) == [round(boundary, 3)]
    assert boundary == page.value("b") < START[2] < numbers_in(quoted["new_b"])[0]


def test_a_visitor_does_not_pay_for_the_long_run(student):
    login_plan().lanes.clear()
    student("descent", "view=speed").do("step")
    assert login_plan().lanes == {}


def test_the_five_logins_can_be_checked_by_hand(student):
    page = student("descent", "sample=five")
    X = np.array([[8, 6.4], [0, 2], [5, 2.4], [7, 4.5], [2, 5.2]])
    y, at = np.array([1, 0, 1, 0, 0]), START
    for _ in range(3):
        z = X @ at[:2] + at[2]
        error = expit(z) - y
        by_hand = np.c_[[1, 2, 3, 8, 12], X, y, z, expit(z), error, error[:, None] * X]
        html = page.do("step").screen["html:worksheet"].replace("<td>", " ")
        *rows, means = map(numbers_in, html.split("<tr>")[2:])
        assert_allclose(rows, by_hand, atol=5.1e-4)
        assert_allclose(means, by_hand[:, -3:].mean(axis=0), atol=5.1e-4)
        assert [line[2] for line in lines(page)] == [*means[1:], means[0]]
        at = at - 0.1 * slope(oracle(X, y), at)
        assert_allclose(weights(page), at)


def test_arrows_are_as_long_as_the_errors_and_point_where_the_line_would_suit_them(student):
    page = student("descent", "sample=five")
    sizes = []
    for label in 0, 1:
        tails, tips = page.points(f"map.pulls{label}").reshape(-1, 6, 2).transpose(1, 0, 2)[:2]
        errors = expit(tails @ START[:2] + START[2]) - label
        sizes += list((tips - tails) @ START[:2] / errors)
    assert len(sizes) == 5
    assert sizes[0] > 0
    assert_allclose(sizes, sizes[0], rtol=1e-4)
    page.do("map", {"kind": "press", "x": 5, "y": 2.4})
    assert "0.113 − 1 = −0.887" in page.text("pull")
    assert page.link == "sample=five&pick=3"


def test_the_lines_are_of_the_step_on_screen_after_a_rewind_a_reload_or_a_new_rate(student):
    page = student("descent", "rate=0.3")
    page.train(most_seconds=6)
    page.do("train", "pause").do("rate", "0.02")
    assert page.lesson.run.history.is_thinned
    for place in "7", "120", "999":
        shown = np.array(lines(page.do("scrub", place)))
        assert_allclose(shown[:, 3], weights(page), atol=5.1e-4)
        assert_allclose(shown[:, 0] - 0.3 * shown[:, 2], shown[:, 3], atol=1.2e-3)
        assert lines(student("descent", page.link)) == lines(page)


def test_a_step_shows_its_own_picture_and_the_landscape_takes_a_start(student):
    page = student("descent").do("guide", "landscape rate")
    assert not page.screen["attributes:landscape"]["hidden"]
    page.do("landscape", {"kind": "press", "x": 0.512, "y": 0.25})
    assert page.link == "w1=0.51&w2=0.25"
    assert page.do("landscape", {"kind": "ArrowRight"}).link == "w1=0.55&w2=0.25"
    assert page.do("guide", "").screen["attributes:landscape"]["hidden"]


def test_the_landscape_leaves_hidden_weights_alone(student):
    page = student("descent", "view=landscape&hide=w1")
    assert page.do("landscape", {"kind": "press", "x": 0.5, "y": 0.2}).link == "view=landscape"


@pytest.mark.parametrize("view", ["map", "landscape", "speed"])
@pytest.mark.parametrize(
    "link", ["w1=0&w2=0", "w1=1e100&w2=-1e100", "b=-1e100", "rate=1000&sample=five&standardize=1"]
)
def test_extreme_weights_are_drawn(student, view, link):
    page = student("descent", f"view={view}&{link}").do("step").do("step")
    assert page.notices == []
    assert not re.search("nan|inf", page.text("update") + page.text("status"))


def test_the_other_figures_in_the_prose(student):
    quoted, model = student("descent").lesson.numbers(), oracle()
    five, best = [0, 1, 2, 7, 11], model.fit(disp=0).params
    errors, after = model.predict(START) - DATA.y, START - 0.1 * slope(model, START)
    expected = {
        "p_3 error_3 error_18": [errors[2] + 1, errors[2], errors[17]],
        "five_dw1 five_dw2 five_db": slope(oracle(DATA.X[five], DATA.y[five]), START),
        "dw1 dw2 db": slope(model, START),
        "new_w1 new_w2 new_b": after,
        "first_loss second_loss best_loss": [loss(model, at) for at in (START, after, best)],
        "best_b": [round(best[2], 1)],
    }
    for names, values in expected.items():
        assert [numbers_in(quoted[name])[0] for name in names.split()] == list(np.round(values, 3))


def questions(key, count=40):
    opened = COURSE.open("descent")
    template = opened.lesson.questions()[key]
    return opened, [template(kit.Dice(str(seed))) for seed in range(count)]


def test_the_calculations_by_hand():
    for question in questions("gradient")[1]:
        attack, p, normal, q = numbers_in(question.text)
        assert question.answer == pytest.approx(((p - 1) * attack + q * normal) / 2)
    for question in questions("new-weight")[1]:
        old, gradient, rate = numbers_in(question.text)
        assert question.answer == pytest.approx(old - rate * gradient)
        at = np.array(numbers_in(re.sub("w[12]", "", question.setup))[1:4])
        assert gradient in slope(oracle(), at).round(3)


def test_the_prediction_comes_true():
    opened, asked = questions("which-way")
    for question in asked:
        opened.handle("try", f"{question.setup}&{question.proof}")
        run, old = opened.lesson.run, numbers_in(question.text)[0]
        name = re.search("Say that (.*?) is", question.text.striptags())[1]
        new = run.now.model.flat[["w1", "w2", "b"].index(name)]
        moves = ["It falls", "It stays the same", "It rises"]
        assert question.answer == moves[1 + int(np.sign(round(new, 3) - old))]
    assert {question.answer for question in asked} == set(moves)


def test_the_best_rate_is_within_the_sliders_reach_and_a_classmates_seldom_is():
    opened, asked = questions("best-rate")
    notches, passes = [f"{10**power:.2g}" for power in np.arange(-2, 0.48, 0.02)], []
    for question in asked:
        opened.handle("try", question.setup)
        start, goal = opened.lesson.run.start.flat, numbers_in(question.text)[0]
        model, down = oracle(), slope(oracle(), start)
        assert sum(loss(model, start - float(rate) * down) <= goal for rate in notches) >= 2
        for other in asked[:12]:
            opened.handle("try", f"{question.setup}&{other.solution}")
            passes += [question.check().right] * (other is not question)
        opened.handle("try", f"{question.setup}&rate=3&step")
        assert "lower rate" in question.check().explanation
        opened.handle("try", f"{question.setup}&rate=0.01&step")
        assert "higher rate" in question.check().explanation
    assert np.mean(passes) < 0.1
