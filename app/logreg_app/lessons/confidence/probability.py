"""Whether the model's probabilities come true, on cases that it never saw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.confidence.samples import World, samples
from logreg_app.plurals import counted
from logreg_app.training.snapshot import Snapshot
from logreg_core.calibration import Groups, claimed_accuracy, group_by_probability
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset

HELD_OUT = 5000
_TENTHS = np.arange(11) / 10
_EDGES = (np.arange(12) - 0.5) / 10  # each probability goes with its nearest tenth
_NOTICEABLE = 0.03  # a gap between claimed and real accuracy


@lru_cache(maxsize=4)
def held_out(world: World) -> Snapshot:
    """The scenario's own fit, on sample 0, which no other scene can show."""
    own = world.scenario.data
    *w, b = samples(world, 1, len(own.y), False).fits.weights[0].tolist()
    X, y = world.source.draw(np.array([0]), HELD_OUT)
    return Snapshot(Dataset(X[0], y[0], own.features, own.classes), Model(np.array(w), b))


class Report(NamedTuple):
    groups: Groups
    accuracy: float
    claimed: float
    loss: float


@lru_cache(maxsize=256)
def report(world: World, scale: float) -> Report:
    fitted = held_out(world)
    scaled = Snapshot(fitted.data, Model(scale * fitted.model.w, scale * fitted.model.b))
    groups = group_by_probability(scaled.data.y, scaled.p, _EDGES)
    return Report(groups, scaled.accuracy, claimed_accuracy(scaled.p), scaled.loss)


class OfAProbability(param.Parameterized):
    scale = param.Number(1, bounds=(0.1, 10), label="weights ×")
    group = param.Number(0.8, bounds=(0, 1), step=0.1, label="p near")

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        self._drawn: tuple[float, float] | None = None
        self.summary = ""

    def scene(self) -> kit.Scene:
        scenario = self.world.scenario
        keys = [
            legend.marker_key("circle", "var(--ink)", "a group, with its 95% interval"),
            legend.line_key("edge", "calibrated", True),
        ]
        self.chart = chart = kit.Chart(
            "reliability",
            "Reliability diagram",
            kit.Box(-0.06, 1.06, -0.05, 1.05),
            ("probability that the model gave", f"share {scenario.data.classes[1]}"),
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
            f"The {HELD_OUT:,} held-out {scenario.noun}s, by group",
            kit.Box(-0.06, 1.06, 0, 1),
            (chart.axes[0], f"{scenario.noun}s"),
            legend=legend.class_keys(scenario.data.classes),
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
        lede = f"Check the model on {HELD_OUT:,} {scenario.noun}s that it never saw."
        return kit.Scene("Is 0.8 really 80%?", lede, [chart], panel, [tally], "A probability")

    def draw(self) -> None:
        if self._drawn == (state := (self.scale, self.group)):
            return
        self._drawn, at = state, round(10 * self.group)
        groups, accuracy, claimed, loss = report(self.world, self.scale)
        texts = formats.percent(accuracy), formats.percent(claimed), formats.number(loss, 3)
        for readout, text in zip(self.figures, texts, strict=True):
            readout.show(text)
        verdict = "Overconfident" if claimed > accuracy else "Underconfident"
        if abs(claimed - accuracy) <= _NOTICEABLE:
            verdict = "About right"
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
        scenario, cases = self.world.scenario, int(groups.cases[at])
        near = f"a probability near {formats.plain(_TENTHS[at])}"
        if not cases:
            return f"No {scenario.noun} was given {near}."
        return (
            f"Given {near}: {counted(cases, scenario.noun)}. Really {scenario.data.classes[1]}: "
            f"{groups.positives[at]:,.0f}, or {formats.percent(groups.observed[at], 0)}."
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
        headers = [*self.chart.axes, "95% low", "95% high"]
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
        top = 500 * np.ceil(1.12 * groups.cases[fullest] / 500)  # in jumps, so it seldom moves
        self.tally.set_axes(self.tally.box._replace(top=float(top)))
        counts = np.column_stack([_TENTHS, groups.cases - groups.positives, groups.positives])
        self.tally.describe(
            f"The fullest group is near {_TENTHS[fullest]:g}, with {groups.cases[fullest]:,.0f}.",
            lambda: table(
                ["probability near", *self.world.scenario.data.classes],
                ([*map(formats.plain, row)] for row in counts),
            ),
        )
