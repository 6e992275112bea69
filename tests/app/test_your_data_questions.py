import math
import re

import numpy as np
import pytest

from logreg_app.kit import Dice
from logreg_app.lessons.your_data import questions


def own_table(cell, classes=2):
    rng = np.random.default_rng(0)
    x = rng.normal(size=150)
    y = np.digitize(x + rng.normal(size=150), np.linspace(-1, 1, classes + 1)[1:-1])
    rows = (f"{cell(value)};{'abc'[label]}" for value, label in zip(x, y, strict=True))
    return "\n".join(["size;kind", *rows]).encode()


TABLES = {
    "the sample": None,
    "decimal commas": own_table(lambda x: f"{x:.2f}".replace(".", ",")),
    "percentages": own_table(lambda x: f"{50 + 15 * x:.1f}%"),
    "tiny numbers": own_table(lambda x: f"{x / 1e6:.9f}"),
    "three classes": own_table(lambda x: f"{500 + 100 * x:.0f}", classes=3),
}


@pytest.mark.parametrize("kind", TABLES)
def test_a_case_can_be_aimed_on_any_table_with_a_measurement(student, kind):
    page = student("your-data")
    if TABLES[kind]:
        page.upload(TABLES[kind])
    for seed in map(str, range(10)):
        asked = questions.new_case(page.lesson.cases, Dice(seed))
        shown = re.findall(r"0\.\d{3}\b", page.do("try", asked.solution).text("case-answer"))
        assert float(shown[-1]) == pytest.approx(float(asked.solution[4:]), abs=0.02)
        assert asked.check().right


def test_a_table_of_words_is_told_to_use_the_sample(student):
    page = student("your-data").upload(own_table(lambda x: "big" if x > 0 else "small"))
    assert "try the sample" in page.do("try", "aim=0.9").notices[0]


@pytest.mark.parametrize("seed", list(map(str, range(20))))
def test_the_answers_follow_from_the_questions_own_words(seed):
    asked = questions.odds_ratio(Dice(seed))
    w, grams, _ = map(float, re.findall(r"-?\d+(?:\.\d+)?", asked.text.replace("−", "-")))
    assert asked.answer == pytest.approx(math.exp(w) ** grams)
    asked = questions.baseline(Dice(seed))
    a, b, c, d, _ = map(int, re.findall(r"\d+", asked.text))
    assert asked.answer == pytest.approx(max(a + b, c + d) / (a + b + c + d))


@pytest.mark.parametrize("seed", list(map(str, range(30))))
def test_the_threshold_does_what_its_question_says(student, seed):
    asked, page, seen = questions.threshold(Dice(seed)), student("your-data"), []
    for events in asked.setup, asked.proof:
        tn, fp, fn, tp = map(int, re.findall(r"\d+", page.do("try", events).text("confusion")))
        figures = {"called positive": fp + tp, "false pos": fp, "false neg": fn, "true neg": tn}
        figures["truly positive"] = fn + tp
        figures["log loss"] = float(re.search(r"% (\S+)", page.text("trial"))[1])
        seen += [value for name, value in figures.items() if name in asked.text]
    moves = ["It falls, or stays", "It cannot change", "It rises, or stays"]
    assert asked.answer == moves[1 + int(np.sign(seen[1] - seen[0]))]
