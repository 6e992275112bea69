"""Train, Step and Reset, with the readouts, loss curve and status line that go with them."""

import numpy as np
from markupsafe import Markup

from logreg_app.models.runner import Runner
from logreg_app.models.snapshot import Snapshot
from logreg_app.models.trainer import Trainer
from logreg_app.plurals import counted
from logreg_app.views import controls, figures, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import table, tag
from logreg_app.views.scene import Plot
from logreg_core.boundary import Box

_MOST_CURVE_POINTS = 120


def buttons(*extra: object) -> Markup:
    train = controls.button("train", "Train", primary=True)
    return controls.row(
        controls.hideable("train", "Train", train),
        controls.hideable("step", "Step", controls.button("step", "Step")),
        controls.hideable("reset", "Reset", controls.button("reset", "Reset")),
        *extra,
    )


def readouts() -> Markup:
    return controls.readouts(accuracy="accuracy", log_loss="log loss", steps="training steps")


def status_line() -> Markup:
    return controls.slot("status", "p.status")


def rate_slider() -> Markup:
    return controls.slider("rate", "Learning rate", 0.01, 100, 0.05, log=True)


def loss_curve() -> Plot:
    chart = Chart("curve", Box(0, 10, 0, 1), ("", ""), small=True)
    chart.line("best", palette.GUIDE, 1.5, (5, 4))
    chart.line("loss", palette.INK, 2)
    chart.dots("now", palette.POSITIVE, 9)
    return Plot(chart, "Log loss by step", hide_as="curve")


def scrubber() -> Markup:
    handle = tag("input", type="range", name="scrub", id="scrub", min=0, max=0, step=1)
    label = tag("label", "Replay", for_="scrub")
    return controls.hideable("scrub", "Replay slider", label, handle, element="div.scrubber")


def draw_buttons(frame: Frame, runner: Runner) -> None:
    frame.text("train", "Pause" if runner.running else "Train")
    frame.attributes("train", value="pause" if runner.running else "train")
    frame.text("steps", str(runner.steps))


def draw_scores(frame: Frame, snapshot: Snapshot) -> None:
    frame.text("accuracy", figures.percent(snapshot.accuracy))
    frame.text("log-loss", figures.number(snapshot.loss, 3))


def draw_status(frame: Frame, status: str, snapshot: Snapshot) -> None:
    frame.text("status", status)
    accuracy, loss = figures.percent(snapshot.accuracy), figures.number(snapshot.loss, 3)
    frame.announce(f"Accuracy {accuracy}, log loss {loss}. {status}")


def progress(trainer: Trainer) -> str:
    """What training has to say, or "" before it has begun."""
    steps = counted(trainer.steps, "step")
    if trainer.optimal:
        reached = f"Reached the optimum in {steps}" if trainer.steps else "This is the optimum"
        return (
            f"{reached}: the lowest possible log "
            f"loss{' plus penalty' if trainer.penalty.kind else ''}."
        )
    if not trainer.steps:
        return ""
    if trainer.rising:
        return "The loss is rising: steps overshoot the bottom. Lower the learning rate."
    if trainer.stuck:
        return "Stopped: the weights are so large that a step no longer changes them."
    if trainer.separated:
        kind = "separable" if trainer.goal.solution.complete else "separable in part"
        return f"This data is {kind}: with no L2 penalty, the weights grow forever."
    return (
        "Training: each step moves the weights downhill."
        if trainer.running
        else f"Paused after {steps}."
    )


def draw_curve(
    frame: Frame, trainer: Trainer, snapshot: Snapshot, best: float | None = None
) -> None:
    history = trainer.history
    kept = history.checkpoints
    # The early steps bend the curve, so all of them are drawn; an odd stride keeps a zigzag.
    stride = len(kept) // (_MOST_CURVE_POINTS // 2) | 1
    drawn = kept[:40] + kept[40:-1:stride] + kept[40:][-1:]
    steps = np.array([checkpoint.step for checkpoint in drawn], np.float64)
    losses = np.array([checkpoint.loss for checkpoint in drawn])
    at = trainer.steps - trainer.lag
    if trainer.lag:
        steps[-1], losses[-1] = at, snapshot.loss
    right, top = figures.round_up(max(kept[-1].step, 10)), figures.round_up(max(losses.max(), 0.1))
    frame.axes("curve", Box(-0.025 * right, 1.025 * right, 0, 1.08 * top))
    frame.layer("curve.loss", x=steps if kept[1:] else [], y=losses if kept[1:] else [])
    frame.layer("curve.now", x=[at], y=[snapshot.loss])
    frame.layer(
        "curve.best", x=[] if best is None else [0, right], y=[] if best is None else [best] * 2
    )
    where = f"step {trainer.steps} of {kept[-1].step}"
    frame.control("scrub", history.place, max=len(kept) - 1, text=where)
    first, last = figures.number(kept[0].loss, 3), figures.number(kept[-1].loss, 3)
    frame.describe(
        "curve",
        f"Log loss goes from {first} to {last} over {counted(kept[-1].step, 'step')}.",
        lambda: table(["step", "log loss"], ([c.step, figures.number(c.loss, 4)] for c in kept)),
    )
