"""The code on screen is run with the real libraries, and must give what the page shows."""

import re
import subprocess
import sys
from ast import literal_eval
from html import unescape

import numpy as np
import pytest
from scipy.special import expit

from logreg_app.kit import Dice
from logreg_app.lessons.python import questions

LINES = "split", "fit", "predict", "score"
QUERIES = [
    "",
    "penalty=none&data=rare&seed=3",
    "penalty=l1&C=0.05",
    "data=separable&C=10",
    "penalty=l1&C=0.001&data=rare",
    "data=crossed&penalty=l1&C=0.001",
]


def plain(html):
    return unescape(re.sub("<[^>]+>", "", html))


def values(page):
    return re.findall("<code>(.*?)</code> <b>(.*?)</b>", page.screen["html:result"])


def run_what_is_on_screen(page):
    data = page.lesson.logins.scenario.data
    names = {"X": data.X, "y": data.y}
    for slot in "imports", *(f"{line}-code" for line in LINES):
        exec(plain(page.screen[f"html:{slot}"]), names)
    return names


def run_script(folder, text, *options):
    (folder / "fit.py").write_text(text)
    command = [sys.executable, *options, folder / "fit.py"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.filterwarnings("ignore:'C' was deprecated")
@pytest.mark.parametrize("library", ["sklearn", "numpy"])
@pytest.mark.parametrize(
    "query", [*QUERIES, "C=0.01", "seed=1", "seed=2&failed=9&risk=1.3", "points=1~2~3~201_0_9_1"]
)
def test_each_line_gives_the_values_shown(student, library, query):
    page = student("python", f"{query}&library={library}")
    names = run_what_is_on_screen(page)
    for line in LINES:
        shown = values(page.do("line", line))
        assert shown
        for look, value in shown:
            expected = np.array(literal_eval(value.strip("&lgt; ")))
            assert eval(look, names) == pytest.approx(
                expected, abs=0.0101 if "t; " in value else 0.006
            )


def test_the_picture_shows_the_split_that_the_code_makes(student):
    page = student("python", "line=split")
    names = run_what_is_on_screen(page)
    assert page.points("map.points").tolist() == names["X_train"].tolist()
    assert page.points("map.held").tolist() == names["X_test"].tolist()
    assert len(page.points("map.line")) == 0
    page.do("line", "score")
    wrong = names["model"].predict(names["X_test"]) != names["y_test"]
    assert page.points("map.points").tolist() == names["X_test"].tolist()
    assert page.points("map.mistakes").tolist() == names["X_test"][wrong].tolist()


@pytest.mark.parametrize("library", ["sklearn", "numpy"])
def test_what_is_copied_is_the_code_on_screen_and_runs(student, tmp_path, library):
    page = student("python", f"library={library}&line=score")
    script = plain(page.screen["html:script"])
    assert all(plain(page.screen[f"html:{line}-code"]) in script for line in LINES)
    run = run_script(tmp_path, script, "-W", "error")
    assert (run.stderr, run.stdout.splitlines()[-1]) == ("", ": ".join(values(page)[0]))


@pytest.mark.parametrize("library", ["sklearn", "numpy"])
@pytest.mark.parametrize("query", QUERIES)
def test_each_download_prints_what_the_page_says(student, tmp_path, library, query):
    page = student("python", f"{query}&library={library}").do("download")
    run = run_script(tmp_path, page.downloaded, "-W", "error")
    assert (run.stderr, run.stdout) == ("", page.text("output"))


def test_no_numbers_are_shown_where_there_is_no_best_fit(student):
    page = student("python", "data=separable&penalty=none")
    assert (values(page), "no best weights" in page.text("result")) == ([], True)
    held = set(page.lesson.split.test.row_numbers.tolist())
    relabeled = "~".join(f"{n}_1_1_{int(n in held)}" for n in range(1, 201))
    assert "all of one class" in student("python", f"points={relabeled}").text("result")


def test_a_step_about_one_line_shows_it_and_only_then_does_the_star_move(student):
    page, press = student("python"), {"kind": "press", "x": 8.8, "y": 2.04}
    assert page.do("map", press).link == ""
    page.do("guide", "map predict").do("map", press).do("map", {"kind": "ArrowUp"})
    assert (page.link, page.points("map.star").tolist()) == ("failed=9&risk=2.1", [[9, 2.1]])
    assert "[[9, 2.1]]" in page.text("predict-code")
    assert "for step in range" in page.do("guide", "map fit-code").text("fit-code")


def test_the_answers_are_scikit_learns(student):
    model = run_what_is_on_screen(student("python"))["model"]
    for seed in map(str, range(30)):
        asked = questions.call(Dice(seed))
        code = re.findall("<code>(.*?)</code>", asked.text)[-1]
        assert str(eval(code, {"model": model})) == asked.answer
        asked = questions.column(Dice(seed))
        w1, w2, b, x1, x2, _, column = map(float, re.findall(r"-?\d[\d.]*", plain(asked.text)))
        p = expit(w1 * x1 + w2 * x2 + b)
        assert asked.answer == pytest.approx(p if column else 1 - p)
