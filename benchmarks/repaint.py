"""From a key press on the w1 slider until the plot shows the new value, here and in the peers."""

import random
from contextlib import ExitStack
from functools import partial
from statistics import median

from playwright.sync_api import Page

from benchmarks import sites
from benchmarks.options import Options
from benchmarks.pages import MAP, Mark, only, press, probed_page, settled
from benchmarks.report import FRAME_MS, judged, p95, print_table
from tools.chromium import launch

_APPS = {
    "Lab": (sites.served, "lab"),
    "Dash": (sites.dash_peer, "plotly"),
    "Dash over a websocket": (partial(sites.dash_peer, "websocket"), "plotly"),
    "Streamlit": (sites.streamlit_peer, "plotly"),
}
_PRESSES = 10  # in a round
_TIMES_FASTER = 3
_ABOUT_A_FRAME = 1.25 * FRAME_MS


def _round(page: Page, key: str, rng: random.Random) -> list[Mark]:
    page.bring_to_front()
    page.get_by_role("slider").first.focus()
    marks = []
    for _ in range(_PRESSES):
        press(page, key, rng)
        marks.append(only(settled(page, MAP), MAP)[-1])
    return marks


def _measure(rounds: int, rng: random.Random) -> dict[str, list[Mark]]:
    with ExitStack() as stack:
        urls = {name: stack.enter_context(site()) for name, (site, _) in _APPS.items()}
        browser = stack.enter_context(launch())
        pages = {}
        for name, (_, kind) in _APPS.items():
            page = pages[name] = stack.enter_context(probed_page(browser, kind))
            page.goto(urls[name])
            settled(page, "ready" if kind == "lab" else MAP, quiet_ms=1000)
            _round(page, "ArrowRight", rng)  # to warm up
        marks: dict[str, list[Mark]] = {name: [] for name in pages}
        for number in range(rounds):
            for name in rng.sample(list(pages), len(pages)):
                marks[name] += _round(pages[name], ("ArrowRight", "ArrowLeft")[number % 2], rng)
        return marks


def run(options: Options) -> None:
    marks = _measure(1 if options.quick else 8, random.Random(options.seed))
    rows = []
    for title, moment in ("drawn", "drawn"), ("the next frame", "frame"):
        times = {name: [getattr(mark, moment) for mark in marks[name]] for name in marks}
        for name, ms in times.items():
            ratio, target = median(ms) / median(times["Lab"]), ""
            if name.startswith("Dash"):
                target = judged(f"{_TIMES_FASTER}x", ratio >= _TIMES_FASTER)
            elif name == "Lab" and moment == "drawn":
                about = f"about a frame ({_ABOUT_A_FRAME:.0f} ms)"
                target = judged(about, median(ms) <= _ABOUT_A_FRAME)
            figures = f"{median(ms):.1f} ms", f"{p95(ms):.1f} ms", f"{ratio:.1f}x"
            rows.append((title, name, *figures, target))
    print_table(
        ("Key press until", "App", "Median", "95th percentile", "Against the lab", "Target"),
        rows,
        f"{len(marks['Lab'])} presses each, at random phases of the frame, in shuffled rounds.",
    )
