import re

import numpy as np
import pytest
from sklearn.metrics import log_loss

from logreg_app import kit
from logreg_app.course.catalog import COURSE


def loss(truths, chances):
    return log_loss(truths, chances, labels=[0, 1])


def asked(key):
    """Each seed's question, whether its login is an attack, and its numbers."""
    template = COURSE.open("log-loss").lesson.questions()[key]
    for seed in range(60):
        question = template(kit.Dice(str(seed)))
        y = int(bool(re.search("(really|to be) an attack", question.text)))
        yield question, y, list(map(float, re.findall(r"\d\.\d+", question.text)))


def test_the_figures_in_the_prose(student):
    assert student("log-loss").lesson.numbers() == {
        "right": "0.01",
        "wrong": "4.6",
        "coin": "0.693",
        "quarter": "1.386",
        "three_quarters": "0.288",
        "tenth": "2.3",
        "squared_tenth": "0.81",
        "squared_wrong": "0.98",
        "log_push": "0.99",
        "squared_push": "0.02",
        "finish": "80%",
        "log_steps": "10",
        "squared_steps": "256",
    }


def test_squared_error_waits_for_its_step(student):
    page = student("log-loss")
    for step, shown in ("cost p", False), ("cost rival p", True), ("", True):
        page.do("guide", step)
        assert page.screen["attributes:rival"]["hidden"] != shown
        assert bool(len(page.layer("cost.squared", "x"))) == shown


def test_one_logins_loss_and_its_slips():
    for question, y, (p,) in asked("one-login"):
        assert question.answer == pytest.approx(loss([y], [p]))
        assert "other class" in question.judge(f"{loss([1 - y], [p]):.2f}").explanation
        assert "never negative" in question.judge(f"{-loss([y], [p]):.2f}").explanation
        base_10 = question.judge(f"{-np.log10(p if y else 1 - p):.3f}")
        assert re.search("base 10|other class", base_10.explanation)  # at times they coincide


def test_the_mean_of_two():
    for question, _, chances in asked("mean"):
        assert question.answer == pytest.approx(loss([1, 0], chances))


def test_the_predicted_change():
    answers = set()
    for question, y, (before, after) in asked("change"):
        ratio = loss([y], [after]) / loss([y], [before])
        assert not 1.6 < ratio < 2.5
        expected = (
            "falls" if ratio < 1 else "less than double" if ratio < 2 else "more than doubles"
        )
        assert question.answer.endswith(expected)
        answers.add(expected)
    assert len(answers) == 3


def test_the_price_is_met_by_its_solution():
    for question, y, (goal, _) in asked("price"):
        assert loss([y], [float(question.solution[2:])]) == pytest.approx(goal, abs=0.005)
