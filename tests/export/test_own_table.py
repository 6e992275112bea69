"""`--data`: what is published of an instructor's table, and what is not."""

import base64
import gzip
import json
import random
import re
import subprocess
import zipfile
import zlib
from urllib.request import urlopen

import pytest

from logreg_app.cli import main
from logreg_app.hosts.export import build
from tools.servers import LAB, free_port, lab_command, running

# The folder and the file; two other columns and their values; a value in a row with a gap.
SECRETS = "zqfolder", "zqmarks", "zqpupil", "zqincome", "zqname", "7654321", "8.7654"
OPTIONS = "--target", "passed", "--features", "hours,sleep"


@pytest.fixture
def marks(tmp_path):
    dice, lines = random.Random(0), ["zqpupil,hours,zqincome,sleep,year,passed"]
    for row in range(90):
        hours, sleep = round(dice.uniform(0, 10), 1), round(dice.uniform(4, 9), 1)
        passed = "yes" if hours + sleep + dice.gauss(0, 2) > 11 else "no"
        lines.append(
            f"zqname{row},{hours},7654321{dice.randrange(999)},{sleep},Y{row % 3},{passed}"
        )
    path = tmp_path / "zqfolder/zqmarks.csv"
    path.parent.mkdir()
    path.write_text("\n".join([*lines, "zqname,8.7654,7654321,,Y1,no"]))
    return path


@pytest.fixture
def exported_course(monkeypatch, tmp_path):
    """Runs the command as far as the course that it would build."""

    def run(*options):
        built = []
        site = {"index.html": b""}
        monkeypatch.setattr(build, "build_site", lambda course, *_: built.append(course) or site)
        assert main([*map(str, options)]) == 0
        return built[0]

    return run


def secrets_in(content):
    return [secret for secret in SECRETS if secret.encode() in content]


def bundle(files, name):
    paths = sorted(
        (path for path in files if path.startswith(f"lab/{name}-")),
        key=lambda path: int(path.split("-")[-2]),
    )
    whole = gzip.decompress(b"".join(base64.b64decode(files[p].split(b'"')[1]) for p in paths))
    listing, _, rest = whole.partition(b"\n")
    offset = 0
    for path, size in json.loads(listing):
        yield path, rest[offset : offset + size]
        offset += size


def test_a_package_holds_only_the_columns_in_use(marks, tmp_path):
    command = [LAB, "export", tmp_path / "a.zip", "--scorm", "--data", marks, *OPTIONS]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "90 rows of passed, hours, sleep.\nNot publishing: zqpupil, zqincome, year." in said
    with zipfile.ZipFile(tmp_path / "a.zip") as package:
        files = {name: package.read(name) for name in package.namelist()}
    names = {path[4:].rsplit("-", 2)[0] for path in files if path.startswith("lab/lesson-")}
    for name in "packages", "shared", "rest", *names:
        files |= bundle(files, name)
    packed = files["site-packages/logreg_app/added/table.txt"].partition(b".")[2]
    files["table"] = zlib.decompress(base64.urlsafe_b64decode(packed + b"=="))
    assert json.loads(files["table"])["features"] == ["hours", "sleep"]
    assert b"hours" in next(files[path] for path in files if "/picture-boundary-" in path)
    for path, content in files.items():
        if path in package.namelist() or "logreg_" in path or path == "table":  # not libraries
            assert secrets_in(path.encode() + content) == [], path


def test_the_served_pages_hold_only_the_columns_in_use(marks):
    port = free_port()
    with running(lab_command(port, "--data", str(marks), *OPTIONS), port):
        for lesson in "boundary", "odds", "threshold":
            with urlopen(f"http://127.0.0.1:{port}/?lesson={lesson}") as response:
                page = response.read()
            boot = json.loads(re.search(rb'id="boot">(.*?)</script>', page)[1])
            assert "hours" in json.dumps(boot["lessons"][f"{lesson}@table"]["frame"])
            assert secrets_in(page) == []


def test_no_lesson_knows_of_any_other_column(exported_course, marks, tmp_path):
    course = exported_course("export", tmp_path / "site", "--data", marks, *OPTIONS)
    for slug in course.table_lessons:
        opened = course.open(slug)
        assert opened.on_table
        assert secrets_in(json.dumps(opened.frame()).encode()) == []
    assert (course.landing, course.table.name) == ("boundary", "course table")
    assert course.open("boundary").lesson.run.steps == 0


def test_the_file_is_read_as_fit_reads_it(exported_course, tmp_path, capsys):
    path = tmp_path / "doses.csv"
    rows = "dávka;died;of\n0,5;1;20\n1,5;8;20\n-9;3;20\n2,5;17;20\n"
    path.write_bytes(rows.encode("cp1250"))
    options = ["--target", "died", "--trials", "of", "--encoding", "cp1250", "--missing", "-9"]
    # The options may also come before the command.
    data = exported_course("--data", path, *options, "export", tmp_path / "site").table.data
    assert "3 rows of died, dávka, of." in capsys.readouterr().out
    assert (data.features, data.cases, data.counts[data.y == 1].sum()) == (("dávka",), 60, 26)
    assert sorted(set(data.X[:, 0])) == [0.5, 1.5, 2.5]


def test_a_lesson_that_cannot_use_the_table_is_named(exported_course, marks, tmp_path, capsys):
    options = "--target", "year", "--features", "hours,sleep"
    course = exported_course("export", tmp_path / "site", "--data", marks, *options)
    assert course.landing == "your-data"
    said = capsys.readouterr().out
    assert re.search(r"Threshold shows its built-in data, and not the table: .*classes", said)
    assert re.search(r"On the table: .*Your data", said)
    assert re.search(r"their own examples.*Sigmoid", said)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--target passed", "needs --data"),
        ("--data MARKS", "needs --target"),
        ("--data MARKS.gone --target passed", "Cannot open"),
        ("--data MARKS --target pased", "passed"),
        ("--data MARKS --target passed --lessons sigmoid", "No lesson here can use the table"),
    ],
)
def test_a_mistake_is_named(marks, tmp_path, capsys, options, words):
    given = [option.replace("MARKS", str(marks)) for option in options.split()]
    with pytest.raises(SystemExit, match="2"):
        main(["export", str(tmp_path / "site"), *given])
    assert words in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
