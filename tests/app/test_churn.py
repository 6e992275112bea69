import re

import numpy as np
import pytest
from scipy.special import expit
from statsmodels.api import Logit, add_constant

from logreg_app.kit import Dice
from logreg_app.lessons.churn import questions
from logreg_app.scenarios.customers import EXAMPLES
from logreg_core.datasets import customers


def test_customer_c_is_a_coin_toss(student):
    assert (EXAMPLES["C"].z, EXAMPLES["C"].p) == (0, 0.5)
    assert student("churn").do("load-C").text("squeeze-worked").endswith("1 2.000 = 0.500")


def test_the_margins_drawn_are_two_standard_errors(student):
    lesson, data = student("churn", "customers=700&seed=3"), customers(5000, 3)
    oracle = Logit(data.y[:700], add_constant(data.X[:700], prepend=False)).fit(disp=0)
    names = "months", "tickets", "autopay", "bias"
    for name, w, error in zip(names, oracle.params, oracle.bse, strict=True):
        ends = pytest.approx([w - 2 * error, w + 2 * error], abs=1e-5)
        x, y = lesson.points(f"recovery.{name}-band").T
        assert lesson.layer(f"recovery.{name}-margin", "y") == ends
        assert y[np.isclose(x, np.log10(700))] == ends


def test_a_separated_sample_has_no_margin_to_draw(student):
    lesson = student("churn", "customers=50&seed=9")
    assert len(lesson.layer("recovery.bias-margin", "y")) == 0
    assert np.isfinite(lesson.layer("recovery.bias-band", "y")).all()


@pytest.mark.parametrize("seed", list(map(str, range(20))))
def test_the_answers_follow_from_the_questions_own_words(seed):
    asked = questions.chance(Dice(seed))
    months, tickets, _ = map(int, re.findall(r"\d+", asked.text))
    z = -1 - 0.1 * months + 0.7 * tickets - 0.9 * ("autopay on" in asked.text)
    assert asked.answer == pytest.approx(expit(z))
    asked = questions.trade(Dice(seed))
    *_, months, tickets = map(int, re.findall(r"\d+", asked.text))
    moves = ["It falls", "It stays the same", "It rises"]
    assert asked.answer == moves[1 + np.sign(7 * tickets - months)]
    asked = questions.sample_size(Dice(seed))
    count, now, goal = map(float, re.findall(r"\d+(?:\.\d+)?", asked.text))
    assert asked.answer == pytest.approx(count * (now / goal) ** 2)
