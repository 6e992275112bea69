"""Frames painted while training, and how soon the picture is final after a fast drag."""

import math
import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from playwright.sync_api import Browser, Frame, Page

from benchmarks.options import Options
from benchmarks.pages import MAP, only, open_lab, probe, reset, settled
from benchmarks.report import HEADINGS, judged, print_table
from benchmarks.sites import INTERFACES, address
from tools.chromium import launch
from tools.servers import Relay, free_port, lab_command, running

Row = tuple[str, str, str]

_LEAST_RATE = 55
_DRAG_SECONDS = 2
_SWEEPS = 2.2  # there and back; the drag ends on the move, at a value new to the picture
_FINAL_MS = 100
_DELAY_MS = 150
_OTHER_RUNS = {
    "Softmax": "lesson=softmax&guide=0",
    "Curves at degree 2": "lesson=curves&data=ring&degree=2",
    "Curves at degree 8": "lesson=curves&data=noisy&degree=8",
}


def _train(page: Page | Frame) -> list[float]:
    """The frames that showed new data in a default run, in milliseconds since the click."""
    reset(page)
    page.click("button[name=train]")
    marks = settled(page, MAP, quiet_ms=500)
    if "Reached the optimum" not in page.inner_text("[data-bind=status]"):
        raise RuntimeError(f"Training stopped short at {page.url}")
    reset(page)
    page.click("button[name=reset]")
    settled(page, MAP, quiet_ms=200)
    return sorted({mark.frame for mark in only(marks, "plot:")})


def training_rows(
    page: Page | Frame, title: str, repeats: int, least: int = _LEAST_RATE
) -> Iterator[Row]:
    runs = [_train(page) for _ in range(repeats)]
    rate = median(1000 * (len(frames) - 1) / (frames[-1] - frames[0]) for frames in runs)
    gap = max(later - earlier for frames in runs for earlier, later in pairwise(frames))
    seconds = median(frames[-1] for frames in runs) / 1000
    measured = f"{rate:.1f} a second; longest gap {gap:.0f} ms"
    yield f"{title}: frames", measured, judged(str(least), rate >= least)
    target = judged("3 to 6 s", 3 <= seconds <= 6) if title.startswith("Binary") else ""
    yield f"{title}: default run", f"{seconds:.1f} s", target


def _drag(page: Page) -> tuple[float, int]:
    """Milliseconds from the handle's last move to the last new picture, and the handle's jumps."""
    slider = page.locator("input[type=range][name=w1]")
    box = slider.bounding_box()
    assert box is not None
    middle, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    watcher = slider.evaluate_handle(probe("handle"))
    reset(page)
    page.mouse.move(middle, y)
    page.mouse.down()
    start = time.perf_counter()
    while (share := (time.perf_counter() - start) / _DRAG_SECONDS) < 1:
        page.mouse.move(middle + 0.4 * box["width"] * math.sin(math.tau * _SWEEPS * share), y)
    page.mouse.up()
    final = only(settled(page, MAP, quiet_ms=400), MAP)[-1]
    drag = watcher.json_value()
    shown = page.input_value("input[type=text][name=w1]").replace("−", "-")
    if float(shown) != float(drag["value"]):
        raise RuntimeError(f"The drag ended at {drag['value']}, but the lab shows {shown}")
    return final.drawn - (drag["movedAt"] - page.evaluate("stopwatch.inputAt")), drag["jumps"]


def _drag_rows(browser: Browser, url: str, delay_ms: int, repeats: int) -> Iterator[Row]:
    drags = []
    for _ in range(repeats):
        with open_lab(browser, url) as page:
            drags.append(_drag(page))
    times, jumps = [ms for ms, _ in drags], sum(count for _, count in drags)
    title, limit = f"Drag, {delay_ms} ms round trip added", _FINAL_MS + delay_ms
    measured = f"{median(times):.0f} ms; slowest {max(times):.0f} ms"
    yield f"{title}: picture final", measured, judged(f"{limit} ms", max(times) <= limit)
    yield f"{title}: handle jumped back", f"{jumps} times", judged("never", not jumps)


def run(options: Options) -> None:
    repeats = 1 if options.quick else 3
    rows: list[Row] = []
    with launch() as browser:
        for interface, site in INTERFACES.items():
            with site() as url, open_lab(browser, url) as page:
                rows += training_rows(page, f"Binary, {interface}", repeats)
                for title, link in _OTHER_RUNS.items():
                    with open_lab(browser, f"{url}?{link}") as other:
                        rows += training_rows(other, f"{title}, {interface}", repeats)
    port, relay_port = free_port(), free_port()
    command = lab_command(port, "--allow-websocket-origin", f"127.0.0.1:{relay_port}")
    # The relay comes first: it cannot start once Playwright's event loop is running.
    with running(command, port), Relay(relay_port, port, _DELAY_MS / 1000), launch() as browser:
        rows += _drag_rows(browser, address(port), 0, repeats)
        rows += _drag_rows(browser, address(relay_port), _DELAY_MS, repeats)
    print_table(HEADINGS, rows, f"Medians of {repeats}. A frame counts if a plot changed in it.")
