"""Pages with the probes in them, and the times that those record."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Frame, Page

from benchmarks.report import FRAME_MS

MAP = "plot:map"
PATIENCE_MS = 60_000


class Mark(NamedTuple):
    """Something that reached the page, in milliseconds since the input, or else the navigation."""

    what: str
    drawn: float
    frame: float  # the animation frame that shows it


def probe(name: str) -> str:
    return (Path(__file__).parent / "probes" / f"{name}.js").read_text(encoding="utf-8")


@contextmanager
def probed_page(browser: Browser, *kinds: str) -> Iterator[Page]:
    """A blank page with an empty cache, and these probes in each of its frames."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        probes = "\n".join(map(probe, ("stopwatch", *(kinds or ["lab"]))))
        context.add_init_script(f"(() => {{{probes}}})()")
        page = context.new_page()
        yield page
        fetched = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        if outside := [u for u in fetched if u.startswith("http") and "//127.0.0.1:" not in u]:
            raise RuntimeError(f"{page.url} asked for {outside[0]}")


@contextmanager
def open_lab(browser: Browser, url: str) -> Iterator[Page]:
    with probed_page(browser) as page:
        page.goto(url)
        settled(page, "ready", quiet_ms=300)
        yield page


def reset(page: Page | Frame) -> None:
    page.evaluate("stopwatch.reset()")


def settled(page: Page | Frame, what: str, quiet_ms: float = 40) -> list[Mark]:
    """All since the last reset, once `what` has happened and the page has gone quiet."""
    record = page.evaluate("(given) => stopwatch.settled(...given)", [what, quiet_ms, PATIENCE_MS])
    start = record["inputAt"] or 0
    marks = [
        Mark(mark["what"], mark["at"] - start, mark["frameAt"] - start)
        for mark in record["marks"]
        if mark["what"] != "request"
    ]
    if any(mark.what == "failure" for mark in marks):
        raise RuntimeError(f"The lab reported a fault at {page.url}")
    return marks


def only(marks: list[Mark], what: str) -> list[Mark]:
    return [mark for mark in marks if mark.what.startswith(what)]


def press(page: Page | Frame, key: str, rng: random.Random) -> None:
    """A real key press at a random phase of the frame, left in peace while it is answered."""
    reset(page)
    time.sleep(rng.uniform(0, FRAME_MS) / 1000)
    (page.page if isinstance(page, Frame) else page).keyboard.press(key)
    time.sleep(2 * FRAME_MS / 1000)


def switch_lesson(page: Page, slug: str) -> Mark:
    """Clicks a lesson's link, and tells when it was drawn and answering."""
    page.click("#contents")
    page.wait_for_timeout(3 * FRAME_MS)
    reset(page)
    page.click(f"#contents-dialog [data-lesson={slug}]")
    return only(settled(page, "ready", quiet_ms=150), "ready")[0]
