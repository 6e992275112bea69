import json
from pathlib import Path
from urllib.parse import urlencode

import pytest

# Links that people may have stored. Add to them; never change one.
FROZEN = json.loads(Path(__file__).with_name("frozen_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", FROZEN, ids=lambda case: f"{case['lesson']}?{case['link'][:40]}")
def test_a_stored_link_shows_the_same_numbers(student, case):
    lesson = student(case["lesson"], case["link"])
    assert lesson.notices == []
    assert {name: lesson.text(name) for name in case["shows"]} == case["shows"]


@pytest.mark.parametrize(
    "mangled",
    [
        "w2=abc",
        "w2=",
        "w2=nan",
        "seed=-1",
        "seed=1.5",
        "data=other",
        "rate=0",
        "standardize=maybe",
        "points=1_2",
        "points=999",
        "points=1_99_1_1",
        "run=5",
        "run=x~1_2_3",
    ],
)
def test_a_mangled_value_falls_back_with_a_notice_and_spoils_nothing_else(student, mangled):
    lab = student("boundary", f"w1=0.5&{mangled}")
    assert lab.link == "w1=0.5"
    assert len(lab.notices) == 1
    assert f"link’s {mangled.partition('=')[0]} " in lab.notices[0]


def test_letter_case_and_strangers_do_not_matter(student):
    lesson = student("regularization", "c=0.1&Penalty=L1&utm_source=mail")
    assert (lesson.link, lesson.notices) == ("penalty=l1&C=0.1", [])


def test_a_trained_link_brings_its_whole_curve_back(student):
    lab = student("boundary")
    lab.train()
    again = student("boundary", lab.link)
    assert again.screen["layer:curve.loss"] == lab.screen["layer:curve.loss"]


def test_a_setting_whose_default_has_moved_is_written_out(student):
    page = student("your-data", "features=2_3_4_6").do("across", "1").do("up", "2")
    assert student("your-data", page.link).lesson.bench.scenario.axes == (0, 1)


def test_every_login_can_be_edited_and_200_added(student):
    points = "~".join(f"{n}_12_9.9_{n % 2}" for n in range(1, 401))
    lab = student("boundary", f"points={points}").do("step")
    assert 5000 < len(lab.link) < 7000
    assert "at most 200" in lab.do("add").notices[0]


def test_what_was_set_before_python_answered_is_applied_after_the_link(student):
    trained = student("boundary").do("step").link
    lab = student(
        "boundary", f"{trained}&then=data%3Arare&then=w1%3A0.5&then=piece%3A&then=map%3Ajunk"
    )
    assert (lab.value("w1"), lab.text("steps"), lab.lesson.logins.data) == (0.5, "0", "rare")


def test_the_widest_fit_to_the_sample_reopens(student):
    page = student("your-data", "target=1&features=3_6&categories=3_6").do("step").do("step")
    assert len(page.link) > 15_000
    again = student("your-data", page.link)
    assert (again.notices, again.link) == ([], page.link)


def test_waiting_picks_buttons_and_undo_are_replayed_in_their_order(student):
    events = "risk:1", "map:ArrowLeft_0_0_1_1_0", "risk:9", "relabel:", "add:", "undo:"
    link = "edit=1&pick=5&" + urlencode([("then", event) for event in events])
    live = student("boundary", "edit=1&pick=5").do("risk", "1").do("map", {"kind": "ArrowLeft"})
    assert student("boundary", link).link == live.do("risk", "9").do("relabel").link
    assert student("boundary", "w2=0", home=link).do("reset").link == live.link
