"""The manual's code runs, its commands are real, and its links lead somewhere."""

import argparse
import json
import re
import shlex
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from logreg_app import cli, kit
from logreg_app.commands import export, serve
from tools import reference

CHECKOUT = Path(__file__).parents[2]
PAGES = {
    page: page.read_text("utf-8") for page in [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")]
}


def blocks(language):
    return [
        pytest.param(code, id=page.name)
        for page, text in PAGES.items()
        for fence, code in re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL)
        if fence == language
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_the_python_runs(code, tmp_path, monkeypatch, capsys):
    book, rng = openpyxl.Workbook(), np.random.default_rng(0)
    book.active.append(["months", "churn"])
    for months in rng.integers(1, 40, 60).tolist():
        book.active.append([months, "yes" if rng.random() < 8 / months else "no"])
    book.save(tmp_path / "customers.xlsx")
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert bool(re.search(r"\d\.\d", capsys.readouterr().out)) == ("print(" in code)


@pytest.mark.parametrize("code", blocks("json"))
def test_each_stored_format_is_json_with_a_version(code):
    assert json.loads(code)["version"] >= 1


@pytest.mark.parametrize(
    "command", re.findall(r"^logreg-lab (.*)", "\n".join(PAGES.values()), re.MULTILINE)
)
def test_each_fit_runs_and_each_other_command_is_understood(command, monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    for slow in export, serve:  # other tests run these
        monkeypatch.setattr(slow, "run", lambda given: not isinstance(given, argparse.Namespace))
    assert cli.main(shlex.split(command, comments=True)) == 0


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_broken(page):
    prose = re.sub(r"```.*?```|`.*?`", "", PAGES[page], flags=re.DOTALL)
    broken = []
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path).resolve() if path else page
        if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_reference_is_current_and_covers_the_kit():
    assert PAGES[reference.PAGE] == reference.text(), "run `make docs`"
    assert "|  |" not in reference.text()
    type_hints = {"Parameter", "Template"}
    assert set(kit.__all__) - set(" ".join(reference.KIT.values()).split()) == type_hints
