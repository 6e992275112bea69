"""A penalty on large weights, and what it buys on data that the model has not seen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.scenarios.logins import LARGEST_SEED, login_scenario, seeded_logins
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.pacer import Pacer
from logreg_app.training.penalties import PenaltyChoice
from logreg_app.training.run import Run
from logreg_app.training.run_link import RunLink
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.bars import weight_columns
from logreg_app.views.map import Map
from logreg_app.views.options import penalty_controls
from logreg_app.views.training import StepCount, progress, training_buttons, way_to_exact_fit
from logreg_core.arrays import Floats
from logreg_core.datasets import Dataset, noisy_logins
from logreg_core.penalty import Penalty, PenaltyKind
from logreg_core.solver import solve
from logreg_core.split import hold_out

_HELD_OUT = 0.75
_POWERS = np.linspace(-3, 3, 19)  # of ten, for C along the path
_GOAL_ZEROS = 5


@lru_cache(maxsize=32)
def _halves(kind: str, seed: int) -> tuple[Scenario, Dataset]:
    """A few logins to train on, and the rest held out."""
    data = noisy_logins(seed) if kind == "noisy" else seeded_logins(kind, seed)
    train, held, _ = hold_out(data, _HELD_OUT, seed)
    return replace(login_scenario(train), class_names=()), held


class _Path(NamedTuple):
    weights: Floats  # a row for each C
    training_loss: Floats
    held_out_loss: Floats


@lru_cache(maxsize=64)
def _path(kind: str, seed: int, penalty: PenaltyKind) -> _Path:
    scenario, held = _halves(kind, seed)
    train, strengths = scenario.data, 10.0**_POWERS if penalty else [1.0]
    fits = [solve(train.X, train.y, Penalty(penalty, C)).model for C in strengths]
    fits *= len(_POWERS) // len(fits)
    losses = (np.array([Snapshot(half, fit).loss for fit in fits]) for half in (train, held))
    return _Path(np.array([fit.w for fit in fits]), *losses)


def _chart_by_C(name: str, title: str, axis: str, *keys: object) -> kit.Chart:
    chart = kit.Chart(name, title, kit.Box(-3, 3, 0, 1), ("C", axis), legend=join(keys), small=True)
    chart.ticks("x", {power: formats.plain(10.0**power) for power in (-3, -1, 1, 3)})
    return chart


def _table_by_C(headers: Sequence[str], rows: Floats) -> object:
    pairs = zip(_POWERS, rows, strict=True)
    return table(
        ["C", *headers], ([f"{10**at:.3g}", *map(formats.number, row)] for at, row in pairs)
    )


class Regularization(kit.Lesson):
    takes_answer = False

    data: Any = param.Selector(objects={"Small and noisy": "noisy", "Separable": "separable"})
    seed = param.Integer(0, bounds=(0, LARGEST_SEED))

    def __init__(self) -> None:
        super().__init__()
        self.choice = PenaltyChoice()
        self.run = Run(
            _halves(self.data, self.seed)[0].data, None, rate=2, penalty=self.choice.chosen
        )
        self.pacer: Pacer = Pacer(self.run)
        self.choice.param.watch(
            lambda *_: self.run.use_penalty(self.choice.chosen, self.pacer.running),
            ["penalty", "C"],
        )

    @param.depends("data", "seed", watch=True)
    def _change_data(self) -> None:
        self.run.use_data(_halves(self.data, self.seed)[0].data)

    def settings(self) -> list[kit.Parameter]:
        return [
            *kit.declared(self, self.choice),
            self.run.param.rate,
            *kit.declared(RunLink(self.run)),
        ]

    def scenes(self) -> list[kit.Scene]:
        self.slice = kit.Slot("slice", "span.aside")
        self.map = Map("Training logins", aside=self.slice)
        self.noise_key = kit.Slot("noise-key", "span", legend.line_key("edge", "noise"))
        real = legend.line_key("ink", "real weights")
        self.path = _chart_by_C("path", "Weights by C", "weight", real, self.noise_key)
        keys = (
            legend.line_key("positive", "held out"),
            legend.line_key("negative", "training", True),
        )
        self.losses = _chart_by_C("losses", "Loss by C", "log loss", *keys)
        self.cursors = [chart.line(palette.GUIDE, 2, (5, 4)) for chart in (self.path, self.losses)]
        self.useless, self.useful = self.path.line(palette.EDGE, 1.2), self.path.line()
        self.training_line = self.losses.line(palette.NEGATIVE, 2.5, (6, 3))
        self.held_out_line = self.losses.line(palette.POSITIVE)
        self.bars, self.status = kit.Slot("weights", "div.columns"), kit.Slot("status", "p.status")
        self.training_loss = kit.Readout("log-loss", "training loss")
        self.held_out_loss = kit.Readout("held-out", "held-out loss")
        panel = [
            kit.control(self.param.data),
            penalty_controls(self.choice),
            kit.hideable("weights", "Weights", self.bars),
            kit.readouts(self.training_loss, self.held_out_loss, StepCount(self.pacer)),
            training_buttons(self.pacer),
            self.status,
            kit.more_options(kit.slider(self.run.param.rate, log=True), kit.box(self.param.seed)),
        ]
        lede = "Smaller C, stronger penalty, smaller weights."
        return [
            kit.Scene(
                "Keeping a model modest", lede, [self.map.chart], panel, [self.path, self.losses]
            )
        ]

    def numbers(self) -> dict[str, str]:
        free = _path(self.data, self.seed, None)
        return {
            "train": str(self.run.data.cases),
            "held": str(_halves(self.data, self.seed)[1].cases),
            "useless": str(len(self.run.data.features) - 2),
            "free_training": formats.number(free.training_loss[0]),
            "free_held_out": formats.number(free.held_out_loss[0]),
            "goal_zeros": str(_GOAL_ZEROS),
        }

    def snapshot(self) -> Snapshot:
        return self.run.snapshot(self.pacer.lag)

    def draw(self) -> None:
        snapshot, (scenario, held) = self.snapshot(), _halves(self.data, self.seed)
        w = snapshot.model.w
        self.map.draw(scenario, snapshot)
        self.slice.show("A slice with the noise at 0; rings use all the features." * (len(w) > 2))
        self.noise_key.show_if(len(w) > 2)
        self.bars.show(weight_columns(w, held.features, real=2))
        training, held_out = (
            formats.number(s.loss, 3) for s in (snapshot, replace(snapshot, data=held))
        )
        self.training_loss.show(training)
        self.held_out_loss.show(held_out)
        self._draw_path()
        status = self._status(w)
        self.status.show(status)
        self.announce(f"Training loss {training}, held-out loss {held_out}. {status}")

    def _draw_path(self) -> None:
        penalty = self.choice.chosen
        path = _path(self.data, self.seed, penalty.kind)
        low, high = min(path.weights.min(), 0), max(path.weights.max(), 0.1)
        self.path.set_axes(
            kit.Box(-3.1, 3.1, low - 0.06 * (high - low), high + 0.06 * (high - low))
        )
        self.losses.set_axes(kit.Box(-3.1, 3.1, 0, 1.06 * max(0.75, path.held_out_loss.max())))
        # A NaN after each weight's line lets one layer draw them all.
        lines = np.vstack([path.weights, np.full(path.weights.shape[1], np.nan)]).T
        for layer, chosen in (self.useful, lines[:2]), (self.useless, lines[2:]):
            layer.show(x=np.tile(np.append(_POWERS, np.nan), len(chosen)), y=chosen.ravel())
        self.training_line.show(x=_POWERS, y=path.training_loss)
        self.held_out_line.show(x=_POWERS, y=path.held_out_loss)
        at = [float(np.log10(penalty.C))] * 2 if penalty.kind else []
        for cursor in self.cursors:
            cursor.show(x=at, y=[-999, 999] if at else [])

        lowest = f"{10 ** _POWERS[path.held_out_loss.argmin()]:.2g}"
        unused = "" if penalty.kind else "With no penalty, C changes nothing."
        self.path.describe(
            unused or "Weights grow with C.",
            lambda: _table_by_C(self.run.data.features, path.weights),
        )
        self.losses.describe(
            unused or f"Training loss falls as C grows; held-out loss is lowest near C = {lowest}.",
            lambda: _table_by_C(("training", "held out"), np.column_stack(path[1:])),
        )

    def _status(self, w: Floats) -> str:
        run, screen = self.run, self.screen
        if run.steps or run.halted or (run.optimal and not run.shows_exact_fit):
            return progress(run, self.pacer, screen)
        if run.separated:
            who = "these logins" if run.goal.solution.complete else "some of these logins"
            advice = screen.advice("Press Train to watch them grow.", "train")
            return f"No best weights exist: {who} can be split perfectly, as here.{advice}"
        if not run.shows_exact_fit:
            return "Training starts from these weights."
        zeros = f"{np.count_nonzero(w == 0)} of {len(w)} weights are exactly 0."
        return f"The exact fit: {zeros}{way_to_exact_fit(run, screen)}"

    def judge(self, answer: float) -> kit.Verdict:
        w = self.run.now.model.w
        if self.data != "noisy":
            return kit.Verdict(
                False, "Switch to the small and noisy data, which has useless features."
            )
        zeros = int(np.count_nonzero(w[2:] == 0))
        if not w[:2].all():
            return kit.Verdict(False, "A real feature has lost its weight too. Raise C a little.")
        if zeros >= _GOAL_ZEROS:
            return kit.Verdict(
                True,
                f"{zeros} useless weights are exactly 0. L1 pulls just as hard on a tiny weight as "
                "on a large one, so a feature that does not earn its keep is dropped altogether.",
            )
        advice = (
            "Lower C." if self.choice.penalty == "l1" else "Only one of the penalties can do this."
        )
        return kit.Verdict(False, f"{zeros} useless weights are exactly 0 so far. {advice}")
