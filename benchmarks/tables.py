"""Homework that is hard on a server: many uploads, wide tables, an endless fit, a slow network."""

import asyncio
import io
import signal
from collections.abc import Awaitable, Callable
from statistics import median
from time import perf_counter

import numpy as np
import openpyxl
import psutil

from benchmarks.classroom import Row, arrive, memory, slide_during
from benchmarks.options import Options
from benchmarks.report import HEADINGS, MEGABYTE, judged, p95, print_table
from benchmarks.sites import address
from benchmarks.visitor import Visitor
from logreg_app.course.catalog import YOUR_DATA
from tools.servers import Relay, free_port, lab_command, running

_PATIENCE = 300  # seconds, for each part
_SLOW_NETWORK = 250_000  # bits a second


def _numbers(rng: np.random.Generator, rows: int, columns: int = 9) -> np.ndarray:
    X = rng.normal(size=(rows, columns)).round(4)
    return np.column_stack([X, X[:, 0] - X[:, 1] + rng.logistic(size=rows) > 0])


def _names(columns: int) -> list[str]:
    return [*(f"x{j}" for j in range(columns - 1)), "outcome"]


def _csv(cells: np.ndarray, form: str | list[str] = "%g") -> bytes:
    file = io.BytesIO()
    np.savetxt(file, cells, form, ",", header=",".join(_names(cells.shape[1])), comments="")
    return file.getvalue()


def _workbook(cells: np.ndarray) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [_names(cells.shape[1]), *cells.tolist()]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def _categories(
    rng: np.random.Generator, rows: int, columns: int, values: int, classes: int
) -> bytes:
    codes = rng.integers(values, size=(rows, columns))
    outcome = (codes[:, 0] + rng.integers(values, size=rows)) * classes // (2 * values - 1)
    return _csv(np.column_stack([codes, outcome]), ["k%02d"] * columns + ["class%d"])


def _size(content: bytes) -> str:
    return f"{len(content) / MEGABYTE:.1f} MB"


def _slider(trips: list[float]) -> tuple[str, str]:
    times = f"{p95(trips):.0f} ms; median {median(trips):.0f} ms"
    return times, judged("100 ms", p95(trips) <= 100)


async def _workbooks(port: int, server: psutil.Process, options: Options) -> list[Row]:
    count, seconds, rows = (6, 3, 15_000) if options.quick else (40, 20, 60_000)
    content = _workbook(_numbers(np.random.default_rng(options.seed), rows))
    (bystander,), students = (
        await arrive(address(port), 1),
        await arrive(address(port), count, YOUR_DATA),
    )

    async def hand_in(place: int) -> bool:
        await asyncio.sleep(seconds * place / count)
        return await students[place].upload(content)

    start, uploads = perf_counter(), asyncio.gather(*map(hand_in, range(count)))
    trips = await slide_during(uploads, bystander, options.seed)
    opened, told = sum(uploads.result()), sum(each.was_told_place for each in students)
    outcome = f"{opened} open after {perf_counter() - start:.0f} s; {told} were told their place"
    return [
        (
            f"{count} workbooks of {_size(content)} in {seconds} s",
            outcome,
            judged("all", opened == count),
        ),
        ("A bystander’s slider meanwhile, 95th percentile", *_slider(trips)),
    ]


async def _wide_tables(port: int, server: psutil.Process, options: Options) -> list[Row]:
    count, rows = (2, 30_000) if options.quick else (8, 116_000)
    content = _categories(np.random.default_rng(options.seed), rows, 9, 48, 2)
    (bystander,), students = (
        await arrive(address(port), 1),
        await arrive(address(port), count, YOUR_DATA),
    )
    before = peak = memory(server)
    uploads = asyncio.gather(*(each.upload(content) for each in students))
    sliding = asyncio.ensure_future(slide_during(uploads, bystander, options.seed))
    while not sliding.done():
        peak = max(peak, memory(server))
        await asyncio.sleep(0.05)
    await asyncio.sleep(1)
    opened, held = sum(uploads.result()), memory(server) - before
    for student in students:
        student.close()
    await asyncio.sleep(3)
    each = held / max(opened, 1)
    return [
        (
            f"{count} files of {_size(content)} with nine 48-value categories",
            f"{opened} open; {peak:.0f} MB at the peak",
            "",
        ),
        ("Memory held for each", f"{each:.0f} MB", judged("150 MB", each <= 150)),
        ("Still held 3 s after their tabs close", f"{memory(server) - before:.0f} MB in all", ""),
        ("A bystander’s slider meanwhile, 95th percentile", *_slider(sliding.result())),
    ]


async def _seconds(work: Awaitable[object]) -> float:
    start = perf_counter()
    await work
    return perf_counter() - start


async def _until(is_so: Callable[[], bool], pause: float = 0.01) -> None:
    while not is_so():
        await asyncio.sleep(pause)


async def _endless_fit(port: int, server: psutil.Process, options: Options) -> list[Row]:
    content = _categories(np.random.default_rng(options.seed), 3000, 9, 43, 20)

    async def stuck() -> tuple[Visitor, asyncio.Future[object]]:
        (student,) = await arrive(address(port), 1, YOUR_DATA)
        upload = asyncio.ensure_future(student.upload(content))
        await _until(lambda: student.activity.startswith("Fitting"))
        student.ask(["penalty", "l1"])
        fit = student.ask(["C", "1000"])
        await upload
        await asyncio.sleep(2)
        assert not fit.done()
        return student, fit

    student, fit = await stuck()
    other = await _seconds(student.ask(lesson="odds", open=""))
    student.ask(["C", "900"])
    replaced = await _seconds(fit)
    await asyncio.sleep(1)
    student.close()
    server.cpu_percent()
    closed = await _seconds(asyncio.sleep(0.1))
    closed += await _seconds(_until(lambda: server.cpu_percent() < 10, 0.1))
    await stuck()
    server.send_signal(signal.SIGINT)
    stopped = await _seconds(_until(lambda: server.status() == psutil.STATUS_ZOMBIE))
    times = {
        "L1 on 378 features and 20 classes: another lesson opens": other,
        "A newer C ends that fit": replaced,
        "Closing the tab ends it": closed,
        "Ctrl+C stops the server": stopped,
    }
    return [(what, f"{took:.2f} s", judged("1 s", took <= 1)) for what, took in times.items()]


async def _one_file(port: int, server: psutil.Process, options: Options) -> list[Row]:
    rng = np.random.default_rng(options.seed)
    small, large = (2000, 70_000) if options.quick else (19_000, 730_000)
    with Relay(free_port(), port, bits_a_second=_SLOW_NETWORK) as relay:
        (far,), content = (
            await arrive(address(relay.port), 1, YOUR_DATA),
            _csv(_numbers(rng, small)),
        )
        slow = asyncio.ensure_future(_seconds(far.upload(content)))
        (near,) = await arrive(address(port), 1, YOUR_DATA)
        whole = await asyncio.to_thread(_csv, _numbers(rng, large))
        fast = await _seconds(near.upload(whole))
        took = f"{await slow:.0f} s; at most {far.longest_silence:.1f} s without news"
    return [
        (f"A file of {_size(content)} at 250 kbit/s", took, judged("arrives", far.has_table)),
        (
            f"A file of {_size(whole)} on this machine",
            f"{fast:.1f} s",
            judged("arrives", near.has_table),
        ),
    ]


def run(options: Options) -> None:
    rows: list[Row] = []
    for part in _workbooks, _wide_tables, _endless_fit, _one_file:
        port = free_port()
        with running(lab_command(port), port) as server:
            work = part(port, psutil.Process(server.pid), options)
            rows += asyncio.run(asyncio.wait_for(work, _PATIENCE))
    print_table(HEADINGS, rows)
