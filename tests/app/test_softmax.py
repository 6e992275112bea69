import re

import numpy as np
import pytest
from scipy.special import softmax

from logreg_app.kit import Dice
from logreg_app.lessons.softmax import questions


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def test_the_opening_scores_are_worked_out(student):
    lesson = student("softmax")
    assert lesson.text("total") == "7.389 + 2.718 + 1.000 + 0.368 + 0.135 ≈ 11.611"
    assert "adware e 2 7.389 ÷ 11.611 0.636" in lesson.text("divisions")


@pytest.mark.parametrize("seed", range(10))
def test_typed_scores_give_scipys_probabilities(student, seed):
    z = np.random.default_rng(seed).uniform(-2, 2, 5).round(2)
    lesson = student("softmax", "&".join(f"z{k}={value}" for k, value in enumerate(z, 1)))
    for scores in z, z + 1:
        expected = [*scores, *np.exp(scores), *softmax(z), np.exp(scores).sum(), 1]
        shown = numbers_in(" ".join(lesson.layer("stages.figures", "text")))
        assert shown == pytest.approx(expected, abs=5e-4)
        lesson.do("add-one")


def test_the_largest_scores_are_shown_and_not_passed(student):
    lesson = student("softmax", "z1=200&z2=-200")
    assert lesson.text("total").startswith("7.23e86 + 1.38e−87")
    assert "within ±200" in lesson.do("add-one").notices[0]
    assert lesson.value("z2") == -200


def test_the_weights_give_the_stars_scores_and_those_can_be_copied(student):
    lesson = student("softmax", "x1=8&x2=2&show_weights=1").do("step").do("from-star")
    file, network, bias, scores = np.reshape(numbers_in(lesson.text("family-weights")), (5, 4)).T
    assert 8 * file + 2 * network + bias == pytest.approx(scores, abs=0.06)
    assert [lesson.value(f"z{k}") for k in range(1, 6)] == pytest.approx(scores)


@pytest.mark.parametrize("seed", list(map(str, range(20))))
def test_the_answers_follow_from_the_questions_own_words(seed):
    asked = questions.probability(Dice(seed))
    assert asked.answer == pytest.approx(softmax(numbers_in(asked.text)[:3])[0])
    asked = questions.one_score(Dice(seed))
    w1, w2, b, x1, x2, _ = numbers_in(asked.text)
    assert asked.answer == pytest.approx(w1 * x1 + w2 * x2 + b)
    asked = questions.rivals(Dice(seed))
    rival = "It falls" if "goes up" in asked.text else "It rises"
    assert asked.answer == ("It stays the same" if "Every" in asked.text else rival)
