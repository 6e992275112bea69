"""Figures as Markdown tables."""

from collections.abc import Iterable, Sequence

import numpy as np

FRAME_MS = 1000 / 60
MEGABYTE = 1e6
HEADINGS = ("What", "Measured", "Target")


def p95(values: Sequence[float]) -> float:
    return float(np.percentile(values, 95))


def judged(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> None:
    print()
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(cells)} |", flush=True)
    if note:
        print(f"\n{note}", flush=True)
