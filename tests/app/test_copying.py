"""How many of a class of 200 would pass with answers that one of them published.

Run with `-s` to see the shares, and with LOGREG_LAB_ROUNDS=200 to try everyone's moves.
"""

import os
from collections import Counter

import numpy as np
import pytest

from logreg_app import kit
from logreg_app.course.catalog import COURSE, TITLES
from logreg_app.course.exercise import Exercise
from logreg_app.scenarios.tables import table_scenario

NAMES = [f"student {number}" for number in range(200)]
MOVES_TRIED = int(os.environ.get("LOGREG_LAB_ROUNDS", 2))
# With three options, one of them is bound to be right for a third of any class.
MOST = {kit.Calculate: 0.1, kit.Reach: 0.1, kit.Predict: 0.42}
MOST_FOR_A_LESSON = 0.02  # the author, and three more


def typed(questions):
    """Each student's own value, and then the edges of what is accepted, where overlaps are most."""
    numbers = [each.answer + side * each.within for side in (0, 1) for each in questions]
    return [[each.judge_number(number).right for each in questions] for number in numbers]


def chosen(questions):
    """The copier picks the option with the same words, or else the one in the same place."""

    def copied(own, each):
        place = own.options.index(own.answer)
        same_place = each.options[min(place, len(each.options) - 1)]
        return each.judge(own.answer if own.answer in each.options else same_place).right

    places = [each.options.index(each.answer) for each in questions]
    by_place = [[place == own for place in places] for own in set(places)]
    return [[copied(own, each) for each in questions] for own in questions] + by_place


def reached(questions, opened):
    """Each student's widget as they left it. Then the commonest moves, from one's own start."""

    def after(*events):
        opened.handle("try", "&".join(["restore", *events]))

    passes = []
    for own in questions:
        after(own.setup, own.solution)
        passes.append([each.check().right for each in questions])
    if len({each.setup for each in questions}) > 1:
        for moves, _ in Counter(each.solution for each in questions).most_common(MOVES_TRIED):
            passes.append([after(each.setup, moves) or each.check().right for each in questions])
    return passes


@pytest.mark.parametrize("slug", TITLES)
def test_a_classmates_answers_do_not_pass(slug):
    check_copying(slug, COURSE.open(slug))


@pytest.mark.parametrize("slug", [each for each in COURSE.table_lessons if each != "your-data"])
def test_nor_do_they_on_the_sample_table(slug):
    penguins = table_scenario(COURSE.open("your-data").lesson.study.prepared)
    check_copying(slug, COURSE.open_on(penguins, slug))


def check_copying(slug, opened):
    too_easy = {}
    whole_set = np.ones((len(NAMES), len(NAMES)), bool)  # by author, then by copier
    for key, template in opened.lesson.questions().items():
        questions = [Exercise(key, template, name).question for name in NAMES]
        kind = type(questions[0])
        if kind is kit.Reach:
            passes = np.array(reached(questions, opened))
        else:
            passes = np.array((chosen if kind is kit.Predict else typed)(questions))
        assert passes.diagonal().all()
        whole_set &= passes[: len(NAMES)]
        share = passes.mean(axis=1).max()
        print(f"{slug:15}{key:12}{kind.__name__:10}{share:6.1%}")
        if share > MOST[kind]:
            too_easy[key] = share
    print(f"{slug:15}{'all of them':22}{whole_set.mean(axis=1).max():6.1%}")
    assert too_easy == {}
    assert whole_set.mean(axis=1).max() <= MOST_FOR_A_LESSON
