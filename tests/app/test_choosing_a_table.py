"""Your data's table in the other lessons, in a link, and as a whole course's."""

import json
import logging
import re
from dataclasses import replace

import numpy as np
import pytest

from logreg_app.course.catalog import COURSE, Course
from logreg_app.course.page import page_variables
from logreg_app.course.table_talk import layout_of
from logreg_app.scenarios.given import from_table
from logreg_app.scenarios.packed import pack, unpack
from logreg_app.scenarios.tables import data_scenario
from logreg_core.datasets import Dataset

SIX = [slug for slug in COURSE.table_lessons if slug != "your-data"]


def grades(rows=60):
    draws = np.random.default_rng(1)
    hours, sleep = draws.uniform(0, 20, rows).round(1), draws.normal(7, 1, rows).round(1)
    passed = np.where(hours + draws.normal(0, 5, rows) > 10, "<u>pass", "fail")
    club = draws.choice(["chess", "choir"], rows)
    return {"pupil": [f"P{n}q" for n in range(rows)], "<u>hours": hours, "sleep": sleep} | {
        "club": club,
        "result": passed,
    }


def as_csv(columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def given():
    return replace(from_table(grades(), target="result").scenario, name="grades.csv")


def go(page, slug, link="", **source):
    """As the browser moves to a lesson on a table, in the same visit."""
    page.slug, page.screen = f"{slug}@table", {}
    page.visit.receive(json.dumps({"id": 1, "lesson": page.slug, "open": link, "source": source}))
    if "refused" in page.messages[-1]:
        return page.messages[-1]
    page.screen |= page.messages[-1]["frame"]
    return page.ask().settle().reply


def share(page):
    return page.do("ask", {"about": "table", "ticket": 1}).messages[0]["answer"]


@pytest.fixture
def page(student):
    return student("your-data").upload(as_csv(grades()), "grades.csv").do("target", "5")


@pytest.mark.parametrize("slug", SIX)
def test_a_visitors_table_is_in_each_lesson_but_not_in_its_link(page, slug):
    offer = page.reply["data"]
    reply = go(page, slug, number=offer["number"])
    assert reply["link"] == "" and reply["resume"] and reply["data"] == {"name": "grades.csv"}
    html = layout_of(COURSE, page.slug)["html"]
    said = html + json.dumps(page.screen)
    assert "hours" in said and not re.search("login|attack|penguin", said, re.I)
    assert not any("<u>" in value for key, value in page.screen.items() if key.startswith("html:"))


@pytest.mark.parametrize("slug", COURSE.table_lessons)
def test_a_shared_link_opens_the_same_screen_with_only_the_columns_in_use(page, student, slug):
    if slug != "your-data":
        go(page, slug, number=1)
    page.do("try", "threshold=0.3&step&step")
    shared, other = share(page), student("sigmoid")
    assert unpack(shared["packed"]).data.features == ("<u>hours", "sleep", "club=choir")
    assert go(other, slug, shared["link"], packed=shared["packed"])["notices"] == []
    figures = [
        {k: v for k, v in each.screen.items() if k.startswith("text:")} for each in (page, other)
    ]
    assert figures[0] and figures[0].items() <= figures[1].items()


def test_the_lessons_follow_the_target_and_features_of_the_sample(student):
    page = student("your-data").do("target", "1").do("positive", "3").do("features", "3_5")
    data, offer = page.lesson.table.data, page.reply["data"]
    other = student("sigmoid")  # as after a reload: Your data is not open
    go(other, "boundary", columns=offer["columns"])
    assert other.lesson.run.data.classes == data.classes == ("not Gentoo", "Gentoo")
    assert np.array_equal(other.lesson.run.data.X, data.X)
    assert "does not fit" in go(other, "boundary", columns="target=99")["refused"]


def test_a_lesson_says_why_it_has_no_table(student):
    page = student("your-data")
    assert "species has 3 classes" in go(page, "boundary", columns="target=1")["refused"]
    assert "no longer open" in go(page, "boundary", number=4)["refused"]
    reply = go(page, "boundary", packed=pack(given())[:-9])
    assert reply["bad_table"] and "cut short" in reply["refused"]
    page.visit.receive(json.dumps({"id": 2, "lesson": page.slug, "events": [["step", ""]]}))
    assert page.messages[-1] == reply | {"id": 2}  # it was on its way already


def test_too_large_a_table_is_told_the_other_way(student):
    problem = share(student("your-data").upload(as_csv(grades(1001))))["problem"]
    assert "1,000 rows" in problem and "logreg-lab export site --data" in problem


def test_an_error_does_not_quote_a_links_table_in_the_log(student, monkeypatch, caplog):
    def fail(self, table, *_):
        raise KeyError(table.target)

    page = student("sigmoid")
    monkeypatch.setattr(Course, "open_on", fail)
    request = {"id": 1, "lesson": "boundary@table", "open": "", "source": {"packed": pack(given())}}
    with caplog.at_level(logging.ERROR):
        page.visit.answer(request)
    assert "KeyError" in caplog.text and "'result'" not in caplog.text


def test_a_course_with_a_table_draws_no_logins_or_penguins_in_those_lessons():
    course = Course(table=given())
    variables = page_variables(course, "served", [], dict.fromkeys(course.table_lessons, ""))
    assert [*json.loads(variables["boot"])["lessons"]] == [
        f"{s}@table" for s in course.table_lessons
    ]
    said = f"{variables['boot']} {variables['outline']}"
    assert not re.search("login|attack|penguin", said, re.I)


@pytest.mark.parametrize(
    ("target", "features", "classes"),
    [
        ("y", ("a", "b=c"), ("0", "1")),
        ("y", ("a", "id"), ("1", "0")),
        ("species", ("a", "count"), ("not Gentoo", "Gentoo")),
        ("y", ("2019", "2020"), ("NA", "Total")),
        ("cases", ('a, "b"', "x;y\nz"), ("=1+1", "1,5")),
        ("y", ("a", "b"), ("low", "mid", "top")),
    ],
)
@pytest.mark.parametrize("counts", [None, np.arange(1.0, 31)])
def test_your_data_opens_on_exactly_the_table_that_it_is_given(target, features, classes, counts):
    X = np.column_stack([np.random.default_rng(0).normal(size=30), np.arange(30.0)])
    data = Dataset(X, np.arange(30) // 2 % len(classes), features, classes, counts)
    opened = COURSE.open("your-data", table=replace(data_scenario(data), target=target))
    found = opened.lesson.table.data
    assert opened.on_table and found.classes == classes and found.cases == data.cases
    assert np.array_equal(found.X, X) and np.array_equal(found.y, data.y)
    assert [name.split() for name in found.features] == [name.split() for name in features]
