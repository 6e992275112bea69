"""Scores, probabilities and odds, with the figures that the lessons quote."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_core import logit, probability, score, sigmoid
from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS, ten_customers
from logreg_core.least_squares import least_squares
from logreg_core.model import classes_from_scores
from logreg_core.odds import odds
from logreg_core.softmax import softmax, top_scoring_class

W = np.array(CHURN_WEIGHTS)
A_AND_B = np.array([[3.0, 4, 0], [12, 1, 1]])


def test_a_score_of_zero_is_exactly_a_half():
    assert sigmoid(0) == 0.5


@pytest.mark.filterwarnings("error")
def test_huge_scores_are_finite_and_silent():
    assert sigmoid([-1000, 1000]).tolist() == [0, 1]
    assert softmax([1e6, 1e6, -1e6]).tolist() == [0.5, 0.5, 0]
    assert logit([0, 1]).tolist() == [-np.inf, np.inf]
    assert odds([-1000, 1000]).tolist() == [0, np.inf]


def test_logit_undoes_the_sigmoid():
    z = np.linspace(-12, 12, 25)
    assert_allclose(logit(sigmoid(z)), z, atol=1e-9)


def test_a_tie_goes_to_class_0():
    assert classes_from_scores(np.array([0.0, 1e-300, -1e-300])).tolist() == [0, 1, 0]
    assert top_scoring_class(np.zeros((1, 3))).tolist() == [0]


def test_the_threshold_is_a_probability_not_a_score():
    assert classes_from_scores(np.array([1.0, 2.19, 2.2]), threshold=0.9).tolist() == [0, 0, 1]


def test_customers_a_and_b():
    assert_allclose(score(A_AND_B, W, CHURN_BIAS), [1.5, -2.4])
    assert probability(A_AND_B, W, CHURN_BIAS).round(3).tolist() == [0.818, 0.083]


def test_a_ticket_multiplies_everyones_odds_alike_but_not_their_probability():
    assert odds(W).round(2).tolist() == [0.9, 2.01, 0.41]
    before = probability(A_AND_B, W, CHURN_BIAS)
    after = probability(A_AND_B + np.array([0, 1, 0]), W, CHURN_BIAS)
    assert after.round(2).tolist() == [0.9, 0.15]
    assert_allclose(after / (1 - after) / (before / (1 - before)), odds(0.7))


def test_a_straight_line_leaves_the_range_of_probabilities():
    data = ten_customers()
    (per_month,), b = least_squares(data.X[:, :1], data.y)
    assert (round(b, 2), round(per_month, 3)) == (0.79, -0.028)
    assert (round(b + per_month, 2), round(b + 36 * per_month, 2)) == (0.76, -0.22)
    (per_ticket,), b = least_squares(data.X[:, 1:2], data.y)
    assert (round(b, 2), round(per_ticket, 2), round(b + 8 * per_ticket, 2)) == (0.06, 0.18, 1.52)


@pytest.mark.parametrize("shift", [0, 7, -1000])
def test_softmax_ignores_a_shared_shift(shift):
    p = softmax(np.array([2, 1, 0, -1, -2]) + shift)
    assert p.round(3).tolist() == [0.636, 0.234, 0.086, 0.032, 0.012]


def test_softmax_of_two_classes_is_the_sigmoid():
    assert softmax([0.4, 1.9])[1] == pytest.approx(sigmoid(1.5))


def test_a_fit_loads_only_the_heart_of_numpy():
    script = """
import sys, logreg_core
logreg_core.LogisticRegression().fit([[1], [2], [3]], [0, 1, 2])
print(*{"numpy.random", "numpy.ma", "scipy", "sklearn", "pandas"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.strip() == b""
