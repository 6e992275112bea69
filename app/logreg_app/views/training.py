"""Train, Step and Reset, with the readouts, loss curve and status line that go with them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import param
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, palette, table, tag
from logreg_app.kit.screen import Screen
from logreg_app.plurals import counted
from logreg_app.training.pacer import LONGEST_MINUTES, Pacer
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Floats, Indices

_ALL_DRAWN, _STRETCH = 40, 8


class _TrainButton(kit.Button):
    """It sends what it says, so that a late click cannot do the opposite of what was meant."""

    def __init__(self, pacer: Pacer) -> None:
        super().__init__("train", "Train", pacer.train, primary=True)
        self._pacer = pacer

    def receive(self, value: Any) -> None:
        (self._pacer.pause if value == "pause" else self._pacer.train)()

    def refresh(self) -> None:
        self.put("text", "Pause" if self._pacer.running else "Train")
        self.set_attributes(value="pause" if self._pacer.running else "train")


class StepCount(kit.Readout):
    def __init__(self, pacer: Pacer) -> None:
        super().__init__("steps", "training steps")
        self._pacer = pacer

    def refresh(self) -> None:
        self.show(str(self._pacer.run.steps))


def training_buttons(pacer: Pacer, *extra: object) -> Markup:
    return kit.row(
        kit.hideable("train", "Train", _TrainButton(pacer)),
        kit.hideable("step", "Step", kit.Button("step", "Step", pacer.step)),
        kit.hideable("reset", "Reset", kit.Button("reset", "Reset", pacer.run.reset)),
        *extra,
    )


class Scores:
    def __init__(self, pacer: Pacer) -> None:
        self._accuracy, self._loss = (
            kit.Readout("accuracy", "accuracy"),
            kit.Readout("log-loss", "log loss"),
        )
        self.readouts = kit.readouts(self._accuracy, self._loss, StepCount(pacer))

    def draw(self, snapshot: Snapshot) -> str:
        """Returns them in words."""
        accuracy, loss = formats.percent(snapshot.accuracy), formats.number(snapshot.loss, 3)
        self._accuracy.show(accuracy)
        self._loss.show(loss)
        return f"Accuracy {accuracy}, log loss {loss}."


def progress(run: Run, pacer: Pacer, screen: Screen) -> str:
    """What training has to say, or "" before it has begun."""
    steps = counted(run.steps, "step")
    if run.optimal:
        reached = f"Reached the optimum in {steps}" if run.steps else "This is the optimum"
        return f"{reached}: the lowest possible log loss{' plus penalty' * bool(run.penalty.kind)}."
    if run.halted or not run.steps:
        return run.halted
    if pacer.timed_out:
        why = ": with no penalty, the weights grow forever" * run.separated
        advice = screen.advice("Press Train to go on.", "train")
        return f"Paused itself after {LONGEST_MINUTES} minutes{why}.{advice}"
    if run.rising:
        advice = screen.advice("Lower the learning rate.", "rate", "options")
        return f"The loss is rising: steps overshoot the bottom.{advice}"
    if run.separated:
        kind = "separable" if run.goal.solution.complete else "separable in part"
        return f"This data is {kind}: with no penalty, the weights grow forever."
    if pacer.running:
        return "Training: each step moves the weights downhill."
    return f"Paused after {steps}."


def way_to_exact_fit(run: Run, screen: Screen) -> str:
    return screen.advice("Train walks to it from zero weights.", "train") * bool(run.start.w.any())


def _highs_and_lows(losses: Floats) -> Indices:
    """The places to draw: the early ones, where the curve bends, then each stretch's extremes."""
    firsts = np.arange(_ALL_DRAWN, len(losses) - _STRETCH, _STRETCH)
    stretches = losses[firsts[:, np.newaxis] + np.arange(_STRETCH)]
    kept = np.ones(len(losses), bool)
    kept[_ALL_DRAWN : _ALL_DRAWN + stretches.size] = False
    kept[firsts + stretches.argmin(axis=1)] = kept[firsts + stretches.argmax(axis=1)] = True
    return np.flatnonzero(kept)


_BEST_KEY = kit.legend.line_key("guide", "best fit", dashed=True)


def replay_slider(scrub: kit.Parameter, whereabouts: Callable[[], dict[str, Any]]) -> kit.Control:
    """`whereabouts` gives its `max`, and its place as `text`."""
    handle = tag("input", type="range", name="scrub", id="scrub", min=0, max=0, step=1)
    label = tag("label", "Replay", for_="scrub")
    html = kit.hideable("scrub", "Replay slider", label, handle, element="div.scrubber")
    return kit.Control(scrub, html, whereabouts, slides=True)


class LossCurve(param.Parameterized):
    def __init__(self, run: Run, pacer: Pacer) -> None:
        super().__init__()
        self._run, self._pacer = run, pacer
        self.chart = kit.Chart(
            "curve", "Log loss by step", kit.Box(0, 10, 0, 1), small=True, hideable=True
        )
        self._keys = kit.Slot("curve-legend", "span.legend")
        self.chart.on_paper(axes=("training steps", "log loss"), legend=self._keys)
        self._best = self.chart.line(palette.GUIDE, 1.5, (5, 4))
        self._line = self.chart.line(width=2, name="loss")
        self._ends = self.chart.dots(palette.PAPER, 7, name="ends")
        self._now = self.chart.dots(palette.GUIDE, 9, name="now")
        self.scrubber = replay_slider(self.param.scrub, self._whereabouts)

    def _rewind(self, place: int) -> None:
        self._pacer.pause()
        self._run.rewind(place)

    scrub = kit.derived(
        param.Integer,
        lambda self: self._run.history.place(self._run.steps),
        _rewind,
        bounds=(0, None),
    )

    def _whereabouts(self) -> dict[str, Any]:
        run = self._run
        return {
            "max": len(run.history.checkpoints) - 1,
            "text": f"step {run.steps} of {run.length}",
        }

    def draw(self, snapshot: Snapshot, best: float | None = None) -> None:
        run, lag = self._run, self._pacer.lag
        kept = run.history.checkpoints
        steps, losses = np.array([[c.step for c in kept], [c.loss for c in kept]])
        drawn = _highs_and_lows(losses)
        steps, losses = steps[drawn], losses[drawn]
        if lag:
            steps[-1], losses[-1] = run.steps - lag, snapshot.loss
        right, top = formats.round_up(max(run.length, 10)), formats.round_up(max(losses.max(), 0.1))
        self.chart.set_axes(kit.Box(-0.025 * right, 1.025 * right, 0, 1.08 * top))
        # Steps that are not known get no line, only a dot at each end.
        gap = int(run.history.has_gap)
        self._line.show(x=steps[gap:], y=losses[gap:])
        self._ends.show(x=steps[: 2 * gap], y=losses[: 2 * gap])
        self._now.show(x=run.steps - lag, y=snapshot.loss)
        self._keys.show("" if best is None else _BEST_KEY)
        if best is None:
            self._best.clear()
        else:
            self._best.show(x=[0, right], y=[best, best])
        first, last = formats.number(kept[0].loss, 3), formats.number(kept[-1].loss, 3)
        self.chart.describe(
            f"Log loss goes from {first} to {last} over {counted(kept[-1].step, 'step')}.",
            lambda: table(
                ["step", "log loss"], ([c.step, formats.number(c.loss, 4)] for c in kept)
            ),
        )
