"""Every question of every lesson, over many seeds, and what becomes of an answer."""

import re
from collections import Counter
from html import unescape
from urllib.parse import urlencode

import pytest
from scipy.special import expit

from logreg_app import kit
from logreg_app.course.catalog import COURSE, TITLES

SEEDS = 100
QUESTIONS = [(slug, key) for slug in TITLES for key in COURSE.open(slug).exercises]
CARELESS = re.compile(r"\b(nan|inf|None)\b|np\.float|[{}]|\d{12}")


def words(markup):
    return " ".join(unescape(re.sub("<[^>]+>", "", str(kit.join([markup])))).split())


def rounds(slug, key):
    """The lesson, and the question with each seed's numbers."""
    opened = COURSE.open(slug)
    exercise = opened.exercises[key]
    for seed in range(SEEDS):
        exercise.recall({"round": seed})
        yield opened, exercise, exercise.question


def answered(opened, exercise, answer=""):
    opened.handle(exercise.name, answer)
    opened.handle(f"{exercise.name}-check", "")
    exercise.refresh()
    return words(kit.markup.Html(opened.screen.entries[f"html:{exercise.name}-verdict"]))


def tried(opened, *events):
    opened.handle("try", "&".join(events))
    while (pacer := opened.lesson.pacer) and pacer.running and pacer.run.steps < 5000:
        pacer.advance(1)
    assert opened.screen.notices == []


def as_written(number, question):
    """Rounded as far as the question allows, as a student would type it."""
    places = next(n for n in range(12) if 0.5 * 10**-n <= max(question.within, 1e-11) * 1.001)
    return f"{number:.{places}f}"


def check_calculation(opened, exercise, question):
    assert answered(opened, exercise, as_written(question.answer, question)).startswith("Right.")
    for value, hint in question.slips:
        assert answered(opened, exercise, repr(float(value))) == f"Not yet. {words(hint)}"
    assert answered(opened, exercise, "-987654") == f"Not yet. {words(question.hint)}"
    assert question.hint
    return [question.hint, *(hint for _, hint in question.slips)]


def check_prediction(opened, exercise, question):
    assert len(set(question.options)) == len(question.options) > 1
    for option, hint in question.wrong.items():
        assert answered(opened, exercise, option).startswith(f"Not yet. {words(hint)}")
    assert answered(opened, exercise, question.answer).startswith("Right.")
    tried(opened, question.setup, question.proof)
    return [*question.options, *question.wrong.values()]


def check_goal(opened, exercise, question):
    tried(opened, "restore", question.setup)
    before = answered(opened, exercise)
    assert re.match(r"Not yet\. \S", before)
    tried(opened, question.setup, question.solution)
    after = answered(opened, exercise)
    assert after.startswith("Right.")
    return [before, after]


CHECKS = {kit.Calculate: check_calculation, kit.Predict: check_prediction, kit.Reach: check_goal}


@pytest.mark.parametrize("slug", TITLES)
def test_each_lesson_asks_to_predict_to_calculate_and_to_reach(slug):
    assert {type(each.question) for each in COURSE.open(slug).exercises.values()} == set(CHECKS)


@pytest.mark.parametrize(("slug", "key"), QUESTIONS)
def test_the_answer_is_right_and_each_slip_has_its_own_hint(slug, key):
    wordings, slips = Counter(), 0
    for opened, exercise, question in rounds(slug, key):
        said = CHECKS[type(question)](opened, exercise, question)
        for text in map(words, [question.text, question.working, *said]):
            assert text and not CARELESS.search(text), text
        wordings[words(question.text), *getattr(question, "options", ())] += 1
        slips += bool(getattr(question, "slips", True))
    assert max(wordings.values()) <= SEEDS / 4
    assert slips >= 0.9 * SEEDS


def test_dice_are_fair_and_never_change():
    dice = kit.Dice("sigmoid by-hand 0")
    assert [dice.whole(1, 6) for _ in range(8)] == [5, 2, 3, 2, 4, 3, 5, 6]
    throws = Counter(dice.number(-0.3, 0.3, 0.1) for _ in range(7000))
    assert sorted(throws) == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert all(900 < count < 1100 for count in throws.values())


def test_sigmoids_calculation_agrees_with_scipy():
    for _, _, question in rounds("sigmoid", "by-hand"):
        z = float(re.search(r"score of (\S+)\. ", question.text)[1].replace("−", "-"))
        assert question.answer == pytest.approx(expit(z))


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        *((0.5, each, "") for each in ["0.5", ".5", "0,5", "50%", "p = 0.5", "½", "1/2"]),
        (2.303, "2,303", ""),
        (0.125, "0.12", ""),
        (0.125, "0.13", ""),
        (0.33, "33", "Did you mean 33%?"),
        (0.33, "0.34", "Very close."),
        (0.33, "half", "“half” is not a number."),
        (0.33, " ", "Type a number first."),
    ],
)
def test_a_number_is_read_however_it_is_written(answer, typed, verdict):
    right, explanation = kit.Calculate("", answer).judge(typed)
    assert (right, explanation[: len(verdict)]) == (not verdict, verdict)


@pytest.fixture
def page(student):
    page = student("sigmoid")
    page.question = lambda key: page.visit.lessons["sigmoid"].exercises[key].question
    return page


def solve(page):
    return page.do("q-by-hand", str(page.question("by-hand").answer)).do("q-by-hand-check")


def test_a_verdict_outlives_a_reload_but_not_its_answer_and_the_tick_stays(page, student):
    again = student("sigmoid", memos=solve(page).memos)
    assert again.text("q-by-hand-verdict").startswith("Right.")
    assert again.screen["control:q-by-hand"] == page.screen["control:q-by-hand"]
    assert again.do("q-by-hand", "7").text("q-by-hand-verdict") == ""
    assert again.screen["attributes:q-by-hand"] == {"data-right": True, "data-done": True}
    assert again.link == ""
    assert again.screen["attributes:undo"]["aria-disabled"] == "true"


def test_a_shown_answer_earns_no_tick_until_new_numbers_are_answered(page):
    first = page.text("q-by-hand-text")
    assert "so p = 1 / (1 +" in page.do("q-by-hand-show").text("q-by-hand-verdict")
    assert not solve(page).screen["progress:q-by-hand"]["done"]
    assert page.do("q-by-hand-again").text("q-by-hand-text") != first
    assert (page.text("q-by-hand-verdict"), page.screen["control:q-by-hand"]["value"]) == ("", "")
    assert solve(page).screen["progress:q-by-hand"]["done"]
    assert page.do("q-by-hand-again").screen["progress:q-by-hand"]["done"]
    assert page.do("forget").text("q-by-hand-text") == first
    assert not page.screen["progress:q-by-hand"]["done"]


def test_a_goals_verdict_goes_when_the_widget_leaves_it(page, student):
    page.do("try", page.question("target").solution).do("q-target-check")
    assert page.text("q-target-verdict").startswith("Right.")
    next_day = student("sigmoid", memos=page.memos)
    for each in next_day, page.do("z", "8"):
        assert each.text("q-target-verdict") == ""
        assert each.screen["attributes:q-target"]["data-done"]


@pytest.mark.parametrize(
    "memo", [None, [1], {"round": "x", "answer": 3, "done": 1}, {"round": 1e99}]
)
def test_a_damaged_memo_is_a_fresh_question(page, student, memo):
    assert student("sigmoid", memos={"q-by-hand": memo}).shown == page.shown


def test_a_students_text_stays_text(page):
    assert (
        "<img"
        not in page.do("q-by-hand", "<img>").do("q-by-hand-check").screen["html:q-by-hand-verdict"]
    )


def test_a_name_gives_its_own_numbers_however_it_is_typed(student):
    def asked(name):
        page = student("churn", urlencode({"student": name}))
        assert (page.link, page.notices) == ("", [])
        return [page.text(f"q-{key}-text") for key in page.visit.lessons["churn"].exercises]

    assert asked("Zoë Weiß") == asked(" ZOE\u0308  WEISS ") == asked("\uff3aoë weiẞ")
    assert asked("Zoë Weiß") != asked("Zoe Weiss") != asked("") == asked("  ")


def test_a_prediction_is_not_won_by_trying_each_option(page, student):
    question = page.question("nudge")
    page.do("q-nudge-check")  # with nothing chosen, which costs nothing
    assert not page.screen["progress:q-nudge"]["missed"]
    option, hint = next(iter(question.wrong.items()))
    said = page.do("q-nudge", option).do("q-nudge-check").text("q-nudge-verdict")
    assert hint in said and "press New numbers" in said
    for each in student("sigmoid", memos=page.memos), page:
        said = each.do("q-nudge", question.answer).do("q-nudge-check").text("q-nudge-verdict")
        assert said.startswith("Right.") and not each.screen["progress:q-nudge"]["done"]
    answer = page.do("q-nudge-again").question("nudge").answer
    state = page.do("q-nudge", answer).do("q-nudge-check").do("q-nudge-again").memos["q-nudge"]
    assert (state["done"], state["earned"]) == (True, [1, answer])
