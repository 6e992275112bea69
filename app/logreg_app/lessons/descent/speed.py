"""How many steps raw and standardized features need, with the visitor's own run beside them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.training.run import Run
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset

NEAR = 0.001  # to the best loss
RATES = {False: 0.1, True: 1.0}  # for raw features, and for standardized ones
_NAMES = {False: "raw", True: "standardized"}
_LAST = 20_000  # steps on the axis


@cache
def losses_until_near(data: Dataset, start: tuple[float, ...], standardize: bool) -> Floats:
    """From step 0. It takes thousands of steps, so only the layout and the table ask for it."""
    model = Model(np.array(start[:-1]), start[-1])
    run = Run(data, model, rate=RATES[standardize], standardize=standardize)
    losses = [run.now.loss]
    while losses[-1] - run.goal.loss > NEAR and run.steps < _LAST:
        run.step()
        losses.append(run.now.loss)
    return np.array(losses)


def _across(steps: Any) -> Floats:
    """Each tenfold takes the same room, and step 0 has a place before step 1."""
    return np.log10(np.maximum(steps, 0.4 + 0.6 * np.minimum(steps, 1)))


class Speed:
    def __init__(self, run: Run, data: Dataset, start: Model) -> None:
        self._run, self._data, self._start = run, data, start
        keys = (
            legend.line_key("edge", f"raw, rate {RATES[False]:g}", dashed=True),
            legend.line_key("ink", f"standardized, rate {RATES[True]:g}"),
            legend.line_key("guide", "your run"),
        )
        best, first = run.goal.loss, run.checkpoint(0, start).loss
        margin = first - best
        box = kit.Box(-0.5, np.log10(_LAST), best - 0.22 * margin, first + 0.1 * margin)
        self.chart = chart = kit.Chart(
            "speed",
            "Raw against standardized",
            box,
            ("steps", f"log loss on all {data.cases:,}"),
            legend=join(keys),
        )
        marks = [0, *(10**power for power in range(5))]
        chart.ticks("x", {float(_across(mark)): f"{mark:,}" for mark in marks})
        self._yours = chart.line(palette.GUIDE, 6, name="yours")
        self._add_lane(False, palette.EDGE, (7, 5))
        self._add_lane(True, palette.INK, ())
        self._now = chart.dots(palette.GUIDE, 14, name="now")

    def losses(self, standardize: bool) -> Floats:
        return losses_until_near(self._data, tuple(self._start.flat.tolist()), standardize)

    def steps_needed(self, standardize: bool) -> int:
        return len(self.losses(standardize)) - 1

    def _add_lane(self, standardize: bool, color: str, dash: tuple[int, ...]) -> None:
        def drawn() -> Any:
            last = self.steps_needed(standardize)
            return np.unique(np.append(0, np.geomspace(1, last, 120).round().astype(int)))

        def place(part: slice) -> dict[str, Callable[[], Floats]]:
            return {
                "x": lambda: _across(drawn()[part]),
                "y": lambda: self.losses(standardize)[drawn()[part]],
            }

        end: dict[str, Any] = place(slice(-1, None))
        self.chart.line(color, 2.5, dash, name=_NAMES[standardize], **place(slice(None)))
        self.chart.dots(palette.PAPER, 10, **end)
        self.chart.labels(
            anchor="top_center",
            offset=(0, 10),
            text=lambda: [f"{self.steps_needed(standardize):,} steps"],
            **end,
        )

    def draw(self) -> None:
        run = self._run
        kept = run.history.checkpoints[: run.history.place(run.steps) + 1]
        comparable = kept if run.data is self._data else []
        steps, losses = np.array([[c.step for c in comparable], [c.loss for c in comparable]])
        known = slice(int(run.history.has_gap), None)
        self._yours.show(x=_across(steps[known]), y=losses[known])
        self._now.show(x=_across(steps[-1:]), y=losses[-1:])
        self.chart.describe(
            f"Log loss by step on all {self._data.cases:,} examples, until it is within {NEAR} of "
            "the best. Standardized features get there in far fewer steps than raw ones.",
            self._table,
        )

    def _table(self) -> object:
        rows = (
            [name, formats.plain(RATES[kind]), f"{self.steps_needed(kind):,}"]
            for kind, name in _NAMES.items()
        )
        return table(["features", "learning rate", f"steps to within {NEAR} of the best"], rows)
