"""From a key press on each control until Python's reply is applied and the plots are painted."""

import random
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Page

from benchmarks.options import Options
from benchmarks.pages import Mark, open_lab, press, probe, reset, settled, switch_lesson
from benchmarks.report import FRAME_MS, judged, print_table
from benchmarks.sites import INTERFACES
from logreg_app.course.catalog import LANDING, TITLES
from logreg_core import probability
from tools.chromium import launch
from tools.page_parts import hide_steps

Uses = dict[str, list[Mark]]  # by control: the last thing that each use changed on screen

_TWO_FRAMES = 2 * FRAME_MS
_MOST_CONTROLS = 80  # in a lesson
_IN_STEPS = ".step > p [data-try]:not([data-try*=train]), .question > .row button"
_TABLE_ROWS = 100_000
_HEADINGS = (
    *("Lesson", "Controls", "Median", "To the next frame"),
    *("Slowest control (median)", "Slowest single use", "Target"),
)


def _use(page: Page, rng: random.Random, key: str, text: str | None = None) -> list[Mark]:
    """Nothing, if the key asked nothing of Python."""
    if text is not None:
        page.locator(":focus").fill(text)
    press(page, key, rng)
    if not page.evaluate("stopwatch.marks.some((mark) => mark.what === 'request')"):
        return []
    return settled(page, "reply")[-1:]


def _work_widgets(page: Page, presses: int, rng: random.Random) -> Uses:
    uses: Uses = {}
    for _ in range(_MOST_CONTROLS):
        control = page.evaluate(probe("next_control"), {"done": list(uses), "presses": presses})
        if control is None:
            return uses
        page.wait_for_timeout(3 * FRAME_MS)  # for the scroll to it to be painted
        uses[control["name"]] = [mark for use in control["uses"] for mark in _use(page, rng, **use)]
    raise RuntimeError(f"{page.url} has more than {_MOST_CONTROLS} controls")


def _work_steps(page: Page, rng: random.Random) -> Uses:
    """Each phrase, and each question's buttons. Those that start training are in `animation`."""
    uses: Uses = {}
    for control in page.query_selector_all(_IN_STEPS):
        if control.is_visible():
            control.focus()
            page.wait_for_timeout(6 * FRAME_MS)  # for its step to be shown
            uses.setdefault(f"“{control.inner_text()}”", []).extend(_use(page, rng, "Enter"))
    return uses


def _work_lesson(page: Page, presses: int, rng: random.Random) -> Uses:
    hide_steps(page)
    uses = _work_widgets(page, presses, rng)
    hide_steps(page, False)
    uses |= _work_steps(page, rng)
    return {name: marks for name, marks in uses.items() if marks}


def _write_table(path: Path, seed: int) -> None:
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(_TABLE_ROWS, 2)) + 0.5 * rng.normal(size=(_TABLE_ROWS, 1))
    y = rng.random(_TABLE_ROWS) < probability(X, rng.uniform(0.5, 1.5, 2), rng.normal(0, 0.5))
    columns = np.column_stack([X, y])
    np.savetxt(path, columns, "%.4f,%.4f,%d", header="first,second,outcome", comments="")


def _work_table(page: Page, path: Path, presses: int, rng: random.Random) -> tuple[Mark, Uses]:
    """When a chosen file's picture was drawn, and the uses of its sliders."""
    reset(page)
    page.set_input_files("input[type=file]", path)
    page.locator("[data-bind=source]", has_text=path.name).first.wait_for()
    picture = settled(page, "plot:map", quiet_ms=300)[-1]
    uses: Uses = {}
    for name in ("w1", "w2", "b", "threshold"):
        page.locator(f"input[type=range][name={name}]").first.focus()
        keys = ["ArrowRight", "ArrowLeft"] * presses
        uses[f"{name} slider"] = [mark for key in keys for mark in _use(page, rng, key)]
    return picture, uses


def _row(title: str, uses: Uses) -> tuple[str, ...]:
    marks = [mark for marks in uses.values() for mark in marks]
    usual = {name: median(mark.drawn for mark in marks) for name, marks in uses.items()}
    worst = {name: max(mark.drawn for mark in marks) for name, marks in uses.items()}
    slowest = [max(times.items(), key=lambda item: item[1]) for times in (usual, worst)]
    late = sum(mark.drawn > _TWO_FRAMES for mark in marks)
    return (
        title,
        str(len(uses)),
        f"{median(mark.drawn for mark in marks):.1f} ms",
        f"{median(mark.frame for mark in marks):.1f} ms",
        *(f"{name}, {ms:.0f} ms" for name, ms in slowest),
        judged("two frames", not late) + (f" in {late} of {len(marks)} uses" if late else ""),
    )


def run(options: Options) -> None:
    rng, presses = random.Random(options.seed), 2 if options.quick else 4
    for interface, site in INTERFACES.items():
        with site() as url, launch() as browser, tempfile.TemporaryDirectory() as folder:
            rows = []
            with open_lab(browser, f"{url}?guide=0") as page:
                for slug in sorted(TITLES, key=lambda slug: slug != LANDING):
                    if slug != LANDING:
                        switch_lesson(page, slug)
                    rows.append(_row(f"{slug}, {interface}", _work_lesson(page, presses, rng)))
            path = Path(folder, "fresh.csv")
            _write_table(path, options.seed)
            with open_lab(browser, f"{url}?lesson=your-data&guide=0") as page:
                picture, uses = _work_table(page, path, presses, rng)
            rows.append(_row(f"{_TABLE_ROWS:,} rows, {interface}", uses))
        note = f"From choosing the file of {_TABLE_ROWS:,} rows to its picture"
        print_table(_HEADINGS, rows, f"{note}: {picture.drawn / 1000:.2f} s.")
