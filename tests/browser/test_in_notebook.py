"""`Lab` in a real JupyterLab."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from logreg_app import Lab
from tools.hosts import command, jupyter_lab, lab_frame

EXAMPLE = Path(__file__).parents[2] / "examples/starter.ipynb"
NEW_LAB = "from logreg_app import Lab\nlab = Lab()\n"


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("jupyter")) as jupyter:
        yield jupyter


@pytest.fixture
def notebook(jupyter, new_page, request):
    """Opens a notebook of these cells, in a window tall enough to show them all."""

    def open_page(*sources):
        page, name = new_page(height=2000), f"{request.node.name}.ipynb"
        jupyter.write(name, *sources)
        jupyter.open(page, name)
        return page

    return open_page


def run_cell(page, index):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    command(page, "notebook:run-cell")
    return page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")


def steps(frame):
    return frame.locator("[data-readout=steps]")


def test_the_starter_runs_agrees_with_scikit_learn_and_is_saved_small(jupyter, new_page):
    assert not any(cell.get("outputs") for cell in json.loads(EXAMPLE.read_text())["cells"])
    saved, page = Path(shutil.copy(EXAMPLE, jupyter.folder)), new_page(height=4500)
    jupyter.open(page, saved.name)
    command(page, "notebook:run-all-cells")
    explored, mine, table = (lab_frame(page, index) for index in range(3))
    expect(explored.locator("input[type=text][name=w1]")).to_have_value("0.50")
    expect(mine.locator(".status")).to_contain_text("Reached the optimum")
    expect(table.locator(".panel").first).to_contain_text("sleep")
    expect(page.locator("[data-mime-type$=stderr], [data-mime-type$=error]")).to_have_count(0)
    printed = page.locator(".jp-OutputArea", has_text="Yours").inner_text()
    yours, theirs = re.findall("w1 = .*", printed)
    assert yours == theirs

    command(page, "@jupyter-widgets/jupyterlab-manager:saveWidgetState")
    page.wait_for_function(
        "jupyterapp.commands.isToggled('@jupyter-widgets/jupyterlab-manager:saveWidgetState')"
    )
    command(page, "docmanager:save")
    assert "widget-state" in saved.read_text()
    assert "Run this cell" in saved.read_text()
    assert saved.stat().st_size < 40_000

    # Someone else opens it, with a kernel that has run nothing.
    jupyter.open(page, Path(shutil.copy(saved, jupyter.folder / "copy.ipynb")).name)
    expect(page.get_by_text("run this cell.")).to_have_count(3)


def test_every_view_follows_python_and_python_follows_it(notebook):
    report = "import sys\nprint(lab.w1, len(lab._shared.views), 'panel' in sys.modules)"
    page = notebook(NEW_LAB + "lab", "lab", report)
    command(page, "notebook:run-all-cells")
    first, second = lab_frame(page, 0), lab_frame(page, 1)
    first.locator("input[type=range][name=w1]").press("ArrowRight")
    expect(second.locator("[data-readout=log-loss]")).to_have_text(f"{Lab(w1=-0.19).log_loss:.3f}")
    expect(run_cell(page, 2)).to_have_text("-0.19 2 False")

    command(page, "docmanager:save")
    page.reload()
    expect(lab_frame(page, 1).locator("input[type=text][name=w1]")).to_have_value("−0.19")
    lab_frame(page, 0)
    expect(run_cell(page, 2)).to_have_text("-0.19 2 False")
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    command(page, "notebook:clear-cell-output")
    expect(run_cell(page, 2)).to_have_text("-0.19 1 False")


def test_the_picture_moves_while_a_cell_is_still_running(notebook, jupyter):
    wait = (
        "import os, time\nlab.step()\nwhile not os.path.exists('go'): time.sleep(0.05)\nlab.step()"
    )
    page = notebook(NEW_LAB + "lab", wait)
    run_cell(page, 0)
    frame = lab_frame(page)
    page.locator(".jp-Cell .cm-content").nth(1).press("Control+Enter")
    expect(steps(frame)).to_have_text("1")
    (jupyter.folder / "go").touch()
    expect(steps(frame)).to_have_text("2")


def test_a_panel_layout_in_a_notebook_trains(notebook):
    page = notebook(NEW_LAB + "import panel as pn\npn.extension(inline=True)", "pn.Column(lab)")
    command(page, "notebook:run-all-cells")
    frame = lab_frame(page)
    frame.get_by_role("button", name="Train").click()
    expect(frame.locator(".status")).to_contain_text("Reached the optimum")
