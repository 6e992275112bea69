"""The scene about a probability: does it come true, on cases that the model never saw?"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import amount, case_noun
from logreg_core.calibration import Groups, claimed_accuracy, group_by_probability
from logreg_core.classifier import Model
from logreg_core.summary import Z_95

_TENTHS = np.arange(11) / 10
_EDGES = (np.arange(12) - 0.5) / 10  # each probability goes with its nearest tenth
_NOTICEABLE = 0.03  # a gap between claimed and real accuracy


class Report(NamedTuple):
    groups: Groups
    accuracy: float
    claimed: float
    loss: float


def report_on(held_out: Snapshot, scale: float) -> Report:
    """With all the weights and the bias multiplied by `scale`."""
    data, (w, b) = held_out.data, held_out.model
    scaled = Snapshot(data, Model(scale * w, scale * b))
    groups = group_by_probability(data.y, scaled.p, _EDGES, data.counts)
    return Report(groups, scaled.accuracy, claimed_accuracy(scaled.p, data.counts), scaled.loss)


class ProbabilityScene(param.Parameterized):
    scale = param.Number(1, bounds=(0.1, 10), label="weights ×")
    group = param.Number(0.8, bounds=(0, 1), step=0.1, label="p near")

    def __init__(
        self, scenario: Scenario, positive: str, report: Callable[[float], Report]
    ) -> None:
        """`positive` is class 1, as a sentence names it."""
        super().__init__()
        self.classes, self.noun, self.positive = (
            scenario.data.classes,
            case_noun(scenario),
            positive,
        )
        self.report = report
        self._drawn: tuple[float, float] | None = None
        self.summary = ""

    def make_scene(self, title: str, lede: str) -> kit.Scene:
        """`title` is that of the chart of groups."""
        self._legend = kit.Slot("groups-legend", "span.legend")
        keys = [
            legend.marker_key("circle", "var(--ink)", "a group, with its 95% interval"),
            legend.line_key("edge", "calibrated", True),
        ]
        self.chart = chart = kit.Chart(
            "reliability",
            "Reliability diagram",
            kit.Box(-0.06, 1.06, -0.05, 1.05),
            ("probability that the model gave", "share"),
            legend=join(keys),
        )
        chart.ticks("y", {n / 5: f"{20 * n}%" for n in range(6)})
        chart.line(palette.EDGE, 2, (6, 4), x=[0, 1], y=[0, 1])
        self.margins = chart.line(palette.MUTED, 1.5, name="margins")
        self.curve = chart.line(width=2, name="curve")
        self.dots = chart.dots(palette.INK, 10, name="dots")
        self.picked = chart.rings(palette.GUIDE, 3, name="picked")
        self.tally = tally = kit.Chart(
            "groups",
            title,
            kit.Box(-0.06, 1.06, 0, 1),
            (chart.axes[0], "cases"),
            legend=self._legend,
        )
        self.bars = [tally.blocks(palette.class_color(k), name=f"class{k}") for k in (0, 1)]
        self.pointer = tally.labels(palette.GUIDE, "bottom_center", (0, -3), boxed=True)
        for each in (chart, tally):
            keys_do = "The left and right arrow keys pick a group."
            each.on_gesture(lambda gesture: gesture.slide(self.param.group), keys_do, drags=True)
        names = {"accuracy": "accuracy", "claimed": "it expects", "log-loss": "log loss"}
        self.figures = [kit.Readout(*each) for each in names.items()]
        self.sentence = kit.Slot("promise", "p.working")
        self.status = kit.Slot("calibration", "p.status")
        panel = [
            kit.slider(self.param.scale, log=True),
            kit.readouts(*self.figures),
            self.status,
            kit.slider(self.param.group),
            self.sentence,
        ]
        return kit.Scene("Is 0.8 really 80%?", lede, [chart], panel, [tally], "A probability")

    def draw(self) -> None:
        if self._drawn == (state := (self.scale, self.group)):
            return
        self._drawn, at = state, round(10 * self.group)
        groups, accuracy, claimed, loss = self.report(self.scale)
        texts = formats.percent(accuracy), formats.percent(claimed), formats.number(loss, 3)
        for readout, text in zip(self.figures, texts, strict=True):
            readout.show(text)
        verdict = "Overconfident" if claimed > accuracy else "Underconfident"
        luck = Z_95 * math.sqrt(claimed * (1 - claimed) / groups.cases.sum())
        if abs(claimed - accuracy) <= max(_NOTICEABLE, luck):
            verdict = "About right" if luck <= _NOTICEABLE else f"Too few {self.noun}s to fault it"
        status = (
            f"{verdict}: the model expects "
            f"to be right {texts[1]} of the time, and is right {texts[0]} of the time."
        )
        self.status.show(status)
        self.sentence.show(sentence := self._about(groups, at))
        self._draw_diagram(groups, at, sentence)
        self._draw_tally(groups, at)
        self.summary = f"{status} {sentence}"

    def _about(self, groups: Groups, at: int) -> str:
        cases = groups.cases[at]
        near = f"a probability near {formats.plain(_TENTHS[at])}"
        if not cases:
            return f"No {self.noun} was given {near}."
        noun = self.noun if cases == 1 else f"{self.noun}s"
        return (
            f"Given {near}: {amount(cases)} {noun}. Really {self.positive}: "
            f"{amount(groups.positives[at])}, or {formats.percent(groups.observed[at], 0)}."
        )

    def _draw_diagram(self, groups: Groups, at: int, summary: str) -> None:
        rows = np.flatnonzero(groups.cases)
        x, y = groups.promised[rows], groups.observed[rows]
        ends = np.column_stack([*groups.interval, np.full(len(_TENTHS), np.nan)])[rows]
        self.margins.show(x=x.repeat(3), y=ends.ravel())
        self.curve.show(x=x, y=y)
        self.dots.show(x=x, y=y)
        self.picked.show(x=x[rows == at], y=y[rows == at], size=[24] * (at in rows))
        listing = np.column_stack([x, y, ends[:, :2]])
        titles = self.chart.axes[0], f"share {formats.shortened(self.classes[1])}"
        self.chart.set_axes(self.chart.box, titles)
        headers = [*titles, "95% low", "95% high"]
        self.chart.describe(
            summary,
            lambda: table(
                headers, ([formats.chance(p), *map(formats.percent, rest)] for p, *rest in listing)
            ),
        )

    def _draw_tally(self, groups: Groups, at: int) -> None:
        sides = {"left": _TENTHS - 0.04, "right": _TENTHS + 0.04}
        self.bars[1].show(**sides, bottom=np.zeros(len(_TENTHS)), top=groups.positives)
        self.bars[0].show(**sides, bottom=groups.positives, top=groups.cases)
        self.pointer.show(x=_TENTHS[at], y=groups.cases[at], text=f"{groups.cases[at]:,.0f}")
        fullest = int(groups.cases.argmax())
        jump = formats.round_up(
            round(float(groups.cases.sum()) / 10, 6)
        )  # so that the axis seldom moves
        box = self.tally.box._replace(top=jump * math.ceil(1.12 * groups.cases[fullest] / jump))
        self.tally.set_axes(box, (self.chart.axes[0], f"{self.noun}s"))
        self._legend.show(legend.class_keys(self.classes))
        counts = np.column_stack([_TENTHS, groups.cases - groups.positives, groups.positives])
        self.tally.describe(
            f"The fullest group is near {_TENTHS[fullest]:g}, with {groups.cases[fullest]:,.0f}.",
            lambda: table(
                ["probability near", *self.classes],
                ([*map(formats.plain, row)] for row in counts),
            ),
        )
