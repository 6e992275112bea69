"""First visits with an empty browser cache, and first visits to each lesson."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks import sites
from benchmarks.gzip_host import gzip_hosting
from benchmarks.options import Options
from benchmarks.pages import MAP, only, open_lab, probed_page, settled, switch_lesson
from benchmarks.report import HEADINGS, MEGABYTE, judged, print_table
from logreg_app.course.catalog import LANDING, TITLES
from tools.chromium import launch

Row = tuple[str, str, str]

_SWITCH_MS = 300
_TEN_MBIT = {
    "offline": False,
    "latency": 20,  # milliseconds
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": 10e6 / 8,
}
_FETCHED = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type)).map((entry) => entry.toJSON())"""


def _transferred(page: Page) -> int:
    return sum(entry["transferSize"] for entry in page.evaluate(_FETCHED))


def _go(page: Page, url: str) -> None:
    page.wait_for_timeout(1500)  # a new browser window is busy starting itself at first
    page.goto(url)


def _visit_lab(browser: Browser, url: str) -> tuple[float, int]:
    """Milliseconds until it is interactive, and the bytes of its files and websocket messages."""
    with probed_page(browser) as page:
        messages: list[str | bytes] = []
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda m: messages.append(m))
        )
        _go(page, url)
        ready = only(settled(page, "ready", quiet_ms=300), "ready")[0]
        return ready.drawn, _transferred(page) + sum(map(len, messages))


def _visit_dash(browser: Browser, url: str) -> tuple[float, int]:
    with probed_page(browser, "plotly") as page:
        _go(page, url)
        drawn = settled(page, MAP, quiet_ms=300)[0].drawn
        page.wait_for_selector("#readouts:not(:empty)")
        answered = min(
            entry["responseEnd"]
            for entry in page.evaluate(_FETCHED)
            if "_dash-update-component" in entry["name"]
        )
        return max(drawn, answered), _transferred(page)


def _served_rows(browser: Browser, repeats: int) -> Iterator[Row]:
    with sites.served() as lab, sites.dash_peer() as dash:
        visits = [
            (_visit_lab(browser, lab), _visit_dash(browser, dash)) for _ in range(repeats + 1)
        ]
    ours, theirs = zip(*visits[1:], strict=True)  # the first round warms both servers
    (ms, size), (dash_ms, dash_size) = (map(median, zip(*v, strict=True)) for v in (ours, theirs))
    measured = f"{ms:.0f} ms; Dash {dash_ms:.0f} ms; {ms / dash_ms:.2f} of it"
    yield "Served: interactive", measured, judged("half of Dash’s", ms <= dash_ms / 2)
    measured = f"{size / MEGABYTE:.2f} MB; Dash, uncompressed, {dash_size / MEGABYTE:.2f} MB"
    yield "Served: transferred", measured, judged("1 MB", size <= MEGABYTE)


class _Start(NamedTuple):
    picture: float  # seconds
    ready: float
    first: float  # megabytes that arrived before it was interactive
    unasked: float  # and in all, once the network had gone quiet


def _visit_export(browser: Browser, url: str, throttled: bool) -> _Start:
    with probed_page(browser) as page:
        if throttled:
            session = page.context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", _TEN_MBIT)
        _go(page, f"{url}index.html")
        marks = settled(page, "ready", quiet_ms=300)
        ready, fetched = only(marks, "ready")[0].drawn, -1
        while fetched != (fetched := _transferred(page)):
            page.wait_for_timeout(2000)
        entries = page.evaluate(_FETCHED)
    first = sum(entry["transferSize"] for entry in entries if entry["responseEnd"] <= ready)
    picture = only(marks, MAP)[0].frame
    return _Start(picture / 1000, ready / 1000, first / MEGABYTE, fetched / MEGABYTE)


def _exported_rows(browser: Browser, repeats: int) -> Iterator[Row]:
    with gzip_hosting(sites.export_folder()) as url:
        visits = [
            [_visit_export(browser, url, slow) for _ in range(repeats)] for slow in (False, True)
        ]
    fast, slow = (_Start(*map(median, zip(*each, strict=True))) for each in visits)
    yield "Exported: first picture", f"{fast.picture:.2f} s", judged("1.5 s", fast.picture <= 1.5)
    target = judged("about 4 s, 5 at most", fast.ready <= 5)
    yield "Exported: interactive", f"{fast.ready:.2f} s", target
    at = "Exported, at 10 Mbit/s:"
    yield f"{at} first picture", f"{slow.picture:.2f} s", ""
    yield f"{at} interactive", f"{slow.ready:.2f} s", judged("7.5 s", slow.ready <= 7.5)
    target = judged("7.5 MB", slow.first <= 7.5)
    yield f"{at} fetched before that, gzipped", f"{slow.first:.2f} MB", target
    target = judged("13 MB", slow.unasked <= 13)
    yield "Exported: fetched in all, gzipped", f"{slow.unasked:.1f} MB", target


def _switch_rows(browser: Browser) -> Iterator[tuple[str, ...]]:
    times: dict[str, list[float]] = {slug: [] for slug in TITLES if slug != LANDING}
    for site in sites.INTERFACES.values():
        with site() as url, open_lab(browser, url) as page:
            for slug in times:
                times[slug].append(switch_lesson(page, slug).drawn)
    for slug, (served, exported) in times.items():
        target = judged(f"{_SWITCH_MS} ms", served <= _SWITCH_MS)
        yield slug, f"{served:.0f} ms", f"{exported:.0f} ms", target


def run(options: Options) -> None:
    repeats = 1 if options.quick else 5
    with launch() as browser:
        rows = [*_served_rows(browser, repeats), *_exported_rows(browser, repeats)]
        print_table(HEADINGS, rows, f"Medians of {repeats} visits, each with an empty cache.")
        headings = "First click on a lesson", "Served", "Exported", "Target, served"
        print_table(headings, _switch_rows(browser))
