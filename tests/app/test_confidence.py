import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from statsmodels.api import Logit, add_constant

from logreg_app import kit
from logreg_app.course.catalog import COURSE
from logreg_app.lessons.confidence import questions
from logreg_app.lessons.confidence.probability import held_out
from logreg_app.lessons.confidence.samples import login_world, samples
from logreg_core.datasets import logins

READOUTS = "weight", "standard-error", "odds-ratio", "p-value"


def their_fit(X, y):
    return Logit(y, add_constant(X, prepend=False)).fit(disp=0)


def after(student, phrase):
    """The lesson, once the phrase with these words has been pressed."""
    html = COURSE.layout("confidence")["html"]
    events = re.search(f'data-try="([^"]*)"[^>]*>{phrase}<', html)[1]
    return student("confidence").do("try", events.replace("&amp;", "&"))


def test_the_opening_figures_are_statsmodels(student):
    data, page = logins(), student("confidence")
    fit = their_fit(data.X, data.y)
    low, high = np.exp(fit.conf_int()[0])
    theirs = {
        "weight": f"{fit.params[0]:.3f}",
        "error": f"{fit.bse[0]:.3f}",
        "ratio": f"{np.exp(fit.params[0]):.2f}",
        "ratios": f"{low:.2f} to {high:.2f}",
        "log_likelihood": f"−{-fit.llf:.2f}",
        "loss": f"{-fit.llf / 200:.3f}",
    }
    assert [*theirs.values()] == ["0.813", "0.131", "2.26", "1.74 to 2.92", "−54.12", "0.271"]
    assert theirs.items() <= page.lesson.numbers().items()
    assert [page.text(name) for name in READOUTS] == ["0.813", "0.131", "2.26", "< 0.001"]
    assert "1.74 to 2.92 (above 1)" in page.text("interval")
    assert "−54.12 ≈ −200 × 0.271" in page.text("log-likelihood")
    assert_allclose(page.points("lines.latest") @ fit.params[:2], -fit.params[2])
    assert page.layer("likelihood.peak", "x") == pytest.approx(fit.params[0])


@pytest.mark.parametrize(("sample", "size"), [(1, 200), (7, 60), (45, 800)])
def test_the_dies_figures_are_statsmodels(student, sample, size):
    page = student("confidence", f"feature=die&sample={sample}&size={size}")
    drawn = samples(login_world(), sample, size, True)
    fit = their_fit(drawn.X, drawn.y)
    shown = [float(page.text(name).replace("−", "-")) for name in READOUTS]
    theirs = fit.params[2], fit.bse[2], round(np.exp(fit.params[2]), 2), fit.pvalues[2]
    assert shown == pytest.approx(theirs, abs=5.1e-4)
    assert ("covers 1" in page.text("interval")) == (fit.pvalues[2] > 0.05)
    assert page.layer("intervals.middles", "y")[-1] == pytest.approx(fit.params[2])
    z, heights = page.points("luck.tails").T
    assert np.trapezoid(heights, z) * norm.pdf(0) == pytest.approx(fit.pvalues[2], abs=0.002)


def test_a_new_sample_leaves_the_last_line_behind(student):
    page = student("confidence")
    first = page.points("lines.latest")
    assert_allclose(page.do("redraw").points("lines.earlier")[:2], first)
    assert not np.allclose(page.points("lines.latest"), first)
    assert len(page.do("many").layer("intervals.middles", "y")) == 20


@pytest.mark.parametrize("feature", ["x1", "x2", "die"])
def test_about_19_intervals_in_20_cover_the_truth(student, feature):
    page, covering = student("confidence", f"feature={feature}"), 0
    for _ in range(50):
        count = int(page.do("many").text("status").split()[0])
        assert len(page.layer("intervals.missing", "x")) == 3 * (20 - count)
        covering += count
    assert 930 <= covering <= 975


def test_the_phrases_show_what_they_promise(student):
    assert "covers 1" in after(student, "Roll a six-sided die for each login").text("interval")
    assert float(after(student, "one unlucky sample").text("p-value")) < 0.05
    assert float(after(student, "a small sample").text("p-value")) > 0.05
    few, many = (after(student, words) for words in ("50 logins in each sample", "800"))
    few, many = (page.layer("intervals.middles", "y").std() for page in (few, many))
    assert few > 3 * many


def test_a_separated_sample_gets_no_figures(student):
    page = after(student, "tiny sample")
    assert {page.text(name) for name in READOUTS} == {"–"}
    assert "separated" in page.text("interval") and "only rough" in page.text("status")
    assert not len(page.layer("likelihood.hill", "x"))
    marks = [len(page.layer(f"intervals.{name}", "x")) for name in ("separated", "middles")]
    assert sum(marks) == 18 and f"marks {marks[0]} separated" in page.text("status")


@pytest.mark.parametrize("scale", [0.1, 1, 5, 10])
def test_calibration_is_scikit_learns(student, scale):
    page, own, new = student("confidence", f"scale={scale}"), logins(), held_out(login_world()).data
    model = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky").fit(own.X, own.y)
    accuracy = model.score(new.X, new.y)
    model.coef_, model.intercept_ = scale * model.coef_, scale * model.intercept_
    p = model.predict_proba(new.X)[:, 1]
    # Its bins are even from 0 to 1, and ours are centered on the tenths.
    shares, means = calibration_curve(new.y, (p + 0.05) / 1.1, n_bins=11)
    assert_allclose(page.points("reliability.dots").T, [1.1 * means - 0.05, shares], atol=1e-6)
    assert page.text("accuracy") == f"{accuracy:.1%}" == "90.7%"
    assert page.text("claimed") == f"{model.predict_proba(new.X).max(axis=1).mean():.1%}"
    if scale <= 1:  # beyond that, scikit-learn clips the surest mistakes
        assert page.text("log-loss") == f"{log_loss(new.y, p):.3f}"
    verdict = "Over" if scale > 1 else "Under" if scale < 1 else "About right"
    assert page.text("calibration").startswith(verdict)
    near = new.y[np.abs(p - 0.8) < 0.05]
    words = f"{near.sum()}, or {near.mean():.0%}" if len(near) else "No login was given"
    assert words in page.text("promise")
    assert scale != 1 or abs(near.mean() - 0.8) < 0.03


def test_a_press_or_an_arrow_picks_a_group(student):
    page = student("confidence").do("reliability", {"kind": "press", "x": 0.33, "y": 0.9})
    assert page.link == "group=0.3"
    assert "near 0.4" in page.do("groups", {"kind": "ArrowRight"}).text("promise")


def test_the_answers_about_intervals_agree_with_scipy():
    for seed in map(str, range(50)):
        asked = questions.interval(kit.Dice(seed))
        weight, error = map(float, re.findall(r"\d\.\d+", asked.text))
        ends = np.exp(norm.interval(0.95, weight, error))
        assert asked.answer == pytest.approx(ends[int("upper" in asked.text)])
        asked = questions.evidence(kit.Dice(seed))
        low, high = map(float, re.findall(r"\d+\.\d+", asked.text))
        assert ("raises" if low > 1 else "lowers" if high < 1 else "cannot tell") in asked.answer


def test_the_predicted_standard_error_comes_true(student):
    factors = {"a third": 1 / 3, "half": 1 / 2, "twice": 2, "3 times": 3}
    for seed in map(str, range(12)):
        asked, page, errors = questions.more_data(kit.Dice(seed)), student("confidence"), []
        for events in asked.setup, asked.proof:
            scene = page.do("try", events).lesson.weight
            fits = samples(login_world(), scene.sample, scene.size, False).fits
            errors.append(np.nanmedian(fits.standard_errors[:, 0]))
        factor = factors[asked.answer.removeprefix("About ").removesuffix(" as large")]
        assert errors[1] / errors[0] == pytest.approx(factor, rel=0.3)
