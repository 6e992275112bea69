import math
import re

import pytest

from logreg_app.kit import Dice
from logreg_app.lessons.odds import questions


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def test_the_factor_is_called_an_odds_ratio(student):
    assert "odds ratio, e −0.9 = 0.41" in student("odds", "change=autopay").text("sentence")


@pytest.mark.parametrize("seed", list(map(str, range(20))))
def test_the_answers_follow_from_the_questions_own_words(seed):
    asked = questions.ratio(Dice(seed))
    w, units, _ = numbers_in(asked.text)
    assert asked.answer == pytest.approx(math.exp(w) ** units)
    asked = questions.new_chance(Dice(seed))
    p, ratio, _ = numbers_in(asked.text)
    assert asked.judge(f"{p * ratio / (1 - p + p * ratio):.2f}").right
    asked = questions.most_moved(Dice(seed))
    shares = dict(zip("XYZ", numbers_in(asked.text), strict=True))
    assert asked.answer[-1] == min(shares, key=lambda name: abs(shares[name] - 50))
