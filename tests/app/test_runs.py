"""A run is its start, its data and its log of changes, so every way back to it gives the same."""

import random

import numpy as np
import pytest

from logreg_app.course.catalog import COURSE

SAME = ("layer:curve.loss", "layer:curve.now", "control:scrub", "html:status", "text:log-loss")


def assert_same_run(one, other):
    assert other.link == one.link
    for key in SAME:
        assert other.screen.get(key) == one.screen.get(key), key


def steps(lesson, count):
    return lesson.ask(events=[["step", ""]] * count)


def test_a_change_of_rate_on_the_way_is_in_the_link(student):
    lab = steps(steps(student("boundary", "rate=30"), 6).do("rate", "0.5"), 9)
    assert lab.link.endswith("run=15~-0.2_0.6_-2.5~15~0_30_1~6_0.5_1")
    assert_same_run(lab, student("boundary", lab.link))


def test_a_rewound_run_comes_back_whole(student):
    lab = steps(student("boundary"), 60).do("scrub", "5")
    again = student("boundary", lab.link)
    assert again.screen["control:scrub"]["text"] == "step 5 of 60"
    assert_same_run(lab, again)
    assert_same_run(lab.do("scrub", "60"), again.do("scrub", "60"))


@pytest.mark.parametrize(("slug", "query"), [("softmax", ""), ("boundary", "data=separable")])
def test_a_long_run_comes_back_whole(student, slug, query):
    lesson = student(slug, query)
    lesson.train(most_seconds=8)
    assert int(lesson.do("train", "pause").text("steps")) > 1500
    assert_same_run(lesson, student(slug, lesson.link))


def test_training_can_go_on_while_the_history_is_being_rebuilt(student):
    lab = student("boundary", "data=separable")
    for _ in range(6000):
        lab.lesson.run.step()
    opened = COURSE.open("boundary", lab.ask().link)
    run = opened.lesson.run
    run.resume(run.start, run.changes, run.steps, run.length)  # as if no time had been left
    for _ in range(10):
        run.step()
    assert run.history.has_gap
    opened.lesson.pacer.catch_up(60)
    curves = opened.frame()["layer:curve.loss"], steps(lab, 10).screen["layer:curve.loss"]
    assert curves[0]["y"]["data"] == curves[1]["y"]["data"]


@pytest.mark.parametrize("count", [40, 10**11])
def test_a_link_whose_steps_cannot_be_retraced_shows_two_dots_and_no_line(student, count):
    lab = student("boundary", f"w1=1&w2=1&b=-9&run={count}~0_0_0")
    assert lab.layer("curve.ends", "x").tolist() == [0, count]
    assert lab.layer("curve.loss", "x").tolist() == [count]
    assert steps(lab, 2).layer("curve.loss", "x").tolist() == [count, count + 1, count + 2]


def test_undo_brings_back_the_run_that_an_accident_wiped(student):
    lab, trained = student("boundary"), student("boundary")
    for each in lab, trained:
        each.train()
    for accident in [["w1", "0.1"], ["w1", "0.2"]], [["data", "rare"]], [["add", ""]]:
        assert lab.ask(events=accident).text("steps") == "0"
        assert_same_run(trained, lab.do("undo").do("pick", "0").settle())
    assert lab.do("undo").link == ""
    assert lab.screen["attributes:undo"] == {"aria-disabled": "true"}


def test_the_loss_is_called_rising_only_where_it_rose(student):
    lab = steps(student("boundary", "rate=100"), 6)
    assert "rising" in lab.text("status")
    assert "rising" not in lab.do("rate", "1").do("step").text("status")
    assert "rising" in lab.do("scrub", "1").text("status")


def test_a_step_at_the_optimum_is_not_counted(student):
    lab = student("boundary")
    lab.train()
    assert lab.do("step").text("steps") == "366"


@pytest.mark.parametrize("slug", ["boundary", "regularization", "softmax", "your-data"])
@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_steps_rewinds_and_changes_is_rebuilt(student, slug, seed):
    dice, lesson = random.Random(seed), student(slug)
    changes = {
        "rate": ["0.1", "1", "8"],
        "standardize": ["0", "1"],
        "penalty": ["l1", "l2", "none"],
        "C": ["0.05", "3"],
        "scrub": ["0", "3", "9", "40"],
    }
    for _ in range(12):
        name = dice.choice(list(changes))
        steps(lesson, dice.randint(1, 9)).do(name, dice.choice(changes[name]))
        again = student(slug, lesson.link)
        assert_same_run(lesson, again)
        assert not again.lesson.run.history.has_gap
        assert np.array_equal(again.lesson.run.now.model.flat, lesson.lesson.run.now.model.flat)


def test_a_link_written_in_mid_glide_holds_a_whole_step(student):
    lab = student("boundary").do("train", "train").ask(elapsed=500)
    assert lab.lesson.pacer.lag > 0
    assert_same_run(student("boundary", lab.link), lab.do("train", "pause"))


def test_thinning_keeps_every_stretchs_highest_and_lowest_loss(student):
    lab = student("boundary", "rate=50")
    run, losses = lab.lesson.run, []
    for _ in range(1586):
        run.step()
        losses.append(run.now.loss)
    x, y = lab.ask().points("curve.loss").T
    for first in range(0, 1500, 250):
        stretch, drawn = losses[first : first + 250], y[(x > first - 100) & (x <= first + 350)]
        assert drawn.min() <= min(stretch) < max(stretch) <= drawn.max()
    assert len(x) < 200


def test_a_long_run_that_was_rewound_and_continued_comes_back_the_same(student):
    lab = student("boundary", "data=separable")
    for _ in range(3000):
        lab.lesson.run.step()
    steps(lab.do("scrub", "120"), 5).settle()
    assert_same_run(lab, student("boundary", lab.link))


def test_undoing_what_was_done_during_a_run_leaves_the_run(student):
    lesson = student("softmax").do("train", "train").ask(elapsed=500).do("x1", "9")
    lesson.train()
    trained = lesson.text("steps")
    assert (lesson.do("undo").text("steps"), lesson.value("x1")) == (trained, 3.5)
    assert lesson.do("undo").link == ""


def test_a_run_with_no_end_pauses_itself_and_can_go_on(student):
    lab = student("boundary", "data=separable")
    assert lab.train(frame_ms=1500, most_seconds=600) == 121.5
    assert "Paused itself after 2 minutes" in lab.text("status")
    steps = lab.lesson.run.steps
    assert lab.do("train", "train").ask(elapsed=100).reply["running"]
    assert lab.lesson.run.steps > steps
    assert "Paused itself" not in lab.text("status")
