"""Dragging the line, scaling the weights, and the side view."""

import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from logreg_app.kit import Dice
from logreg_app.lessons.boundary import questions
from logreg_core.datasets import logins

SIDES = np.array([13.2, 11])


def weights(lab):
    return lab.lesson.run.now.model.flat


def pointer(kind, place, reach=(0.2, 0.2)):
    x, y = map(float, place)
    return {"kind": kind, "x": x, "y": y, "reach_x": reach[0], "reach_y": reach[1]}


def drag(lab, start, end, **options):
    lab.do("map", pointer("press", start, **options))
    for share in (0.4, 0.8, 1):
        lab.do("map", pointer("drag", start + share * (np.array(end) - start), **options))
    return lab


def score(lab, place):
    return weights(lab) @ [*place, 1]


def test_a_round_handle_turns_the_line_about_the_other_and_leaves_it_as_sure(student):
    lab, random = student("boundary"), np.random.default_rng(0)
    for turn, to in enumerate(random.uniform(1, 9, (20, 2))):
        before, link, handles = weights(lab), lab.link, lab.points("map.handles")
        drag(lab, handles[turn % 2], to)
        assert [score(lab, to), score(lab, handles[1 - turn % 2])] == pytest.approx([0, 0])
        assert np.hypot(*weights(lab)[:2] * SIDES) == pytest.approx(np.hypot(*before[:2] * SIDES))
        assert student("boundary", lab.link, memos=lab.memos).do("undo").link == link


@pytest.mark.parametrize("start", [(6.5, 6.33), (3, 5.17), (11.5, 8)])
def test_the_line_slides_from_anywhere_along_it_and_picks_nothing(student, start):
    lab = drag(student("boundary", "pick=7"), np.array(start), (5, 2))
    assert weights(lab)[:2].tolist() == [-0.2, 0.6]
    assert score(lab, (5, 2)) == pytest.approx(0, abs=0.01)
    assert lab.lesson.editor.pick == 7
    assert lab.do("undo").link == "pick=7"


def test_a_click_on_a_login_by_the_line_picks_it_even_with_a_wobble(student):
    lab = drag(student("boundary"), np.array([12, 8.2]), (12.01, 8.21))
    assert logins().X[lab.lesson.editor.pick - 1].tolist() == [12, 8.2]
    assert lab.link == f"pick={lab.lesson.editor.pick}"


def test_the_line_cannot_be_lost_over_an_edge(student):
    lab = drag(student("boundary"), np.array([11.5, 8]), (-50, 90))
    for _ in range(30):
        lab.do("map", {"kind": "ArrowUp", "shift": True})
    assert len(lab.points("map.line")) == 2


def test_a_drag_during_training_stops_it_and_can_be_undone(student):
    lab = student("boundary")
    lab.train(most_seconds=1)
    steps = lab.text("steps")
    drag(lab, lab.points("map.handles")[0], (1, 1))
    assert (lab.reply["running"], lab.text("steps")) == (False, "0")
    assert lab.do("undo").text("steps") == steps


@pytest.mark.parametrize("query", ["", "w1=0.2&w2=-0.6&b=2.5"])
def test_shift_and_the_arrows_slide_and_turn(student, query):
    def after(key):
        w1, w2, b = weights(student("boundary", query).do("map", {"kind": key, "shift": True}))
        return -w1 / w2, -(6 * w1 + b) / w2

    slope, height = 1 / 3, 3.7 / 0.6
    assert after("ArrowDown")[1] < height < after("ArrowUp")[1]
    assert after("ArrowRight")[0] < slope < after("ArrowLeft")[0]
    assert (after("ArrowUp")[0], after("ArrowLeft")[1]) == pytest.approx((slope, height))


@pytest.mark.parametrize("query", ["hide=w1,w2,b", "hide=b", "edit=1", "model=0"])
def test_the_line_stays_put_where_it_has_no_handles(student, query):
    lab = drag(student("boundary", query), np.array([11.5, 8]), (5, 2))
    lab.do("map", {"kind": "ArrowUp", "shift": True})
    assert weights(lab).tolist() == [-0.2, 0.6, -2.5]
    assert (len(lab.points("map.handles")), "Drag" in lab.text("example")) == (0, False)


def test_on_a_table_it_moves_the_deciding_line_of_the_slice_and_no_other_weight(student):
    lab = student("your-data", "features=3_4_6&threshold=0.3")
    scenario, before = lab.lesson.bench.scenario, weights(lab)
    to = scenario.points.mean(axis=0)
    drag(lab, lab.points("map.handles")[0], to, reach=(1e-3, 1e-3))
    case = scenario.data.X.mean(axis=0)
    assert expit(score(lab, case)) == pytest.approx(0.3)
    assert np.flatnonzero(weights(lab) != before).tolist() == [*sorted(scenario.axes), 3]


def test_scaling_keeps_the_line_and_outlives_a_reload(student):
    lab = student("boundary").do("scale", "2").do("scale", "3")
    assert (lab.link, lab.text("accuracy")) == ("w1=-0.6&w2=1.8&b=-7.5&scaled=3", "65.0%")
    assert student("boundary", lab.link).do("scale", "1").link == ""
    assert lab.do("undo").link == ""


@pytest.mark.parametrize("event", [("b", "-5"), ("step", ""), ("reset", "")])
def test_the_scale_starts_again_from_weights_that_moved_otherwise(student, event):
    lab = student("boundary").do("scale", "3").do(*event)
    assert lab.value("scale") == 1
    before = weights(lab)
    assert weights(lab.do("scale", "0.5")) == pytest.approx(before / 2)
    assert lab.do("undo").do("undo").value("scale") == 3


def test_a_scale_that_would_overflow_is_refused(student):
    assert "beyond" in student("boundary", "w1=1e100").do("scale", "2").problem("scale")


def test_the_side_view_has_every_login_and_shares_the_pick(student):
    lab, data = student("boundary"), logins()
    assert not [key for key in lab.screen if key.startswith("layer:sideview")]
    lab.do("side", "1")
    z = data.X @ [-0.2, 0.6] - 2.5
    for label in (0, 1):
        own = z[data.y == label]
        assert lab.points(f"sideview.dots{label}") == pytest.approx(np.c_[own, expit(own)])
        losses = [log_loss([label], [p], labels=[0, 1]) for p in expit(own[:5])]
        assert (lab.layer(f"sideview.bars{label}", "y")[:5] + 1.2) / 0.16 == pytest.approx(losses)
    lab.do("sideview", pointer("press", (z.min(), expit(z.min()))))
    assert lab.points("map.picked").tolist() == [data.X[z.argmin()].tolist()]
    assert lab.do("pick", "1").layer("sideview.loss", "text") == ["loss 0.832"]
    seen = {lab.do("sideview", {"kind": "ArrowRight"}).lesson.editor.pick for _ in range(200)}
    assert len(seen) == 200


def test_the_model_can_be_left_off_the_map(student):
    lab = student("boundary", "best=1").do("model", "0")
    drawn = [
        name for name in ("shade", "line", "guide", "mistakes") if len(lab.points(f"map.{name}"))
    ]
    assert (drawn, len(lab.points("map.points"))) == ([], 200)


def test_the_answers_follow_from_the_questions_own_words(student):
    lab = student("boundary")
    for seed in map(str, range(40)):
        asked = questions.by_hand(Dice(seed))
        w1, w2, b, x1, x2 = map(float, re.findall(r"=\s(-?[\d.]*\d)", asked.text.replace("−", "-")))
        assert asked.answer == pytest.approx(expit(w1 * x1 + w2 * x2 + b))
        asked = questions.which_way(Dice(seed))
        was, now = (
            lab.do("try", events).points("map.line")[:, 1].mean()
            for events in (asked.setup, asked.proof)
        )
        way = {1: "moves up", -1: "moves down", 0: "stays"}[np.sign(round(now - was, 6))]
        assert way in asked.answer
