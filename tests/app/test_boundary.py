import numpy as np
import pytest
from sklearn.metrics import log_loss
from statsmodels.api import Logit, add_constant

from logreg_app.training.history import MOST_CHECKPOINTS
from logreg_core.datasets import LOGIN_KINDS, logins


def weights(lab):
    return np.array([lab.value(name) for name in ("w1", "w2", "b")])


def press(x, y, kind="press"):
    return {"kind": kind, "x": x, "y": y, "reach_x": 0.2, "reach_y": 0.05}


def test_it_opens_on_a_poor_guess_with_honest_readouts(student):
    lab, data = student("boundary"), logins()
    p = 1 / (1 + np.exp(-(data.X @ weights(lab)[:2] + weights(lab)[2])))
    assert (lab.text("accuracy"), lab.text("steps")) == ("65.0%", "0")
    assert lab.text("log-loss") == f"{log_loss(data.y, p):.3f}"
    assert lab.points("map.mistakes").tolist() == data.X[(p > 0.5) != data.y].tolist()


def test_a_default_run_reaches_the_optimum_in_three_to_six_seconds_of_its_clock(student):
    lab, data = student("boundary"), logins()
    assert 3 < lab.train() < 6
    exact = Logit(data.y, add_constant(data.X, prepend=False)).fit(disp=0).params
    assert weights(lab) == pytest.approx(exact, abs=2e-3)
    assert lab.text("accuracy") == "89.5%"
    assert "Reached the optimum" in lab.text("status")
    assert "Your line: 0.679. Trained: 0.271" in lab.text("status")
    assert len(lab.points("map.ghost")) == 2


def test_dropped_frames_do_not_change_the_result(student):
    smooth, jerky = student("boundary"), student("boundary")
    smooth.train()
    jerky.train(frame_ms=700)
    assert smooth.link == jerky.link


def test_every_frame_of_the_slow_start_moves_and_a_pause_lands_on_a_whole_step(student):
    lab, seen = student("boundary").do("train", "train"), set()
    for _ in range(30):
        seen.add(tuple(weights(lab.ask(elapsed=1000 / 60))))
    assert len(seen) == 30
    lab.do("train", "pause")
    stepped = student("boundary")
    for _ in range(int(lab.text("steps"))):
        stepped.do("step")
    assert 1 < int(lab.text("steps")) < 6
    assert weights(lab).tolist() == weights(stepped).tolist()


def test_a_change_by_hand_pauses_and_begins_a_new_run_without_rounding_the_rest(student):
    lab = student("boundary")
    lab.train(most_seconds=1)
    trained = lab.lesson.run.now.model
    lab.do("w1", "123.456")
    assert (lab.reply["running"], lab.text("steps")) == (False, "0")
    assert weights(lab).tolist() == [123.456, trained.w[1], trained.b]


def test_scrubbing_goes_back_and_forth_and_a_step_continues_from_there(student):
    lab = student("boundary")
    opening = weights(lab)
    after = [weights(lab.do("step")) for _ in range(5)]
    assert weights(lab.do("scrub", "0")).tolist() == opening.tolist()
    assert weights(lab.do("scrub", "5")).tolist() == after[4].tolist()
    assert weights(lab.do("scrub", "2").do("step")).tolist() == after[2].tolist()
    assert lab.screen["control:scrub"]["max"] == 3
    assert lab.do("reset").link == ""


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("rate=100", "loss is rising"),
        ("standardize=0", "loss is rising"),
        ("data=separable", "separable"),
        ("w1=1e90&w2=-1e90&b=1e90", "no longer changes"),
    ],
)
def test_training_says_what_is_wrong(student, query, words):
    lab = student("boundary", query)
    lab.train(most_seconds=2.5)
    assert words in lab.text("status")


def test_a_long_run_on_separable_data_keeps_a_bounded_history(student):
    run = student("boundary", "data=separable").lesson.run
    for _ in range(20_000):
        run.step()
    kept = [checkpoint.step for checkpoint in run.history.checkpoints]
    assert not run.finished
    assert len(kept) <= MOST_CHECKPOINTS
    assert (kept[:3], kept[-1]) == ([0, 1, 2], 20_000)


@pytest.mark.parametrize(
    ("query", "words", "ends"),
    [
        ("w1=1&w2=0&b=-4", "", [[4, -0.5], [4, 10.5]]),
        ("w1=0&w2=0&b=0", "No line: with both weights at 0, p = 0.500", []),
        ("w1=1&w2=1&b=50", "off the plot: everything in view is called compromised", []),
    ],
)
def test_lines_that_are_vertical_or_missing(student, query, words, ends):
    lab = student("boundary", query)
    assert words in lab.text("status")
    assert lab.points("map.line").round(9).tolist() == ends


@pytest.mark.parametrize("kind", [kind for kind in LOGIN_KINDS if kind != "separable"])
def test_slider_ranges_hold_the_optimum(student, kind):
    for seed in range(8):
        lab = student("boundary", f"data={kind}&seed={seed}")
        best = lab.lesson.run.goal.solution
        for name, value in zip(("w1", "w2", "b"), (*best.w, best.b), strict=True):
            assert abs(value) < lab.screen[f"control:{name}"]["max"] or best.status == "separated"


def test_the_best_fit_and_the_gap_to_it(student):
    lab = student("boundary").do("best", "1")
    assert "The best log loss is 0.271; you are 0.408 above it." in lab.text("status")
    assert len(lab.points("map.guide")) == 2


def test_a_picked_login_shows_its_arithmetic(student):
    lab = student("boundary").do("map", press(8, 6.4))
    assert "−0.20 × 8 + 0.60 × 6.4 − 2.50 = −1.600 + 3.840 − 2.500 = −0.260" in lab.text("example")
    assert "= 0.435" in lab.text("example")
    assert "but it is compromised. Its loss is 0.832" in lab.text("example")


def test_arrow_keys_reach_every_login(student):
    lab = student("boundary")
    picked = {lab.do("map", {"kind": "ArrowUp"}).lesson.editor.pick for _ in range(200)}
    assert picked == set(range(1, 201))


def test_each_edit_is_one_undo(student):
    lab = student("boundary", "edit=1")
    states = [lab.lesson.logins.points]
    for events in (
        [["map", press(12, 0.2)], ["map", press(11, 1, "drag")]],
        [["map", press(8, 6.4)], ["map", press(5, 5, "drag")], ["map", press(0.2, 9.94, "drag")]],
        [["relabel", ""]],
        [["remove", ""]],
        [["data", "rare"]],
    ):
        states.append(lab.ask(events=events).lesson.logins.points)
    assert states[3] == "1_0_9.9_0~201_11_1_1"
    for expected in reversed(states[:-1]):
        assert lab.do("undo").lesson.logins.points == expected
    assert lab.lesson.logins.data == "overlapping"


def test_the_last_login_of_a_class_stays(student):
    lab = student("boundary", "data=rare&edit=1")
    for row in np.flatnonzero(logins("rare").y):
        lab.do("pick", str(row + 1)).do("remove")
    assert "no compromised login" in lab.notices[0]
    assert lab.lesson.logins.scenario.data.y.sum() == 1


def test_restoring_defaults(student):
    lab = student("boundary", "data=rare&seed=3&points=1&rate=5&standardize=0&best=1&edit=1&w1=2")
    assert lab.do("restore").link == ""


@pytest.mark.parametrize("button", ["reset", "restore"])
def test_an_embed_returns_to_the_instructors_own_state(student, button):
    home = student("boundary", "data=rare&w1=1.5").do("step").do("step").link
    lab = student("boundary", "w1=0", home=home).do("data", "crossed").do("rate", "3").do(button)
    assert (lab.link, lab.text("steps")) == (home, "2")


def test_reset_keeps_the_races_start_unless_it_is_embedded(student):
    assert student("log-loss").do("w2", "1").do("step").do("reset").link == "w2=1"
    assert student("log-loss", "w1=2", home="w1=2").do("w2", "1").do("reset").link == "w1=2"


def test_what_a_link_set_cannot_be_undone(student):
    lab = student("boundary", "data=rare&points=1~2")
    assert lab.do("undo").link == "data=rare&points=1~2"


def test_a_line_is_named_by_who_made_it(student):
    lab = student("boundary", "w1=0.7&w2=0.7&b=-7")
    lab.train()
    nudged = student("boundary", lab.do("scrub", "300").do("b", "-7.8").link)
    nudged.do("step")
    assert "Earlier line: 0.271" in nudged.text("status")
    assert nudged.layer("map.ghost-label", "text") == ["earlier line"]


def test_a_tie_is_a_tie_whatever_the_rounding(student):
    ties = [student("boundary", f"{q}&pick=95") for q in ("w1=0.4&w2=0.4&b=-6", "w1=1&w2=1&b=-15")]
    for lab in ties:
        assert "= 0.500 , so it is called normal" in lab.text("example")
    assert ties[0].text("accuracy") == ties[1].text("accuracy")


def test_dropped_edits_are_announced_and_can_be_had_back(student):
    lab = student("boundary", "points=1~2").do("data", "rare")
    assert "Undo brings them back" in lab.notices[0]
    assert (lab.do("undo").link, lab.notices) == ("points=1~2", [])


def test_a_bad_value_stays_in_its_box_with_the_reason(student):
    page = student("threshold").do("miss", "1,900").do("threshold", "0.4")
    assert (
        page.problem("miss") == "“1,900” could mean 1900 or 1.9; write one of those. It is still 9."
    )
    assert page.screen["control:miss"]["typed"] == "1,900"
    assert (page.do("miss", "$1 900").problem("miss"), page.value("miss")) == (None, 1900)
