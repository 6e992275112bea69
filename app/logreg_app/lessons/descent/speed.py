"""How many steps raw and standardized features need, with the visitor's own run beside them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.descent.plan import Plan
from logreg_app.plurals import counted
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Floats

_NAMES = {False: "raw", True: "standardized"}
_RIGHT = float(np.log10(20_000))  # the axis's end


def _across(steps: Any) -> Floats:
    """Each tenfold takes the same room, and step 0 has a place before step 1."""
    return np.log10(np.maximum(steps, 0.4 + 0.6 * np.minimum(steps, 1)))


def steps_taken(plan: Plan, standardize: bool) -> str:
    lane = plan.lane(standardize)
    return f"{'' if lane.arrived else 'over '}{counted(int(lane.steps[-1]), 'step')}"


def target(plan: Plan) -> str:
    """Where the race ends."""
    near, floor = formats.plain(plan.near), formats.number(plan.floor, 3)
    if plan.best.status == "separated":
        return f"within {near} of {floor}, the loss that these rows approach but never reach"
    return f"within {near} of the best loss, {floor}"


class Speed:
    def __init__(self, run: Run, plan: Plan) -> None:
        self._run, self._plan, self._data = run, plan, plan.everything.data
        first = Snapshot(self._data, plan.start).loss
        margin = first - plan.floor
        self._box = kit.Box(-0.5, _RIGHT, plan.floor - 0.22 * margin, first + 0.1 * margin)
        self._keys = kit.Slot("speed-legend", "span.legend")
        self.chart = chart = kit.Chart(
            "speed",
            "Raw against standardized",
            self._box if plan.known else self._box._replace(bottom=0, top=1),
            ("steps", "log loss"),
            legend=self._keys,
        )
        marks = [0, *(10**power for power in range(5))]
        chart.ticks("x", {float(_across(mark)): f"{mark:,}" for mark in marks})
        self._yours = chart.line(palette.GUIDE, 6, name="yours")
        self._unfilled: list[tuple[kit.Layer, dict[str, Callable[[], Any]]]] = []
        self._add_lane(False, palette.EDGE, (7, 5))
        self._add_lane(True, palette.INK, ())
        self._now = chart.dots(palette.GUIDE, 14, name="now")

    def _add(self, make: Callable[..., kit.Layer], **columns: Callable[[], Any]) -> None:
        """A lane takes thousands of steps, so the logins' are worked out with the layout."""
        if self._plan.known:
            make(**columns)
        else:
            self._unfilled.append((make(), columns))

    def _add_lane(self, standardize: bool, color: str, dash: tuple[int, ...]) -> None:
        chart, name, lane = self.chart, _NAMES[standardize], partial(self._plan.lane, standardize)
        whole = {"x": lambda: _across(lane().steps), "y": lambda: lane().losses}
        end = {"x": lambda: _across(lane().steps[-1:]), "y": lambda: lane().losses[-1:]}
        self._add(partial(chart.line, color, 2.5, dash, name=name), **whole)
        self._add(partial(chart.dots, palette.PAPER, 10), **end)
        label = partial(chart.labels, anchor="top_center", offset=(0, 10), name=f"{name}-steps")
        self._add(label, text=lambda: [steps_taken(self._plan, standardize)], **end)

    def draw(self) -> None:
        run, plan = self._run, self._plan
        while self._unfilled:
            layer, columns = self._unfilled.pop()
            layer.show(**{name: values() for name, values in columns.items()})
        rows = f"{len(self._data.y):,}"
        self.chart.set_axes(self._box, ("steps", f"log loss on all {rows}"))
        keys = (
            legend.line_key(role, f"{name}, rate {formats.plain(plan.rates[kind])}", not kind)
            for role, (kind, name) in zip(("edge", "ink"), _NAMES.items(), strict=True)
        )
        self._keys.show(join([*keys, legend.line_key("guide", "your run")]))

        kept = run.history.checkpoints[: run.history.place(run.steps) + 1]
        comparable = kept if run.data is self._data else []
        steps, losses = np.array([[c.step for c in comparable], [c.loss for c in comparable]])
        known = slice(int(run.history.has_gap), None)
        self._yours.show(x=_across(steps[known]), y=losses[known])
        self._now.show(x=_across(steps[-1:]), y=losses[-1:])
        if plan.known:
            outcome = "Standardized features get there in far fewer steps than raw ones."
        else:
            raw, standardized = (steps_taken(plan, kind) for kind in _NAMES)
            outcome = f"Raw features take {raw}, and standardized ones {standardized}."
        self.chart.describe(
            f"Log loss by step on all {rows} examples, until it is {target(plan)}. {outcome}",
            self._table,
        )

    def _table(self) -> object:
        plan = self._plan
        rows = (
            [name, formats.plain(plan.rates[kind]), steps_taken(plan, kind)]
            for kind, name in _NAMES.items()
        )
        return table(["features", "learning rate", "to get there"], rows)
