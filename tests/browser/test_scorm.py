"""A SCORM package in an LMS, as its students meet it."""

import subprocess
from argparse import Namespace
from importlib.resources import files

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from logreg_app import kit
from logreg_app.commands.added import course_with
from logreg_app.course.catalog import COURSE
from tools.lms import hosting_package
from tools.page_parts import button, go_to_lesson
from tools.servers import LAB, hosting

LESSONS = "odds", "sigmoid"
ASKED = [(slug, key) for slug in LESSONS for key in COURSE.open(slug).exercises]
TYPED = "by-hand"  # in Sigmoid
ONE_RIGHT = round(100 / len(ASKED), 2)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    path = tmp_path_factory.mktemp("scorm") / "homework.zip"
    subprocess.run([LAB, "export", path, "--scorm", "--lessons", ",".join(LESSONS)], check=True)
    return path


@pytest.fixture
def lms(package):
    with hosting_package(package) as lms:
        yield lms


def launch(context, lms, key):
    tab = context.new_page()
    tab.goto(f"{lms.url}/play/{key}")
    return tab, tab.frame_locator("iframe").frame_locator("iframe")


def ready(lab, slug):
    lab.locator(f"html[data-ready={slug}]").wait_for(state="attached")


def answer(lab, student, slug, key, round=0, course=COURSE):
    """From this Python's copy of the question, so it passes only on that student's numbers."""
    question = course.open(slug, f"student={student}").exercises[key].in_round(round)
    card = lab.locator(f"[data-question={key}]")
    if isinstance(question, kit.Reach):
        card.evaluate(
            """(card, events) => { const it = card.appendChild(document.createElement("a"));
                it.dataset.try = events; it.click(); it.remove() }""",
            f"{question.setup}&{question.solution}",
        )
    elif isinstance(question, kit.Predict):
        card.get_by_label(question.answer, exact=True).check()
    else:
        card.get_by_label("Your answer").fill(f"{question.answer:.6f}")
    button(card, "Check").click()
    expect(card).to_have_attribute("data-right", "")


def expect_score(lab, right, state="Saved"):
    words = (
        f"Score {int(100 * right / len(ASKED) + 0.5)}% {right} of {len(ASKED)} questions {state}"
    )
    expect(lab.locator("#score")).to_have_text(words)


def grade(lms, key):
    core = lms.records[key]["core"]
    return float(core["score"]["raw"] or 0), core["lesson_status"]


def test_a_whole_homework_over_two_devices_and_a_second_attempt(new_page, lms):
    tab, lab = launch(new_page().context, lms, "week1/s1")
    ready(lab, "odds")
    expect(lab.locator(".step").first).to_have_attribute("aria-current", "step")
    expect(lab.locator("#place")).to_have_text("Lesson 1 Odds")
    expect(lab.locator("#previous")).to_be_hidden()
    expect(lab.locator(".prose")).to_contain_text("churn model")
    expect(lab.locator("[data-lesson=churn]")).to_have_count(0)
    expect(lab.locator("#finished")).to_contain_text("lesson’s questions")
    expect_score(lab, 0, "")
    assert lms.records["week1/s1"]["core"]["score"]["raw"] == ""

    first = [key for slug, key in ASKED if slug == "odds"]
    for right, key in enumerate(first, 1):
        answer(lab, "s1", "odds", key)
        expect_score(lab, right)
        assert grade(lms, "week1/s1") == (round(100 * right / len(ASKED), 2), "incomplete")
    expect(lab.locator("#next")).to_have_attribute("href", "?lesson=sigmoid")
    lab.locator("#next").click()
    ready(lab, "sigmoid")
    card = lab.locator(f"[data-question={TYPED}]")
    button(card, "Show the answer").click()
    expect(card.locator(".verdict")).to_contain_text("The answer.")
    tab.close()

    laptop = new_page(390, 844).context
    tab, lab = launch(laptop, lms, "week1/s1")
    ready(lab, "sigmoid")
    card = lab.locator(f"[data-question={TYPED}]")
    expect(lab.locator(".step[aria-current]").locator(f"[data-question={TYPED}]")).to_be_visible()
    answer(lab, "s1", "sigmoid", TYPED)  # its answer was seen, and closing the tab forgot nothing
    expect_score(lab, len(first))
    button(card, "New numbers").click()
    expect(card.locator(".verdict")).to_be_empty()
    for slug, key in ASKED[len(first) :]:
        answer(lab, "s1", slug, key, round=int(key == TYPED))
    expect_score(lab, len(ASKED))
    expect(lab.locator("#receipt")).to_contain_text("nothing to hand in")
    assert grade(lms, "week1/s1") == (100, "completed")
    assert lms.records["week1/s1"]["core"]["exit"] == "suspend"
    lab.locator("#contents").click()
    expect(lab.locator("#contents-dialog li b")).to_have_text(["Odds", "Sigmoid"])
    expect(lab.locator("#finished")).to_contain_text("2 of 2 lessons finished")
    expect(lab.locator("#forget")).to_be_hidden()
    with tab.expect_response("**/commit/**"):
        tab.locator("iframe").evaluate("frame => { frame.src = `about:blank` }")
    assert tab.evaluate("API.isTerminated()")
    tab.close()

    # The same browser: for another student, another assignment, and a new attempt at this one.
    del lms.records["week1/s1"]
    for key, right in ("week1/s2", 0), ("week2/s1", 0), ("week1/s1", len(ASKED)):
        tab, lab = launch(laptop, lms, key)
        expect_score(lab, right, "Saved" if right else "")
        assert grade(lms, key) == ((100, "completed") if right else (0, "incomplete"))
        tab.close()


def test_an_lms_that_fails_in_a_popup_loses_nothing(new_page, lms):
    player = new_page()
    player.goto(f"{lms.url}/popup/week1/s1")
    player.evaluate("() => { window.get = API.LMSGetValue; API.LMSGetValue = () => { throw 0 } }")
    with player.expect_popup() as opened:
        button(player, "Open").click()
    lab = opened.value
    expect(lab.locator("#lms-trouble")).to_contain_text("not answering")
    expect(lab.locator("main")).to_have_attribute("inert", "")
    assert lms.records == {}
    player.evaluate("() => { API.LMSGetValue = get }")
    expect_score(lab, 0, "")
    go_to_lesson(lab, "sigmoid")
    ready(lab, "sigmoid")

    lms.refusing = True
    answer(lab, "s1", "sigmoid", TYPED)
    expect_score(lab, 1, "Not saved")
    expect(lab.locator("#lms-trouble")).to_contain_text("has not saved")
    assert grade(lms, "week1/s1") == (0, "incomplete")
    assert Axe().run(lab).response["violations"] == []
    lms.refusing = False
    expect_score(lab, 1)
    expect(lab.locator("#lms-trouble")).to_be_hidden()
    assert grade(lms, "week1/s1") == (ONE_RIGHT, "incomplete")

    # This time the student leaves while it is still down.
    lms.refusing = True
    answer(lab, "s1", *ASKED[-1])
    expect_score(lab, 2, "Not saved")
    lab.close()
    player.close()
    tab, lab = launch(player.context, lms, "week1/s1")
    expect_score(lab, 2, "Not saved")
    lms.refusing = False
    expect_score(lab, 2)
    assert grade(lms, "week1/s1") == (round(200 / len(ASKED), 2), "incomplete")
    tab.close()

    lms.mode = "review"
    expect_score(launch(new_page().context, lms, "week1/s1")[1], 2, "Review only")


def test_with_no_lms_it_is_the_plain_course(new_page, lms, tmp_path):
    source = f"{lms.url}/files/week1/index.html?lesson=sigmoid"
    (tmp_path / "index.html").write_text(f'<iframe src="{source}" width="1200" height="680">')
    with hosting(tmp_path) as another_origin:
        tab = new_page()
        tab.goto(another_origin)
        lab = tab.frame_locator("iframe")
        ready(lab, "sigmoid")
        answer(lab, "", "sigmoid", TYPED)
        expect(lab.locator("#score")).to_contain_text("Not graded")
        lab.locator("#contents").click()
        expect(lab.locator("#forget")).to_be_visible()
    assert lms.records == {}


def test_homework_on_the_instructors_table_in_two_tabs(new_page, tmp_path):
    table, path = str(files("logreg_assets") / "samples/penguins.csv"), tmp_path / "table.zip"
    features = "bill_depth_mm", "body_mass_g"
    options = "--data", table, "--target", "sex", "--features", ",".join(features)
    subprocess.run([LAB, "export", path, "--scorm", "--lessons=boundary", *options], check=True)
    course = course_with(Namespace(data=table, target="sex", features=features))
    shown, *others = course.open("boundary").exercises
    with hosting_package(path) as lms:
        browser = new_page().context
        labs = [launch(browser, lms, "week1/s1")[1] for _ in range(2)]
        for lab in labs:
            ready(lab, "boundary")
        expect(lab.locator(".step").first).to_have_attribute("aria-current", "step")
        expect(lab.locator("[data-readout=steps]")).to_have_text("0")
        expect(lab.locator("main")).to_contain_text("body_mass_g")
        expect(lab.locator("main")).not_to_contain_text("login")
        button(labs[0].locator(f"[data-question={shown}]"), "Show the answer").click()
        expect(lab.locator(f"[data-question={shown}] .verdict")).to_contain_text("The answer.")
        for key in shown, *others:
            answer(lab, "s1", "boundary", key, course=course)
        expect(lab.locator("#score")).to_contain_text(f"{len(others)} of {len(others) + 1}")
        score = round(100 * len(others) / (len(others) + 1), 2)
        assert grade(lms, "week1/s1") == (score, "incomplete")
