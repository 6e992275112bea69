"""From a key press on the w1 slider until the plot shows the new value, here and in the peers."""

import random
from contextlib import ExitStack
from functools import partial
from statistics import median

from playwright.sync_api import Frame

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


def _round(frame: Frame, key: str, rng: random.Random) -> list[Mark]:
    frame.page.bring_to_front()
    frame.get_by_role("slider").first.focus()
    marks = []
    for _ in range(_PRESSES):
        press(frame, key, rng)
        marks.append(only(settled(frame, MAP), MAP)[-1])
    return marks


def compare(apps: dict[str, Frame], times_faster: dict[str, int], options: Options) -> None:
    """Prints each app against the first, which is the lab. A peer may have a target."""
    rng = random.Random(options.seed)
    for frame in apps.values():
        _round(frame, "ArrowRight", rng)  # to warm up
    marks: dict[str, list[Mark]] = {name: [] for name in apps}
    for number in range(1 if options.quick else 8):
        for name in rng.sample(list(apps), len(apps)):
            marks[name] += _round(apps[name], ("ArrowRight", "ArrowLeft")[number % 2], rng)

    lab, rows = next(iter(apps)), []
    for title, moment in ("drawn", "drawn"), ("the next frame", "frame"):
        times = {name: [getattr(mark, moment) for mark in marks[name]] for name in marks}
        for name, ms in times.items():
            ratio, target = median(ms) / median(times[lab]), ""
            if name in times_faster:
                target = judged(f"{times_faster[name]}x", ratio >= times_faster[name])
            elif name == "Lab" and moment == "drawn":
                about = f"about a frame ({_ABOUT_A_FRAME:.0f} ms)"
                target = judged(about, median(ms) <= _ABOUT_A_FRAME)
            figures = f"{median(ms):.1f} ms", f"{p95(ms):.1f} ms", f"{ratio:.1f}x"
            rows.append((title, name, *figures, target))
    print_table(
        ("Key press until", "App", "Median", "95th percentile", "Against the lab", "Target"),
        rows,
        f"{len(marks[lab])} presses each, at random phases of the frame, in shuffled rounds.",
    )


def run(options: Options) -> None:
    with ExitStack() as stack:
        urls = {name: stack.enter_context(site()) for name, (site, _) in _APPS.items()}
        browser = stack.enter_context(launch())
        apps = {}
        for name, (_, kind) in _APPS.items():
            page = stack.enter_context(probed_page(browser, kind))
            page.goto(urls[name])
            settled(page, "ready" if kind == "lab" else MAP, quiet_ms=1000)
            apps[name] = page.main_frame
        compare(apps, {name: _TIMES_FASTER for name in apps if name.startswith("Dash")}, options)
