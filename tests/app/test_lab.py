"""`Lab` as a program uses it, with no browser."""

import json
import subprocess
import sys
from html import unescape
from importlib.resources import files

import numpy as np
import pandas as pd
import panel as pn
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logreg_app import Lab
from logreg_app.course.catalog import TITLES
from logreg_core import FitWarning
from logreg_core.datasets import logins

PENGUINS = files("logreg_assets") / "samples" / "penguins.csv"


@pytest.fixture
def pupils():
    dice = np.random.default_rng(0)
    table = pd.DataFrame({"hours": dice.uniform(0, 0.9, 120), "sleep": dice.normal(420, 60, 120)})
    z = 5 * (table.hours - 0.45) + (table.sleep - 420) / 60
    return table.assign(passed=(z > dice.logistic(size=120)).astype(int))


def exact(X, y):
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, y)


class Screen:
    """One place where a lab is displayed."""

    def __init__(self, lab):
        self.shown, self.slug = {}, lab._shared.slug
        self.visit = lab._shared.connect(lambda text: self.shown.update(json.loads(text)["frame"]))
        self.ask(open="w1=9", layout=True)

    def ask(self, **request):
        self.visit.receive(json.dumps({"id": 1, "lesson": self.slug, **request}))
        return self


def test_it_is_the_login_lab_and_trains_with_no_browser():
    lab, data = Lab(), logins()
    assert (lab.w1, lab.w2, lab.b, lab.accuracy, lab.steps, lab.link) == (
        -0.2,
        0.6,
        -2.5,
        0.65,
        0,
        "",
    )
    lab.step()
    assert (lab.steps, lab.log_loss < 0.679) == (1, True)
    lab.train()
    best = exact(data.X, data.y)
    assert [lab.w1, lab.w2, lab.b] == pytest.approx([*best.coef_[0], *best.intercept_], abs=2e-3)
    assert (lab.steps, lab.accuracy) == (366, lab.model.score(data.X, data.y))
    assert lab.log_loss == pytest.approx(log_loss(data.y, lab.model.predict_proba(data.X)))
    lab.reset()
    assert (lab.w1, lab.steps) == (-0.2, 0)


def test_python_and_every_screen_follow_each_other():
    lab, other = Lab(w1=0.5), Lab()
    first, second, seen = Screen(lab), Screen(lab), []
    lab.param.watch(lambda event: seen.append((event.new, lab.w2)), "accuracy")
    bound = pn.bind(lambda loss: f"{loss:.3f}", lab.param.log_loss)
    lab.param.update(w1=0.87, w2=0.64, b=-5.79)
    assert first.shown["text:accuracy"] == second.shown["text:accuracy"] == "82.5%"
    assert (seen, bound()) == ([(0.825, 0.64)], "0.402")
    first.ask(events=[["w2", "1.25"], ["data", "rare"]])
    assert (lab.w2, lab.data, second.shown["control:w2"]["value"]) == (1.25, "rare", "1.25")
    second.visit.close()
    lab.reset()
    assert (first.shown["control:w1"]["value"], second.shown["control:w1"]["value"]) == (
        "0.5",
        "0.87",
    )
    assert (other.w1, other.data) == (-0.2, "overlapping")


def test_a_watcher_may_set_the_lab():
    lab = Lab()
    lab.param.watch(lambda event: setattr(lab, "w2", event.new), "w1")
    assert Screen(lab).ask(events=[["w1", "1.5"]]).shown["control:w2"]["value"] == "1.5"
    assert lab.model.coef_.tolist() == [[1.5, 1.5]]


@pytest.mark.parametrize("name", ["accuracy", "log_loss", "steps"])
def test_the_readouts_cannot_be_set(name):
    with pytest.raises(TypeError, match="onstant"):
        setattr(Lab(), name, 1)


@pytest.mark.parametrize(
    ("name", "value"), [("w1", np.nan), ("w1", "a"), ("rate", 0), ("data", "x")]
)
def test_a_bad_value_raises_and_changes_nothing(name, value):
    lab = Lab()
    before = lab.param.values()
    with pytest.raises(ValueError, match=name):
        setattr(lab, name, value)
    assert (lab.param.values(), lab.link) == (before, "")


@pytest.mark.parametrize("form", ["frame", "dict", "path", "arrays", "named arrays"])
def test_every_form_of_a_table_gives_the_same_lab_in_its_own_units(pupils, tmp_path, form):
    X, y = pupils[["hours", "sleep"]], pupils.passed
    pupils.to_csv(tmp_path / "pupils.csv", index=False)
    tables = {"frame": pupils, "dict": pupils.to_dict("list"), "path": tmp_path / "pupils.csv"}
    if form in tables:
        lab = Lab(tables[form], target="passed", features=["hours", "sleep"])
    else:
        lab = Lab(X, y) if form == "named arrays" else Lab(X.to_numpy(), y.tolist())
    assert np.array_equal(lab.dataset.X, X)
    titles = Screen(lab).shown["axes:map"]["titles"]
    assert titles[0] == ("feature 1 (x₁)" if form == "arrays" else "hours (x₁)")
    lab.train()
    best = exact(X, y)
    assert [lab.w1, lab.w2] == pytest.approx(best.coef_[0], rel=1e-3)
    assert lab.model.predict(X).tolist() == best.predict(X).tolist()
    for name in ("w1", "w2", "b"):
        low, high = lab.param[name].softbounds
        assert low < getattr(lab, name) < high < 20 * abs(getattr(lab, name))


def test_one_feature_many_features_and_several_classes(pupils):
    single = Lab(pupils, target="passed", features="hours")
    assert (single.w2, Screen(single).shown["attributes:single"]) == (None, {"hidden": False})
    with pytest.raises(ValueError, match="one feature"):
        single.w2 = 1
    wide = Lab(PENGUINS, target="sex", w1=0.25)
    assert "slice" in Screen(wide).shown["html:example"]
    assert wide.model.coef_[0, 0] == 0.25
    assert "rows left out" in " ".join(wide.notes)
    species = Lab(
        PENGUINS, target="species", features=["bill_length_mm", "flipper_length_mm"], rate=5
    )
    species.train()
    assert (species.w1, species.accuracy > 0.95) == (None, True)
    assert species.model.predict([[39, 190], [48, 220]]).tolist() == ["Adelie", "Gentoo"]


def test_separated_data_gets_l2_and_says_so():
    lab = Lab([[1.0], [2.0], [3.0], [4.0]], ["no", "no", "yes", "yes"])
    lab.train()
    assert lab.w1 == pytest.approx(0.958, abs=1e-3)
    assert "perfectly separated" in Screen(lab).shown["html:warning"]


def test_a_run_that_cannot_end_is_stopped_with_a_warning():
    lab = Lab(data="separable")
    with pytest.warns(FitWarning, match="separated"):
        lab.train(max_steps=300)
    assert lab.steps == 300


@pytest.mark.parametrize("slug", TITLES)
def test_any_lesson_opens_and_its_link_is_the_courses(student, slug):
    lab = Lab(lesson=slug)
    assert Screen(lab).shown == student(slug).screen
    assert lab.link == ("" if slug == "boundary" else f"lesson={slug}")


def test_settings_go_by_their_link_names(student):
    lab = Lab(lesson="threshold", threshold=0.2, data="rare")
    assert lab.link == "lesson=threshold&data=rare&threshold=0.2"
    lab.threshold = 0.9
    assert f"{lab.accuracy:.1%}" == student("threshold", lab.link).text("accuracy")
    assert Lab(lesson="log-loss", y=0, steps=40).steps == 40
    assert Lab(lesson="your-data", target="species").link.startswith("lesson=your-data&target=1")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda t: Lab(t, target="pased"), 'no column "pased"'),
        (lambda t: Lab(t, target="passed", features=["hours", "naps"]), 'no column "naps"'),
        (lambda t: Lab(t), "target="),
        (
            lambda t: Lab(t.assign(hours=t.hours.mask(t.index == 7)), target="passed"),
            "hours .*NaN.* row 7",
        ),
        (lambda t: Lab(t[t.passed == 1], target="passed"), "every row"),
        (lambda t: Lab([[1, np.nan], [2, 3]], [0, 1]), "NaN in row 0"),
        (lambda t: Lab(t[["hours"]], [1] * 120), "two classes"),
        (lambda t: Lab(t[["hours"]], [0, 1]), "120 rows"),
        (lambda t: Lab(t.to_numpy()), "both X and y"),
        (lambda t: Lab(t, target="hours"), "measurement"),
        (lambda t: Lab("no such file.csv", target="y"), "no such file"),
        (lambda t: Lab(t, target="passed", lesson="odds"), "a table or a lesson"),
        (lambda t: Lab(lesson="treshold"), "The lessons are: sigmoid"),
        (lambda t: Lab(lesson="threshold", treshold=0.2), "Did you mean threshold"),
        (lambda t: Lab(lesson="threshold", threshold=2), "from 0 to 1"),
        (lambda t: Lab(gradient=3), "must be a function"),
        (lambda t: Lab(lesson="odds").train(), "nothing to train"),
    ],
)
def test_bad_arguments_raise_at_once_with_the_cause(pupils, make, words):
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=words):
        make(pupils)


def errors(X, y, w, b):
    return 1 / (1 + np.exp(-(X @ w + b))) - y


def right(X, y, w, b):
    return X.T @ errors(X, y, w, b) / len(y), errors(X, y, w, b).mean()


def test_a_students_own_gradient_drives_the_run_and_cannot_spoil_it():
    def in_place(X, y, w, b):
        slopes = right(X, y, w, b)
        X[:], w[:] = 0, 0
        return slopes

    lab, plain = Lab(gradient=in_place), Lab()
    lab.train()
    plain.train()
    assert (lab.steps, lab.w1) == (366, pytest.approx(plain.w1))
    assert "Your gradient agrees" in Screen(lab).shown["html:status"]


@pytest.mark.parametrize(
    ("gradient", "words", "steps"),
    [
        (lambda X, y, w, b: 1 / 0, "raised ZeroDivisionError at “.*1 / 0", 0),
        (lambda X, y, w: 0, r"called as gradient\(X, y, w, b\)", 0),
        (lambda X, y, w, b: None, "two things, dw and db, but it returned None", 0),
        (lambda *given: right(*given)[0], "two things", 0),
        (
            lambda *given: right(*given)[::-1],
            r"dw has shape \(\), but it must have shape \(2,\)",
            0,
        ),
        (lambda *given: (right(*given)[0], errors(*given)), "db has shape .* Take the mean", 0),
        (lambda X, y, w, b: (w * np.nan, 0), "dw holds nan", 0),
        (lambda *given: [-part for part in right(*given)], "wrong sign", 1),
        (lambda *given: [200 * part for part in right(*given)], "200 times too large", 1),
        (lambda *given: (right(*given)[0], 0), "db is 0 where the true one is −0.107", 1),
    ],
)
def test_a_faulty_gradient_is_explained_and_nothing_is_lost(gradient, words, steps):
    lab = Lab(gradient=gradient)
    with pytest.warns(FitWarning, match=words) as warned:
        lab.step()
    screen = Screen(lab)
    assert (lab.steps, unescape(screen.shown["html:status"])) == (steps, str(warned[0].message))
    screen.ask(events=[["train", "train"]]).ask(elapsed=500).ask(events=[["scrub", "0"]])
    assert (lab.w1, lab.w2, lab.b) == (-0.2, 0.6, -2.5)


def test_it_loads_no_panel_until_a_layout_asks():
    code = "import sys, logreg_app as a; a.Lab()._repr_mimebundle_(); print('panel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("words", [("normal", "abnormal"), ("no", "yes")])
def test_the_model_suits_scikit_learns_metrics_and_the_tables_own_rows(pupils, words):
    table = pupils.assign(
        passed=np.array(words)[pupils.passed], club=["chess", "choir", "none"] * 40
    )
    lab = Lab(table.assign(late=table.index % 7 == 0), target="passed", C=0.5, positive=None)
    lab.train()
    X = lab.encode(table.assign(late=table.index % 7 == 0).drop(columns="passed"))
    assert log_loss(table.passed, lab.model.predict_proba(X)) == pytest.approx(lab.log_loss)
    assert lab.model.score(lab.dataset.X, lab.dataset.y) == lab.accuracy
    assert (lab.penalty, lab.model.C) == ("l2", 0.5)
    assert clone(lab.model).fit(X, table.passed).coef_ == pytest.approx(lab.model.coef_, abs=1e-3)
    with pytest.raises(ValueError, match=r'row 0.*club is "judo"'):
        lab.encode(table.assign(club="judo", late=True))


def test_an_update_is_taken_whole_or_not_at_all(pupils):
    lab = Lab(pupils, target="passed", features="hours", penalty=None)
    lab.step()
    before = lab.param.values(), lab.link
    for changes in {"w1": 2, "rate": 0}, {"w1": 2, "w2": 1}:
        with pytest.raises(ValueError, match=r"rate|w2"):
            lab.param.update(changes)
        assert (lab.param.values(), lab.link) == before
    lab.dataset.X[:] = 0
    with pytest.raises(AttributeError, match="Did you mean rate"):
        lab.rates = 3
    assert lab.dataset.X.any()


def test_a_sliders_range_follows_the_feature_in_view(pupils):
    lab = Lab(pupils, target="passed")
    reach = lab.param.w2.softbounds
    lab.across = "sleep"
    assert lab.param.w1.softbounds == reach
    with pytest.raises(ValueError, match="one of hours, sleep"):
        lab.across = "naps"


def test_labels_come_back_as_they_were_given(tmp_path):
    X = [[1], [2], [3], [4]]
    assert Lab(X, ["v1.0", "v2.0", "v1.0", "v2.0"]).dataset.classes == ("v1.0", "v2.0")
    (tmp_path / "ticks.csv").write_text("x,flag\n1,1\n2,\n3,1\n4,\n5,\n6,1\n")
    assert Lab(tmp_path / "ticks.csv", target="flag").model.classes_.tolist() == ["1", "blank"]
