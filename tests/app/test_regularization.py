import re

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logreg_app.kit import Dice
from logreg_app.lessons.regularization.fits import POWERS, halves, path_of
from logreg_core.penalty import Penalty
from logreg_core.solver import solve


def losses_by_sklearn(C):
    scenario, held = halves("noisy", 0)
    train = scenario.data
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(train.X, train.y)
    return np.array([log_loss(half.y, model.predict_proba(half.X)) for half in (train, held)])


def asked(student, name, seed):
    return student("regularization").lesson.questions()[name](Dice(str(seed)))


def test_the_figures_in_the_prose_are_statsmodels_and_scikit_learns(student):
    numbers, (scenario, held) = student("regularization").lesson.numbers(), halves("noisy", 0)
    free = sm.Logit(scenario.data.y, sm.add_constant(scenario.data.X)).fit(disp=0)
    held_loss = log_loss(held.y, free.predict(sm.add_constant(held.X)))
    assert numbers["free_training"] == f"{-free.llf / 50:.3f}"
    assert numbers["free_held_out"] == f"{held_loss:.3f}"
    assert numbers["loudest"] == f"−{np.abs(free.params[3:]).max():.2f}"
    assert numbers["risk"] == f"{free.params[2]:.2f}"
    assert numbers["best_loss"] == f"{losses_by_sklearn(float(numbers['best_C']))[1]:.3f}"


@pytest.mark.parametrize("kind", ["noisy", "separable"])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("seed", range(4))
def test_the_path_is_the_exact_fit_at_every_c(kind, penalty, seed):
    data = halves(kind, seed)[0].data
    exact = [solve(data.X, data.y, Penalty(penalty, C)).w for C in 10**POWERS]
    assert path_of(kind, seed, penalty).weights == pytest.approx(np.array(exact), abs=2e-3)


@pytest.mark.parametrize("seed", range(15))
def test_the_answers_follow_from_the_words_of_the_questions(student, seed):
    charge = asked(student, "charge", seed)
    numbers = re.findall(r"(?<!L)-?\d+\.?\d*", charge.text.replace("−", "-"))
    w1, w2, _, C = map(float, numbers)
    assert charge.answer == pytest.approx((w1 * w1 + w2 * w2) / 2 / C)

    both = asked(student, "both-losses", seed)
    before, after = map(float, re.findall(r"(?<!L)\d+\.?\d*", both.text))
    moves = np.where(losses_by_sklearn(after) > losses_by_sklearn(before), "rise", "fall")
    assert re.findall("rise|fall", both.answer) == list(dict.fromkeys(moves))

    keep = asked(student, "keep", seed)
    data = halves("noisy", int(re.search(r"seed=(\d+)", keep.setup)[1]))[0].data
    charges = np.append(0, np.full(10, 1 / float(keep.solution.split("C=")[1])))
    theirs = sm.Logit(data.y, sm.add_constant(data.X)).fit_regularized(
        alpha=charges, disp=0, acc=1e-12, trim_mode="size", size_trim_tol=1e-5
    )
    assert f"just {np.count_nonzero(theirs.params[1:])} of" in keep.text
