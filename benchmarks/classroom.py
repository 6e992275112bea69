"""A class on one server process: training together, and coming and going."""

import asyncio
import random
import time
from collections.abc import Awaitable
from functools import partial
from statistics import median

import psutil
from bokeh.server.tornado import DEFAULT_CHECK_UNUSED_MS, DEFAULT_UNUSED_LIFETIME_MS

from benchmarks.long_run import long_run_rows
from benchmarks.options import Options
from benchmarks.report import HEADINGS, MEGABYTE, judged, p95, print_table
from benchmarks.sites import address
from benchmarks.visitor import Visitor
from logreg_app.course.catalog import LANDING, TITLES
from tools.servers import free_port, lab_command, running

Row = tuple[str, str, str]

_PATIENCE = 300  # seconds, for each part
_CLEAN_UP = (DEFAULT_CHECK_UNUSED_MS + DEFAULT_UNUSED_LIFETIME_MS) / 1000 + 1
_WAVE = 250  # visits
_FLAT = 0.05


async def arrive(url: str, count: int, slug: str = LANDING) -> list[Visitor]:
    visitors = [Visitor(slug) for _ in range(count)]
    await asyncio.gather(*(visitor.open(url) for visitor in visitors))
    return visitors


async def slide_during(work: Awaitable[object], visitor: Visitor, seed: int) -> list[float]:
    """The visitor's round trips in milliseconds, for as long as the work lasts."""
    task, rng, trips = asyncio.ensure_future(work), random.Random(seed), []
    while not task.done():
        trips.append(1000 * await visitor.slide(rng.uniform(-1, 1)))
        await asyncio.sleep(rng.uniform(0, 0.05))
    await task
    return trips


def memory(server: psutil.Process) -> float:
    return server.memory_info().rss / MEGABYTE


async def _train_together(
    slug: str, count: int, url: str, server: psutil.Process, options: Options
) -> list[Row]:
    count = count // 10 if options.quick else count
    (solo,), (bystander,) = await arrive(url, 1, slug), await arrive(url, 1)
    solo_seconds = await solo.train()
    before, start = memory(server), time.perf_counter()
    visitors = await arrive(url, count, slug)
    opening = time.perf_counter() - start

    processes = server, psutil.Process()
    for process in processes:
        process.cpu_percent()
    spent = sum(server.cpu_times()[:2])
    runs = asyncio.gather(*(visitor.train() for visitor in visitors))
    trips = await slide_during(runs, bystander, options.seed)
    busy = "server {:.0f}%; visitors {:.0f}%".format(*(p.cpu_percent() for p in processes))
    frames = sum(visitor.frames for visitor in visitors)
    frame_ms = 1000 * (sum(server.cpu_times()[:2]) - spent) / (frames + len(trips))
    each = (memory(server) - before) / count
    for visitor in (solo, bystander, *visitors):
        visitor.close()

    # A link holds the weights at full precision, and the step count.
    assert "run=" in solo.latest["link"]
    right = sum(visitor.latest["link"] == solo.latest["link"] for visitor in visitors)
    slowest = max(runs.result())
    ratio = slowest / solo_seconds
    times = f"{slowest:.1f} s; alone {solo_seconds:.1f} s; {ratio:.2f}x"
    slider = f"{p95(trips):.0f} ms; median {median(trips):.0f} ms, of {len(trips)} moves"
    return [
        (f"{count} visitors open {TITLES[slug]} at once", f"{opening:.1f} s", ""),
        ("Same weights and steps as alone", f"{right} of {count}", judged("all", right == count)),
        ("Slowest run", times, judged("1.5x", ratio <= 1.5)),
        ("One more visitor’s slider, 95th percentile", slider, judged("150 ms", p95(trips) <= 150)),
        ("Frames a second for each", f"{frames / count / slowest:.0f}", ""),
        (
            "Server CPU for a frame, with its steps",
            f"{frame_ms:.2f} ms",
            judged("1 ms", frame_ms <= 1) if slug == LANDING else "",
        ),
        ("Share of a core meanwhile", busy, ""),
        ("Memory for each visitor", f"{each:.2f} MB", judged("5 MB", each <= 5)),
    ]


async def _come_and_go(url: str, server: psutil.Process, options: Options) -> list[Row]:
    """Memory after each of two equal waves; the first only brings the heap to its size."""
    (bystander,), sizes, trips = await arrive(url, 1), [], []
    for _ in range(2):
        for _visit in range(_WAVE):
            (visitor,) = await arrive(url, 1)
            await visitor.slide(1)
            visitor.close()
        trips += await slide_during(asyncio.sleep(_CLEAN_UP), bystander, options.seed)
        sizes.append(memory(server))
    bystander.close()
    flat = judged(f"flat, within {_FLAT:.0%}", sizes[-1] <= (1 + _FLAT) * sizes[0])
    measured = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    return [
        (f"Memory after {_WAVE} visits, and {2 * _WAVE}", measured, flat),
        ("Slowest slider while closed visits are cleared", f"{max(trips):.0f} ms", ""),
    ]


def run(options: Options) -> None:
    rows: list[Row] = []
    classes = [partial(_train_together, LANDING, 200), partial(_train_together, "softmax", 60)]
    # Bokeh takes half a minute to clear closed visits, which is too long for a quick run.
    for part in classes if options.quick else [*classes, _come_and_go]:
        port = free_port()
        with running(lab_command(port), port) as server:
            work = part(address(port), psutil.Process(server.pid), options)
            rows += asyncio.run(asyncio.wait_for(work, _PATIENCE))
    print_table(HEADINGS, [*rows, *long_run_rows(20 if options.quick else 600)])
