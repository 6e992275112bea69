"""`Lab` in JupyterLab and in a Panel layout, beside the same plot on each host's own slider."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, Frame

from benchmarks.animation import Row, training_rows
from benchmarks.options import Options
from benchmarks.pages import MAP, probed_page, settled
from benchmarks.repaint import compare
from benchmarks.report import HEADINGS, print_table
from benchmarks.sites import ROOT
from tools.chromium import launch
from tools.hosts import command, jupyter_lab, lab_frame, panel_serve

_LEAST_RATE = 50
_FIND_PEERS = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
_IMPORT_LAB = "from logreg_app import Lab\n"
_INTERACT = _FIND_PEERS + "from benchmarks.peers import interact\n"
_NOTEBOOKS = {
    "Lab in JupyterLab": _IMPORT_LAB + "Lab()",
    "interact, a new figure each time": _INTERACT + "interact.usual()",
    "interact, one figure reused": _INTERACT + "interact.tuned()",
}


def _measure(apps: dict[str, Frame], times_faster: int, options: Options) -> list[Row]:
    (title, lab), *peers = apps.items()
    for frame in apps.values():
        settled(frame, MAP, quiet_ms=1000)
    compare(apps, {name: times_faster for name, _ in peers}, options)
    lab.page.bring_to_front()
    return list(training_rows(lab, title, 1 if options.quick else 3, _LEAST_RATE))


def _in_jupyter(browser: Browser, folder: Path, options: Options) -> list[Row]:
    with jupyter_lab(folder) as jupyter, ExitStack() as stack:
        apps = {}
        for number, (name, source) in enumerate(_NOTEBOOKS.items()):
            page = stack.enter_context(probed_page(browser, "image" if number else "lab"))
            jupyter.write(f"{number}.ipynb", source)
            jupyter.open(page, f"{number}.ipynb")
            command(page, "notebook:run-all-cells")
            apps[name] = page.main_frame if number else lab_frame(page)
        return _measure(apps, 4, options)


def _in_panel(browser: Browser, folder: Path, options: Options) -> list[Row]:
    (folder / "lab.py").write_text(_IMPORT_LAB + "import panel\npanel.Column(Lab()).servable()")
    (folder / "peer.py").write_text(
        _FIND_PEERS + (ROOT / "benchmarks/peers/panel_app.py").read_text()
    )
    with (
        panel_serve(folder, "lab.py", "peer.py") as url,
        probed_page(browser) as lab,
        probed_page(browser, "lab", "bokeh") as peer,
    ):
        lab.goto(f"{url}lab")
        peer.goto(f"{url}peer")
        apps = {"Lab in a Panel layout": lab_frame(lab), "Panel's own slider": peer.main_frame}
        return _measure(apps, 3, options)


def run(options: Options) -> None:
    with tempfile.TemporaryDirectory() as folder, launch() as browser:
        rows = _in_jupyter(browser, Path(folder), options)
        rows += _in_panel(browser, Path(folder), options)
    print_table(HEADINGS, rows, "A frame counts if a plot changed in it.")
