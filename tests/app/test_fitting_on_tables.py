"""Descent and Curves on real tables, and on awkward ones."""

import gc
import json
import re
import weakref
from base64 import b64decode
from dataclasses import replace
from functools import cache
from html import unescape
from io import StringIO

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from logreg_app import kit
from logreg_app.course.catalog import COURSE
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.scenarios.given import from_table
from logreg_app.scenarios.tables import data_scenario
from logreg_assets import read_text
from logreg_core.datasets import Dataset


def made(X, y, features=("u", "v"), classes=("no", "yes"), counts=None):
    X = np.array(X, float).reshape(len(y), -1)
    counts = None if counts is None else np.array(counts, float)
    return data_scenario(Dataset(X, np.array(y, np.intp), features[: X.shape[1]], classes, counts))


def drawn(rows, center, spread, bias=0.0, **names):
    random = np.random.default_rng(1)
    X = random.normal(size=(rows, 2))
    y = random.random(rows) < expit(X @ [1.5, -1] + bias)
    return made(X * spread + center, y, **names)


def penguins():
    frame = pd.read_csv(StringIO(read_text("samples/penguins.csv"))).dropna()
    return from_table(frame, target="sex", features=["bill_depth_mm", "body_mass_g"]).scenario


def shipped(name, target, **choices):
    return from_table(
        getattr(sm.datasets, name).load_pandas().data, target=target, **choices
    ).scenario


def cancer():
    found = load_breast_cancer()
    names = tuple(map(str, found.feature_names)), tuple(map(str, found.target_names))
    return made(found.data, found.target, *names).along(3, 4)


TABLES = {
    "penguins": penguins,
    "spector": lambda: shipped("spector", "GRADE"),
    "cancer": cancer,
    "votes": lambda: shipped("anes96", "vote", features=["age", "selfLR"]),
    "one feature": lambda: shipped("spector", "GRADE", features=["GPA"]),
    "trials": lambda: shipped(
        "star98", "NABOVE", failures="NBELOW", features=["LOWINC", "PERASIAN"]
    ),
    "one 0/1": lambda: shipped("spector", "GRADE", features=["PSI", "TUCE"]),
    "counted 0/1s": lambda: made(
        [[0, 0], [0, 1], [1, 0], [1, 1]] * 2,
        [0] * 4 + [1] * 4,
        counts=[118, 4, 154, 13, 62, 141, 25, 93],
    ),
    "separated": lambda: made(load_iris().data[:100, 2:], load_iris().target[:100]),
    "years": lambda: drawn(300, [2005, 0.002], [8, 0.0005]),
    "large": lambda: drawn(100_000, [50_000, 40], [20_000, 12]),
    "rare": lambda: drawn(100_000, 0, 1, bias=-8),
    "odd names": lambda: drawn(
        90,
        -20,
        3,
        features=("<b>x</b> $a$", "long name " * 30),
        classes=("<i>no</i>", "[[rate]] &"),
    ),
}
table = cache(lambda name: TABLES[name]())
SLUGS = "descent", "curves"
CARELESS = re.compile(r"\b(nan|inf|None)\b|np\.float|login|attack|server|compromised|<b>x|<i>no")
every_table = pytest.mark.parametrize("name", TABLES)
both_lessons = pytest.mark.parametrize("slug", SLUGS)


def opened(slug, name, events=""):
    page = COURSE.open_on(table(name), slug)
    page.handle("try", events)
    return page


def text(page, name):
    frame = page.frame()
    return frame.get(f"text:{name}") or unescape(
        re.sub("<sub>.</sub>|<[^>]+>", " ", frame[f"html:{name}"])
    )


def numbers_in(words):
    plain = words.replace("−", "-").replace(",", "")
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", plain)]


class Oracle:
    """statsmodels, on the rows that a lesson says it uses."""

    def __init__(self, data):
        X = sm.add_constant(data.X, prepend=False, has_constant="add")
        self.model = sm.GLM(data.y, X, sm.families.Binomial(), freq_weights=data.counts)
        self.data, self.X = data, X

    def slope(self, at):
        errors = expit(self.X @ at) - self.data.y
        return np.average(self.X * errors[:, None], axis=0, weights=self.data.counts)

    def loss(self, at):
        losses = np.logaddexp(0, self.X @ at * (1 - 2 * self.data.y))
        return np.average(losses, weights=self.data.counts)


@both_lessons
@every_table
def test_the_layout_is_the_same_for_every_table(slug, name):
    kind, prose = type(opened(slug, name).lesson), read_text(f"prose/on-table/{slug}.md")
    own = OpenLesson(kind(table(name)), prose=prose, table=table(name)).layout
    assert without_ids(own) == without_ids(COURSE.layout(slug, True))


def without_ids(layout):
    return re.sub(r'"p\d+\\?"', "", json.dumps(layout))


@both_lessons
@every_table
def test_every_phrase_works_speaks_of_the_table_and_survives_a_reload(slug, name):
    html, page = COURSE.layout(slug, True)["html"], opened(slug, name)
    assert not CARELESS.search(html)
    for step in html.split("<section")[1:]:
        page.handle("guide", pieces := re.search('data-with="(.*?)"', step)[1])
        for events in re.findall('data-try="(.*?)"', step):
            page.handle("try", unescape(events))
            page.lesson.pacer.advance(1)
            page.lesson.pacer.pause()
            frame = page.frame()
            assert page.screen.notices == []
            shown = [v for key, v in frame.items() if key.startswith("html:")]
            said = [
                v.replace("<", "")
                for key, v in frame.items()
                if key.startswith(("text:", "announce:"))
            ]
            tables = [page.table(chart) for chart in pieces.split()]
            assert not CARELESS.search(" ".join(shown + said + tables))
            again = COURSE.open_on(table(name), slug, page.link())
            assert (again.screen.notices, again.link()) == ([], page.link())
            assert text(again, "log-loss") == text(page, "log-loss")


@every_table
def test_descents_steps_and_quoted_losses_are_the_textbooks(name):
    page = opened("descent", name)
    run, words = page.lesson.run, page.lesson.numbers()
    oracle, start = Oracle(run.data), run.start.flat
    slope, new = oracle.slope(start), start - run.rate * oracle.slope(start)
    assert oracle.loss(start) - oracle.loss(new) > 0.01
    page.handle("step", "")
    lines = np.array([numbers_in(line) for line in text(page, "update").split("new ")[1:]])
    sizes = np.sqrt(np.mean(oracle.X**2, axis=0))
    assert_allclose((lines[:, 2] - slope) / sizes, 0, atol=1e-3)
    assert_allclose((lines[:, 3] - new) * sizes, 0, atol=6e-3)
    assert_allclose(run.now.model.flat, new)
    assert text(page, "log-loss") == words["second_loss"] == f"{oracle.loss(new):.3f}"
    for pace in "crawl", "zigzag", "bounce":
        path = [start]
        for _ in range(3):
            path.append(path[-1] - float(words[f"set_{pace}"]) * oracle.slope(path[-1]))
        losses = [oracle.loss(at) for at in path]
        assert_allclose(numbers_in(words[pace]), losses[1:], atol=5.1e-4)
        rises = np.diff(losses).max() > 0.001
        assert rises != bool(re.search("crawls|downhill", words[f"{pace}_does"]))


@pytest.mark.parametrize("name", [name for name in TABLES if name != "separated"])
def test_descents_race_is_to_statsmodels_best_loss(name):
    lesson = opened("descent", name).lesson
    data, words, start = lesson.run.data, lesson.numbers(), lesson.run.start
    center = np.average(data.X, axis=0, weights=data.counts)
    spread = np.average((data.X - center) ** 2, axis=0, weights=data.counts) ** 0.5
    scaled = Oracle(replace(data, X=(data.X - center) / spread))
    best = scaled.loss(scaled.model.fit().params)
    assert words["target"].endswith(f"best loss, {best:.3f}")
    lanes = (
        ("raw_steps", "rate", Oracle(data), start.flat),
        (
            "standardized_steps",
            "standardized_rate",
            scaled,
            np.r_[start.w * spread, start.scores(center)],
        ),
    )
    for quoted, rate, oracle, at in lanes:
        [steps], [rate] = numbers_in(words[quoted]), numbers_in(words[rate])
        for _ in range(int(steps)):
            before, at = at, at - rate * oracle.slope(at)
        assert oracle.loss(before) > best + 0.001
        assert (oracle.loss(at) > best + 0.001) == words[quoted].startswith("over")


@every_table
def test_five_rows_are_the_tables_own_and_add_up(name):
    page, whole = opened("descent", name, "sample=five"), table(name)
    *rows, means = map(
        numbers_in, page.frame()["html:worksheet"].replace("<td>", " ").split("<tr>")[2:]
    )
    rows, count = np.array(rows), len(page.lesson.run.start.w)
    assert len(rows) == 5
    numbers = np.array([whole.number_of(row) for row in range(len(whole.data.y))])
    for number, *x in rows[:, : 1 + count]:
        assert_allclose(x, whole.points[numbers == number][0, :count], rtol=1e-5)
    X, y, at = rows[:, 1 : 1 + count], rows[:, 1 + count], page.lesson.run.start.flat
    errors = expit(X @ at[:-1] + at[-1]) - y
    assert_allclose(rows[:, -1 - count], errors, atol=1e-3)
    by_hand = [errors.mean(), *errors @ X / 5]
    assert_allclose((np.array(means) - by_hand) / [1, *np.abs(X).max(axis=0)], 0, atol=1e-3)


@every_table
def test_the_landscapes_rings_are_at_their_losses(name):
    page = opened("descent", name, "view=landscape")
    layer, model = page.frame()["layer:landscape.levels"], page.lesson.run.start
    x, y = (np.frombuffer(b64decode(layer[axis]["data"])) for axis in "xy")
    oracle, rest = Oracle(page.lesson.run.data), model.flat[2:]
    assert len(x) >= 2
    there = [oracle.loss(np.r_[spot, rest]) for spot in zip(x, y, strict=True)]
    assert_allclose(there, np.array(layer["text"], float), rtol=0.05)


def test_standardizing_brings_its_own_rate_and_a_link_keeps_any_other():
    page = opened("descent", "penguins")
    raw = page.lesson.run.rate
    assert raw < 1e-6
    page.handle("try", f"step&rate={raw / 2}&step&standardize=1")
    assert page.frame()["control:rate"]["min"] < np.log10(page.lesson.run.rate) > 0
    page.handle("rate", str(raw))
    again = COURSE.open_on(table("penguins"), "descent", page.link())
    assert (again.lesson.run.rate, again.lesson.run.standardize) == (raw, True)
    assert again.lesson.run.changes == page.lesson.run.changes


@every_table
@pytest.mark.parametrize("settings", ["degree=1", "degree=2&C=100", "data=few&degree=8&C=1&seed=3"])
def test_curves_scores_are_scikit_learns_and_training_arrives(name, settings):
    page = opened("curves", name, settings)
    study, degree = page.lesson.study, int(re.search(r"degree=(\d)", settings)[1])
    train, whole = study.scenario.data, page.lesson.studies.scenario.data
    assert train.cases + study.held.cases == whole.cases
    written = re.findall(r"([+−]) ([\d.]+)\) / ([\d.]+)|() ()/ ([\d.]+)", text(page, "meanings"))
    middle = [float(m[1] or 0) * (-1 if m[0] == "+" else 1) for m in written]
    reach = [float(m[2] or m[5]) for m in written]
    assert np.abs((whole.X - middle) / reach).max(axis=0) == pytest.approx(1, abs=0.06)
    powers = PolynomialFeatures(degree, include_bias=False).fit(whole.X)
    new = (powers.powers_ < [len(set(column)) for column in whole.X.T]).all(axis=1)

    def terms(data):
        return powers.transform((data.X - middle) / reach)[:, new]

    theirs = LogisticRegression(C=page.lesson.C, solver="newton-cholesky", tol=1e-12)
    theirs.fit(terms(train), train.y, train.counts)
    for half, accuracy, loss in (
        (train, "accuracy", "log-loss"),
        (study.held, "held-accuracy", "held-out"),
    ):
        assert text(page, accuracy) == f"{theirs.score(terms(half), half.y, half.counts):.1%}"
        expected = log_loss(half.y, theirs.predict_proba(terms(half)), sample_weight=half.counts)
        assert float(text(page, loss)) == pytest.approx(expected, abs=6e-4)
    for _ in range(200):
        page.lesson.pacer.step()
    assert "Reached the optimum" in text(page, "status")


@both_lessons
@every_table
def test_every_question_can_be_answered(slug, name):
    page = opened(slug, name)
    for key, template in page.lesson.questions().items():
        asked = [template(kit.Dice(f"{key} {seed}")) for seed in range(25)]
        assert len({question.text for question in asked}) > 12
        for question in asked:
            assert not CARELESS.search(kit.join([question.text, question.working]))
            page.handle("try", f"restore&{question.setup}")
            if isinstance(question, kit.Reach):
                assert not question.check().right
                page.handle("try", question.solution)
                assert question.check().right
            elif isinstance(question, kit.Calculate):
                assert question.judge(BY_HAND[key](question.text)).right, question.text
            else:
                page.handle("try", question.proof)
                COMES_TRUE[key](question, page.lesson)
            assert page.screen.notices == []


NUMBER = r"(−?[\d,]*\d(?:\.\d+)?(?:e−?\d+)?)"


def found(pattern, words):
    return numbers_in(" ".join(re.findall(pattern.replace("#", NUMBER), words)))


def as_asked(value, words):
    [places] = found("to # decimal", words) or [0]
    return f"{value:.{places:.0f}f}"


def gradient_by_hand(words):
    x, p, other_x, other_p = found("= #", words)
    return as_asked(((p - 1) * x + other_p * other_x) / 2, words)


def new_weight_by_hand(words):
    old, slope, rate = found("is #", words)
    return as_asked(old - rate * slope, words)


def term_by_hand(words):
    rule, row = words.split(". Row ")
    w, sign, b = re.search(r"z = (\S+) \S+ (.) (\S+),", rule).groups()
    scales = re.findall(r"(?:([+−]) ([\d.]+)\))? / ([\d.]*\d)", rule)
    x = [
        (raw + float(middle or 0) * (1 if side == "+" else -1)) / float(reach)
        for raw, (side, middle, reach) in zip(found("= #", row), scales, strict=True)
    ]
    return f"{expit(numbers_in(w)[0] * x[0] * x[-1] + numbers_in(sign + b)[0]):.3f}"


def moves_that_way(question, lesson):
    index = next((i for i, name in enumerate(["w₁", "w₂"]) if name in question.text), -1)
    old, new = lesson.run.start.flat[index], lesson.run.now.model.flat[index]
    assert numbers_in(question.answer) == [pytest.approx(old)]
    assert question.answer.startswith("It rises" if new > old else "It falls")


def is_shaded_there(question, lesson):
    study, says_yes = lesson.study, lesson.snapshot().z > 0
    X = study.scenario.data.X
    if ends := re.search(r"is (below|between) (\S+) (?:or above|and) (\S+)$", question.answer):
        x, (low, high) = X[:, int("x₂" in question.text)], numbers_in(ends[2] + " " + ends[3])
        clear = np.minimum(abs(x - low), abs(x - high)) > 1e-9
        expected = ((low < x) & (x < high)) == (ends[1] == "between")
    else:
        corners = np.array([[1, 1, 1], [-1, -1, 1], [1, -1, -1], [-1, 1, -1]])  # x1, x2, x1 x2
        says_yes, clear = lesson.snapshot().model.scores(corners) > 0, slice(None)
        kinds = "both high", "both low", "one high", "one high"
        expected = np.array([kind in question.answer for kind in kinds])
    assert np.array_equal(says_yes[clear], expected[clear])


BY_HAND = {"gradient": gradient_by_hand, "new-weight": new_weight_by_hand, "term": term_by_hand}
COMES_TRUE = {"which-way": moves_that_way, "shape": is_shaded_there}


@both_lessons
def test_what_is_left_out_is_said(slug):
    assert "30 features, this lesson uses only mean area and mean smoothness" in text(
        opened(slug, "cancer"), "scope"
    )
    assert "1,000 of the table’s 100,000 rows." in text(opened(slug, "large"), "scope")
    assert "more than their share of the rare class" in text(opened(slug, "rare"), "scope")
    assert opened(slug, "penguins").frame()["html:scope"] == ""


@pytest.mark.parametrize(
    ("slug", "scenario", "why"),
    [
        *((slug, made(range(9), [0, 1, 2] * 3, classes="abc"), "two classes") for slug in SLUGS),
        *((slug, made([3] * 10, [0, 1] * 5), "nothing varies in u") for slug in SLUGS),
        *((slug, made(range(4), [0, 1] * 2), "needs") for slug in SLUGS),
        ("descent", made(np.arange(10) * 1e60, [0, 1] * 5), "Change its unit"),
        ("curves", made([0, 0, 1] * 4, [0, 1] * 6), "only two values"),
    ],
)
def test_a_table_that_will_not_do_is_told_why(slug, scenario, why):
    with pytest.raises(kit.Refusal, match=why):
        COURSE.open_on(scenario, slug)


@both_lessons
def test_no_cache_outlives_a_visitors_table(slug):
    page = COURSE.open_on(drawn(50, 0, 1), slug, "view=landscape")
    page.frame()
    kept = weakref.ref(page.lesson.run.data), weakref.ref(page.scenario)
    del page
    gc.collect()
    gc.collect()
    assert [each() for each in kept] == [None, None]
