"""A penalty on large weights, and what it buys on data that the model has not seen."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import param

from logreg_app.lessons.base import Lesson
from logreg_app.models.fitted_trainer import FittedTrainer
from logreg_app.models.held_out import halves
from logreg_app.models.logins import LARGEST_SEED, seeded_logins
from logreg_app.models.penalties import PenaltyChoice
from logreg_app.models.settings import Settings, settings_of
from logreg_app.models.snapshot import Snapshot
from logreg_app.models.weights import run_setting
from logreg_app.views import controls, figures, legend, palette, training
from logreg_app.views.bars import weight_columns
from logreg_app.views.chart import Chart
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.map import LOGIN_BOX, MapView, map_chart, map_legend
from logreg_app.views.markup import join, table
from logreg_app.views.penalty_options import penalty_controls
from logreg_app.views.scene import Plot, Scene
from logreg_core.arrays import Floats
from logreg_core.boundary import Box
from logreg_core.datasets import Dataset, noisy_logins
from logreg_core.penalty import Penalty, PenaltyKind
from logreg_core.solver import solve

_HELD_OUT = 0.75
_POWERS = np.linspace(-3, 3, 19)  # of ten, for C along the path
_TICKS: dict[float, str] = {power: figures.plain(10.0**power) for power in (-3, -1, 1, 3)}
_GOAL_ZEROS = 5


@lru_cache(maxsize=32)
def _halves(kind: str, seed: int) -> tuple[Dataset, Dataset]:
    """A few logins to train on, and the rest held out."""
    data = noisy_logins(seed) if kind == "noisy" else seeded_logins(kind, seed)
    return halves(data, _HELD_OUT, seed)


class _Path(NamedTuple):
    weights: Floats  # a row for each C
    training_loss: Floats
    held_out_loss: Floats


@lru_cache(maxsize=64)
def _path(kind: str, seed: int, penalty: PenaltyKind) -> _Path:
    train, held = _halves(kind, seed)
    strengths = 10.0**_POWERS if penalty else [1.0]
    fits = [solve(train.X, train.y, Penalty(penalty, C)) for C in strengths]
    fits *= len(_POWERS) // len(fits)
    losses = (
        np.array([Snapshot(half, fit.w, fit.b).loss for fit in fits]) for half in (train, held)
    )
    return _Path(np.array([fit.w for fit in fits]), *losses)


class Regularization(Lesson):
    slug = "regularization"
    takes_answer = False
    judges_the_screen = True

    data: param.Selector[str] = param.Selector(default="noisy", objects=["noisy", "separable"])
    seed = param.Integer(default=0, bounds=(0, LARGEST_SEED))

    def __init__(self) -> None:
        super().__init__()
        self.choice = PenaltyChoice()
        self.runner = self.trainer = FittedTrainer(
            _halves(self.data, self.seed)[0], self.choice.chosen
        )
        self.trainer.rate = 2
        self.choice.param.watch(
            lambda *_: self.trainer.set_penalty(self.choice.chosen), ["penalty", "C"]
        )
        self._change_data()

    @param.depends("data", "seed", watch=True)
    def _change_data(self) -> None:
        train, self.held_out = _halves(self.data, self.seed)
        self.trainer.refit(train, self.choice.chosen)
        self.map = MapView(train, LOGIN_BOX)

    def settings(self) -> Settings:
        return (
            settings_of(self, "data", "seed")
            | settings_of(self.choice, "penalty", "C")
            | settings_of(self.trainer, "rate")
            | {"weights": self.trainer.weights_setting(), "run": run_setting(self.trainer)}
        )

    def scenes(self) -> list[Scene]:
        data = self.trainer.data
        key = join([map_legend(data.classes), controls.slot("slice", "span.aside")])
        path = Chart("path", Box(-3, 3, -1, 1), ("C", "weight"), small=True)
        losses = Chart("losses", Box(-3, 3, 0, 1), ("C", "log loss"), small=True)
        for chart in (path, losses):
            chart.ticks("x", _TICKS)
            chart.line("now", palette.GUIDE, 2, (5, 4))
        path.line("useless", palette.EDGE, 1.2)
        path.line("useful", palette.INK, 3)
        losses.line("training", palette.NEGATIVE, 2.5, (6, 3))
        losses.line("held-out", palette.POSITIVE, 3)
        path_key = join([legend.line_key("ink", "real weights"), legend.line_key("edge", "noise")])
        loss_key = join(
            [legend.line_key("positive", "held out"), legend.line_key("negative", "training", True)]
        )
        options = controls.more_options(training.rate_slider(), controls.field("seed", "Seed"))
        panel = [
            controls.choice("data", "Data", {"noisy": "Small and noisy", "separable": "Separable"}),
            penalty_controls(1000, 0.001),
            controls.hideable("weights", "Weights", controls.slot("weights", "div.columns")),
            controls.readouts(
                log_loss="training loss", held_out="held-out loss", steps="training steps"
            ),
            training.buttons(),
            training.status_line(),
            options,
        ]
        picture = [Plot(map_chart(LOGIN_BOX, data.features), "Training logins", key)]
        beneath = [Plot(path, "Weights by C", path_key), Plot(losses, "Loss by C", loss_key)]
        return [
            Scene(
                "Keeping a model modest",
                "Smaller C, stronger penalty, smaller weights.",
                picture,
                panel,
                beneath,
            )
        ]

    def figures(self) -> dict[str, str]:
        train, held = _halves(self.data, self.seed)
        free = _path(self.data, self.seed, None)
        return {
            "train": str(len(train.y)),
            "held": str(len(held.y)),
            "useless": str(train.X.shape[1] - 2),
            "free_training": figures.number(free.training_loss[0]),
            "free_held_out": figures.number(free.held_out_loss[0]),
            "goal_zeros": str(_GOAL_ZEROS),
        }

    def draw(self, frame: Frame) -> None:
        snapshot = self.trainer.snapshot()
        self.map.draw(frame, snapshot)
        sliced = len(snapshot.w) > 2
        frame.text(
            "slice", "A slice with the noise at 0; rings use all the features." if sliced else ""
        )
        frame.html("weights", weight_columns(snapshot.w, snapshot.data.features, real=2))
        frame.text("log-loss", figures.number(snapshot.loss, 3))
        held_out = figures.number(replace(snapshot, data=self.held_out).loss, 3)
        frame.text("held-out", held_out)
        training.draw_buttons(frame, self.trainer)
        self._draw_path(frame)
        status = self._status(snapshot)
        frame.text("status", status)
        frame.announce(
            f"Training loss {figures.number(snapshot.loss, 3)}, held-out loss {held_out}. {status}"
        )

    def _draw_path(self, frame: Frame) -> None:
        penalty = self.choice.chosen
        path = _path(self.data, self.seed, penalty.kind)
        low, high = min(path.weights.min(), 0), max(path.weights.max(), 0.1)
        frame.axes("path", Box(-3.1, 3.1, low - 0.06 * (high - low), high + 0.06 * (high - low)))
        frame.axes("losses", Box(-3.1, 3.1, 0, 1.06 * max(0.75, path.held_out_loss.max())))
        # A NaN after each weight's line lets one layer draw them all.
        lines = np.vstack([path.weights, np.full(path.weights.shape[1], np.nan)]).T
        for layer, chosen in (("useful", lines[:2]), ("useless", lines[2:])):
            frame.layer(
                f"path.{layer}",
                x=np.tile(np.append(_POWERS, np.nan), len(chosen)),
                y=chosen.ravel(),
            )
        frame.layer("losses.training", x=_POWERS, y=path.training_loss)
        frame.layer("losses.held-out", x=_POWERS, y=path.held_out_loss)
        at = [float(np.log10(penalty.C))] * 2 if penalty.kind else []
        for chart in ("path", "losses"):
            frame.layer(f"{chart}.now", x=at, y=[-999, 999] if at else [])

        def listing(headers: tuple[str, ...], rows: Floats) -> object:
            return table(
                ["C", *headers],
                (
                    [f"{10**power:.3g}", *map(figures.number, row)]
                    for power, row in zip(_POWERS, rows, strict=True)
                ),
            )

        lowest = f"{10 ** _POWERS[path.held_out_loss.argmin()]:.2g}"
        unused = "" if penalty.kind else "With no penalty, C changes nothing."
        frame.describe(
            "path",
            unused or "Weights grow with C.",
            lambda: listing(self.held_out.features, path.weights),
        )
        frame.describe(
            "losses",
            unused or f"Training loss falls as C grows; held-out loss is lowest near C = {lowest}.",
            lambda: listing(("training", "held out"), np.column_stack(path[1:])),
        )

    def _status(self, snapshot: Snapshot) -> str:
        if self.trainer.steps:
            return training.progress(self.trainer)
        if self.trainer.separated:
            return (
                "No best weights exist: a line splits these logins perfectly. Press Train to "
                "watch them grow, or choose L2."
            )
        if not self.trainer.shows_exact_fit:
            return "Training starts from these weights."
        zeros = f"{np.count_nonzero(snapshot.w == 0)} of {len(snapshot.w)} weights are exactly 0."
        return f"The exact fit: {zeros} Train walks to it from zero weights."

    def judge(self, answer: float) -> Verdict:
        w = self.trainer.now.w
        if self.data != "noisy":
            return Verdict(False, "Switch to the small and noisy data, which has useless features.")
        zeros = int(np.count_nonzero(w[2:] == 0))
        if not w[:2].all():
            return Verdict(False, "A real feature has lost its weight too. Raise C a little.")
        if zeros >= _GOAL_ZEROS:
            return Verdict(
                True,
                f"{zeros} useless weights are exactly 0. L1 pulls just as hard on a tiny weight "
                "as on "
                "a large one, so a feature that does not earn its keep is dropped altogether.",
            )
        advice = (
            "Lower C." if self.choice.penalty == "l1" else "Only one of the penalties can do this."
        )
        return Verdict(False, f"{zeros} useless weights are exactly 0 so far. {advice}")
