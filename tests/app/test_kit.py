"""What the author of a lesson can rely on."""

import json
import logging
import re
from pathlib import Path

import param
import pytest

from logreg_app import Lab, cli, kit
from logreg_app.course.catalog import Course
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.course.visit import Visit
from logreg_app.kit.screen import LessonError

EXAMPLE = Path(__file__).parents[2] / "examples" / "dose_response.py"


class Everything(kit.Lesson):
    count = param.Integer(3, bounds=(1, 9))
    share = param.Magnitude(0.5)
    size = param.Number(2.5)
    shown = param.Boolean(False, label="Show it")
    shape = param.Selector(objects={"Round": "round", "Square": "square"})
    degree = param.Selector(objects=[1, 2, 3, 4])
    terms = param.ListSelector(["x"], objects=["x", "x_squared", "y"])
    word = param.String("-a")
    span = param.Range((0, 1), bounds=(-5, 5))
    again = param.Event()

    @param.depends("again", watch=True)
    def _count_on(self):
        self.count += 1

    def scenes(self):
        controls = [kit.control(self.param[name]) for name in self.param if name != "name"]
        return [kit.Scene("All", "of them", [], controls)]


def test_each_ordinary_param_type_gets_a_control_and_a_place_in_the_link():
    opened = OpenLesson(Everything())
    html = opened.layout["html"]
    kinds = {
        name: kind
        for kind, name in re.findall(r'<(?:input|button)[^>]*type="(\w+)" name="(\w+)"', html)[::-1]
    }
    assert kinds == {
        **dict.fromkeys(["count", "share"], "range"),
        **dict.fromkeys(["size", "word", "span"], "text"),
        **dict.fromkeys(["shown", "terms"], "checkbox"),
        "shape": "radio",
        **dict.fromkeys(["again", "undo"], "button"),
    }
    assert '<select name="degree"' in html
    assert opened.frame()["control:count"] == {"value": "3", "min": 1, "max": 9, "step": 1}
    typed = {"share": "25%", "size": "1/8", "shown": "1", "shape": "square", "degree": "4"}
    typed |= {"terms": "x_squared_y", "word": "<b>&", "span": "3 to -2", "again": ""}
    for name, text in typed.items():
        opened.handle(name, text)
    wanted = [4, 0.25, 0.125, True, "square", 4, ["x_squared", "y"], "<b>&", (-2, 3)]
    for lesson in opened.lesson, OpenLesson(Everything(), opened.link()).lesson:
        assert [getattr(lesson, each.name) for each in lesson.settings()] == wanted
    assert Lab(lesson=Everything, terms=["y"], span=(1, 2)).link == "terms=y&span=1+to+2"


class OneQuestion(Everything):
    prose = "Count.\n\n---\n\nWhat is half of the count?"

    def judge(self, answer):
        return kit.Verdict(answer == self.count / 2, "Divide by 2.")


def test_a_judge_marks_the_last_passage_of_the_prose():
    opened = OpenLesson(OneQuestion())
    assert re.search('data-question="judge".*half of the count', opened.layout["html"], re.S)
    assert "Show the answer" not in opened.layout["html"]
    for typed, verdict in ("1", "Not yet."), ("3/2", "Right."):
        opened.handle("q-judge", typed)
        opened.handle("q-judge-check", "")
        assert f"{verdict} </strong>Divide by 2." in opened.frame()["html:q-judge-verdict"]
    with pytest.raises(LessonError, match="must end with --- and a question"):
        assert OpenLesson(OneQuestion(), prose="Count.").layout


def mistaken(tmp_path, old, new):
    source = EXAMPLE.read_text()
    assert old in source
    (tmp_path / "mine.py").write_text(source.replace(old, new))
    return str(tmp_path / "mine.py")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("self.dot.show", "self.dots.show", "line 38: AttributeError: .*'dots'"),
        (
            "self.share.show",
            'kit.Readout("lost", "").show',
            "'lost' is drawn, but it is in no scene",
        ),
        ("x=self.dose, y=p", "x=self.dose, p=p", "response.scatter2 takes x, y, .* given x, p"),
        ("x=DOSES,", "x=DOSES[1:],", r"all of one length, .* \[100, 101\]"),
        ('Readout("share"', 'Readout("dose"', "Two parts of the lesson are named 'dose'"),
        ("[[half]]", "[[halve]]", r"quotes \[\[halve]]"),
        ("    half = 40", "    half = 40\n    part = param.Integer(1)", "a setting named 'part'"),
        (
            "    half = 40",
            "    half = 40\n    day = param.Dict({})",
            "No control suits 'day', a Dict",
        ),
        ("(kit.Lesson)", "", "must define one Lesson"),
        ("[self.chart], panel", "self.chart, panel", "must each be a list"),
        ("{response dose share}", "{response doze}", "A step shows 'doze'"),
        ("try:dose=40", "try:doze=40", "A phrase tries 'doze'"),
        ("Question: share", "Question: shares", r"places the questions \['shares']"),
        ('respond.")', 'respond.", [1])', "must be a function"),
        ("    ## Question", "    ---\n    ## Question", "2 passages for 1 scenes"),
        ("import param", "import param param", "SyntaxError"),
    ],
)
@pytest.mark.parametrize("command", [["--port", "0"], ["export", "site"]])
def test_a_mistake_fails_in_python_with_its_name(tmp_path, capsys, command, old, new, words):
    with pytest.raises(SystemExit, match="2"):
        cli.main([*command, "--add-lesson", mistaken(tmp_path, old, new)])
    assert re.search(words, capsys.readouterr().err)


def test_an_added_lesson_cannot_take_anothers_name(tmp_path):
    (tmp_path / "Odds.py").write_text(EXAMPLE.read_text())
    with pytest.raises(LessonError, match="already a lesson named odds"):
        Course([tmp_path / "Odds.py"])


def test_the_example_lesson_is_a_lab_too():
    lab = Lab(lesson=EXAMPLE, dose=40)
    lab.steepness = 0.3
    assert (lab.link, lab._opened.frame()["text:share"]) == ("dose=40&steepness=0.3", "50%")


@pytest.mark.parametrize("uploaded", [False, True])
def test_an_error_is_logged_in_full_unless_a_table_is_involved(student, caplog, uploaded):
    page = student("your-data")
    if uploaded:
        page.upload(b"x,y\n1,a\n2,b\n3,a\n4,b")
    page.lesson.draw = lambda: int("".join(["Ada", "'s marks"]))
    with caplog.at_level(logging.ERROR):
        Visit.answer(page.visit, {"id": 2, "lesson": "your-data"})
    assert page.messages[-1]["failed"]
    assert "ValueError in a lesson" in caplog.text
    assert ("Ada's marks" in caplog.text) != uploaded


def test_columns_and_prose_are_taken_as_authors_write_them(tmp_path):
    source = EXAMPLE.read_text().replace("x=self.dose, y=p", "x=range(2), y=[np.int64(1), np.nan]")
    (tmp_path / "mine.py").write_text(source.replace("A larger", "At $5 or $20, a larger"))
    course = Course([tmp_path / "mine.py"])
    assert json.dumps(course.open("mine").frame(), allow_nan=False)
    assert "At $5 or $20" in course.layout("mine")["html"]
