"""Odds, Threshold and Confidence on tables of many shapes."""

import re
from base64 import b64decode
from html import unescape

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from logreg_app import kit
from logreg_app.course.catalog import COURSE
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.lessons.confidence.quarters import quarters
from logreg_app.lessons.confidence.samples import SHOWN
from logreg_core.bootstrap import Bootstrap
from logreg_core.solver import solve
from tests.app.real_tables import HOSTILE, NAMES, drawn, made, real_table, tumors
from tests.app.test_questions import CHECKS, words

SLUGS = "odds", "threshold", "confidence"
FITTED = [name for name in NAMES if name != "separated"]
PAIRS = [(s, n) for s in SLUGS for n in (FITTED if s == "confidence" else NAMES)]
STRAY = re.compile(
    r"\b(nan|inf|None|logins?|attacks?|alarms?|alerts?|caught|customers?)\b|np\.|churn"
)


class Page:
    def __init__(self, slug, name, link=""):
        self.opened = COURSE.open_on(real_table(name), slug, link)
        self.lesson, self.data = self.opened.lesson, real_table(name).data

    def do(self, events):
        self.opened.handle("try", events)
        assert self.opened.screen.notices == [], events
        return self

    def text(self, name):
        frame = self.opened.frame()
        return frame.get(f"text:{name}") or unescape(re.sub("<[^>]+>", "", frame[f"html:{name}"]))

    def figures(self, name):
        plain = self.text(name).replace("−", "-").replace(",", "")
        return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", plain)]

    def layer(self, name, column):
        return np.frombuffer(b64decode(self.opened.frame()[f"layer:{name}"][column]["data"]))


def their_fit(X, y, counts=None):
    """The weights, their standard errors, and the scores. It is scaled, for statsmodels' sake."""
    spread, family = X.std(axis=0), sm.families.Binomial()
    design = sm.add_constant((X - X.mean(axis=0)) / spread, prepend=False)
    fit = sm.GLM(y, design, family, freq_weights=counts).fit(tol=1e-12, tol_criterion="params")
    return fit.params[:-1] / spread, fit.bse[:-1] / spread, design @ fit.params, fit


@pytest.mark.parametrize(("slug", "name"), PAIRS)
def test_every_phrase_works_and_no_word_is_another_tables(slug, name):
    page, layout = Page(slug, name), COURSE.layout(slug, True)
    assert not STRAY.search(re.sub("<[^>]+>", " ", layout["html"]))
    assert not STRAY.search(" ".join(re.findall(r'(?:label|title)="([^"]*)"', layout["html"])))
    for events in re.findall(r'data-try="([^"]+)"', layout["html"]):
        frame = dict(page.do(unescape(events)).opened.frame())
        texts = [value for value in frame.values() if isinstance(value, str)]
        texts += [text for key in frame if "layer:" in key for text in frame[key].get("text", ())]
        assert not STRAY.search(" ".join(texts)), events
        assert not any("<b>x" in value for key, value in frame.items() if key.startswith("html:"))
    tables = " ".join(map(page.opened.table, layout["charts"]))
    assert not STRAY.search(tables) and "<b>x" not in tables
    again = Page(slug, name, page.opened.link()).opened
    assert again.link(whole=True) == page.opened.link(whole=True)


@pytest.mark.parametrize("slug", SLUGS)
def test_the_charts_do_not_depend_on_the_table(slug):
    def shape(name):
        handles = OpenLesson(type(Page(slug, name).lesson)(real_table(name))).screen.handles
        charts = [each for each in handles.values() if isinstance(each, kit.Chart)]
        return [(str(each.__html__()), each.box, each.axes, each.tick_labels) for each in charts]

    assert shape("one switch") == shape("names")


@pytest.mark.parametrize(("slug", "name"), PAIRS)
def test_every_question_can_be_answered(slug, name):
    opened = Page(slug, name).opened
    for exercise in opened.exercises.values():
        for seed in range(20):
            exercise.recall({"round": seed})
            question = exercise.question
            said = CHECKS[type(question)](opened, exercise, question)
            for text in map(words, [question.text, question.working, *said]):
                assert text and not STRAY.search(text), text


@pytest.mark.parametrize("name", FITTED)
def test_odds_ratios_are_statsmodels(name):
    page = Page("odds", name)
    weights, *_ = their_fit(page.data.X, page.data.y, page.data.counts)
    for place, weight in enumerate(weights, 1):
        page.do(f"change={place}&times=3&z=-1")
        shift = weight * page.lesson.by
        assert page.figures("sentence")[-1] == pytest.approx(np.exp(shift), rel=0.006)
        assert page.layer("steps.scatter6", "y")[-1] == pytest.approx(expit(shift - 1), rel=1e-5)


def test_a_step_suits_its_column_and_can_be_typed():
    page = Page("odds", "penguins").do("change=2")
    assert page.text("sentence").startswith(
        "Raising body_mass_g by 100 multiplies the odds of “male”"
    )
    link = page.do("by=-250").opened.link()
    assert Page("odds", "penguins", link).text("sentence").startswith("Lowering body_mass_g by 250")
    assert page.do("change=1").lesson.by == 1
    assert Page("odds", "smoking").text("sentence").startswith("Taking smoker from 0 to 1")
    assert HOSTILE in Page("odds", "names").text("sentence")


def test_a_separated_table_gets_the_penalized_fit_and_is_told_so():
    for slug in "odds", "threshold":
        page = Page(slug, "separated")
        theirs = LogisticRegression(tol=1e-10, solver="newton-cholesky").fit(
            page.data.X, page.data.y
        )
        assert_allclose(page.lesson.fit.model.w, theirs.coef_[0], rtol=1e-5)
        assert "perfectly separated" in page.text("warning") and "L2" in page.text("warning")


@pytest.mark.parametrize("name", FITTED)
@pytest.mark.parametrize("threshold", [0.004, 0.3])
def test_the_matrix_and_its_scores_are_scikit_learns(name, threshold):
    page = Page("threshold", name, f"threshold={threshold}&miss=7&false_alarm=2")
    y, by = page.data.y, {"sample_weight": page.data.counts}
    p = expit(their_fit(page.data.X, y, page.data.counts)[2])
    tn, fp, fn, tp = metrics.confusion_matrix(y, p > threshold, **by).ravel()
    cells = re.findall("<b>(.*?)</b>", page.opened.frame()["html:matrix"])
    assert cells == [f"{count:,.0f}" for count in (fn, tp, tn, fp)]
    assert page.text("accuracy") == f"{metrics.accuracy_score(y, p > threshold, **by):.1%}"
    assert page.text("log-loss") == f"{metrics.log_loss(y, p, **by):.3f}"
    area = metrics.roc_auc_score(y, p, **by)
    assert page.lesson.numbers()["area"] == f"{area:.3f}"
    across, up = page.lesson.rates
    assert len(up) <= 501 and np.trapezoid(up, across) == pytest.approx(area, abs=0.002)
    assert page.layer("cost.scatter3", "y") == [7 * fn + 2 * fp]
    heights = np.histogram(
        p[y == 1],
        10,
        (0, 1),
        weights=None if page.data.counts is None else page.data.counts[y == 1],
    )[0]
    tops = page.layer("histograms.class1", "top")
    assert_allclose(tops / tops.max(), heights / heights.max())


@pytest.mark.parametrize("name", FITTED)
def test_standard_errors_are_statsmodels(name):
    page = Page("confidence", name)
    weights, errors, _, fit = their_fit(page.data.X, page.data.y, page.data.counts)
    for j, (weight, error) in enumerate(zip(weights, errors, strict=True)):
        page.do(f"feature={j + 1}")
        theirs = weight, 1.96, error, weight - 1.96 * error, weight + 1.96 * error
        assert page.figures("interval")[:5] == pytest.approx(theirs, abs=error / 18)
        assert page.lesson.weight.table.own(j) == pytest.approx((weight, error), rel=1e-5)
        assert page.figures("p-value") == pytest.approx([fit.pvalues[j]], abs=0.001)
    assert page.figures("log-likelihood")[0] == pytest.approx(fit.llf, rel=0.002)


@pytest.mark.parametrize("name", ["penguins", "votes", "smoking", "large"])
def test_resamples_are_fitted_exactly_and_scatter_as_the_formula_says(name):
    page, weights, covering = Page("confidence", name), [], 0
    scene = page.lesson.weight
    for _ in range(15):
        weights.extend(page.do("many").layer("intervals.middles", "y"))
        covering += page.figures("status")[1]
    error = scene.table.own(scene.feature).error * (page.data.cases / scene.size) ** 0.5
    assert np.std(weights) == pytest.approx(error, rel=0.25)
    assert 0.88 <= covering / len(weights) <= 0.99
    latest, subject = page.do(f"feature={scene.die + 1}").lesson.weight.latest()
    theirs = their_fit(latest.X, latest.y)
    assert latest.own(scene.die) == pytest.approx((theirs[0][-1], theirs[1][-1]), rel=1e-5)
    assert subject.truth == 0


@pytest.mark.parametrize(("name", "size"), [("grades", 16), ("tumors", 60), ("smoking", 150)])
def test_a_resample_is_left_unfitted_only_if_no_weights_are_best(name, size):
    bootstrap = Bootstrap(real_table(name).data)
    X, y = bootstrap.draw(np.arange(1, 41), size)
    fitted = bootstrap.fit(X, y).standard_errors[:, 0] > 0
    for rows, classes, ours in zip(X, y, fitted, strict=True):
        varied = np.linalg.matrix_rank(sm.add_constant(rows, has_constant="add")) > rows.shape[1]
        assert ours == (varied and classes.any() and solve(rows, classes).status == "converged")
    assert 0 < fitted.sum() < len(fitted)


def test_the_table_itself_has_no_die_and_no_other_size():
    page = Page("confidence", "penguins")
    assert "table itself, with its 333 rows" in page.text("status")
    assert page.do("size=50&feature=3").lesson.weight.sample == SHOWN
    assert page.do("sample=0").opened.link() == ""


@pytest.mark.parametrize("name", ["penguins", "votes", "smoking"])
def test_calibration_is_by_cross_validation(name):
    page = Page("confidence", name, "scale=2")
    parts, p = quarters(page.data), []
    counts = [np.ones(len(part.y)) if part.counts is None else part.counts for part in parts]
    assert sum(map(sum, counts)) == page.data.cases
    for held in parts:
        rest = [
            (each.X, each.y, n) for each, n in zip(parts, counts, strict=True) if each is not held
        ]
        theirs = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky")
        theirs.fit(*map(np.concatenate, zip(*rest, strict=True)))
        p.extend(expit(2 * theirs.decision_function(held.X)))
    y, p, by = np.concatenate([part.y for part in parts]), np.array(p), np.concatenate(counts)
    assert page.text("accuracy") == f"{metrics.accuracy_score(y, p > 0.5, sample_weight=by):.1%}"
    assert page.text("log-loss") == f"{metrics.log_loss(y, p, sample_weight=by):.3f}"
    groups = np.rint(10 * p)
    shares = [np.average(y[groups == at], weights=by[groups == at]) for at in np.unique(groups)]
    assert_allclose(page.layer("reliability.dots", "y"), shares)


@pytest.mark.parametrize(
    ("slugs", "table", "reason"),
    [
        (SLUGS, lambda: made(range(6), [0, 1, 2] * 2, ["x"], ("a", "b", "c")), "the table has 3"),
        (SLUGS, lambda: made([0, 0, 1, 1] * 5, [0, 1] * 10, ["x"]), "the same probability"),
        (SLUGS[2:], lambda: real_table("separated"), "separated by petal length"),
        (SLUGS[2:], lambda: tumors(slice(None)), "perfectly separated"),
        (SLUGS[2:], lambda: made(range(6), [0, 0, 1, 0, 1, 1], ["x"]), "The table has 6"),
        (
            SLUGS[2:],
            lambda: made(*drawn(300, [0.2] * 41, 0, 0, 1), map(str, range(41))),
            "40 features",
        ),
        (
            SLUGS[2:],
            lambda: made(np.arange(20).repeat(2), np.arange(20) ** 2 % 7 < 2, "ab"),
            "repeat each other",
        ),
    ],
)
def test_a_table_that_will_not_do_is_told_why(slugs, table, reason):
    for slug in slugs:
        with pytest.raises(kit.Refusal, match=reason):
            COURSE.open_on(table(), slug)
