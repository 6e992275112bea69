"""A run of gradient descent is its start, its data and its log of changes.

Everything else here is worked out from those three, so a link, an undo and a reconnection all
get the same run back.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import param

from logreg_app.refusal import Refusal
from logreg_app.training.history import Checkpoint, History, Rule
from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Bias, Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver import Solution, solve
from logreg_core.standardized import scaled_step, standardizing

Gradient = Callable[[Dataset, Model], tuple[Floats, Bias]]

_CLOSE_ENOUGH = 1e-10  # above the exact optimum's loss: weights then agree to about 0.001
_RISE_REMEMBERED = 20  # steps, so that the warning does not flicker while the loss bounces
_LONGEST_RETRACE = 500  # steps taken again, within one frame, to find one that was thinned away
_LONGEST_REPLAY = 100_000_000  # steps times numbers in the data: about ten seconds of work


def true_gradient(data: Dataset, model: Model) -> tuple[Floats, Bias]:
    return model.gradient(data.X, data.y, counts=data.counts)


class Goal(NamedTuple):
    solution: Solution
    loss: float


class Run(param.Parameterized):
    rate = param.Number(1.0, bounds=(0.0001, 1000), softbounds=(0.01, 100), label="Learning rate")
    standardize = param.Boolean(True, label="Standardize the features while training")
    from_training = param.Boolean(False, doc="Whether the start owes anything to an earlier run")
    penalty: Any = param.Parameter(NO_PENALTY)
    start: Any = param.Parameter(doc="Setting it begins a new run")

    def __init__(
        self,
        data: Dataset,
        opening: Model | None,
        gradient: Gradient = true_gradient,
        solution: Solution | None = None,
        **settings: Any,
    ) -> None:
        """With no opening weights, it rests on the exact fit and trains from zero."""
        super().__init__(**settings)
        self.opening, self.gradient = opening, gradient
        self._goal: Goal | None = None
        self.use_data(data, opening, solution)

    def use_data(
        self, data: Dataset, start: Model | None = None, solution: Solution | None = None
    ) -> None:
        """Begins again, from `start` or the exact fit. `solution` is that fit, if it is known."""
        self.data, self.scaling = data, standardizing(data.X, data.counts)
        self._solution, self._goal = solution, None
        self.restart(start or self.goal.solution.model)

    def use_penalty(
        self, penalty: Penalty, running: bool, solution: Solution | None = None
    ) -> None:
        """A run that rests on the exact fit moves to the new one, unless it is under way."""
        self.penalty, self._solution, self._goal = penalty, solution, None
        if self.opening is None and not running:
            self.reset()

    def restart(self, start: Model) -> None:
        self.from_training = self.start is not None and self.is_trained
        self.changes: dict[int, Rule] = {}  # each rule, by the step from which it held
        self.now = self._before = self.checkpoint(0, start)
        self.history, self.length = History(self.now), 0
        self.halted = ""  # why no step can be taken
        self._replay: Iterator[None] | None = None
        self.start = start

    def reset(self) -> None:
        self.restart(self.opening or self.goal.solution.model)
        self.from_training = False

    @property
    def is_trained(self) -> bool:
        """Whether training had a hand in the weights on screen."""
        return self.from_training or self.steps > 0

    @property
    def rule(self) -> Rule:
        return Rule(self.rate, self.standardize, self.penalty)

    @property
    def steps(self) -> int:
        return self.now.step

    @property
    def goal(self) -> Goal:
        if self._goal is None:
            data = self.data
            best = self._solution or solve(data.X, data.y, self.penalty, data.counts)
            self._goal = Goal(best, self.checkpoint(0, best.model).loss)
        return self._goal

    @property
    def shows_exact_fit(self) -> bool:
        return self.opening is None and self.now.model.w is self.goal.solution.w

    @property
    def separated(self) -> bool:
        return self.goal.solution.status == "separated"

    @property
    def optimal(self) -> bool:
        charge, cases = self.penalty.charge, self.data.cases
        best = self.goal.loss + charge(self.goal.solution.w, cases)
        gap = self.now.loss + charge(self.now.model.w, cases) - best
        return gap < _CLOSE_ENOUGH and not self.separated

    @property
    def rising(self) -> bool:
        return self.now.rose_at is not None and self.steps - self.now.rose_at < _RISE_REMEMBERED

    @property
    def finished(self) -> bool:
        return bool(self.halted) or self.optimal

    def checkpoint(self, step: int, model: Model) -> Checkpoint:
        self._latest, self._latest_for = Snapshot(self.data, model), (model, 0.0)
        return Checkpoint(step, model, self._latest.loss)

    def snapshot(self, lag: float = 0) -> Snapshot:
        """The weights on screen. With a lag, they are that share of a step behind."""
        now, before = self.now.model, self._before.model
        if self._latest_for[0] is not now or self._latest_for[1] != lag:
            shown = now.with_flat(now.flat + lag * (before.flat - now.flat)) if lag else now
            self._latest, self._latest_for = Snapshot(self.data, shown), (now, lag)
        return self._latest

    def get_ready(self) -> None:
        """Before Train or Step."""
        self.halted = ""
        if self.shows_exact_fit:
            self.restart(Model.zeros(len(self.data.features), len(self.data.classes)))

    def step(self) -> None:
        """Goes on from the step on screen, in place of whatever came after it."""
        before, rule = self.now, self.rule
        try:
            after = self._after(before, rule)
        except Refusal as refusal:
            self.halted = str(refusal)
            return
        if before.step < self.length:
            self.changes = {at: old for at, old in self.changes.items() if at < before.step}
            self.history.cut(before)
            if self._replay or self.history.is_thinned:  # for the detail that was thinned away
                self._replay = self._replayed(before)
        if rule != before.rule:
            self.changes[before.step] = rule
        self.history.add(after)
        self._before, self.now, self.length = before, after, after.step
        if after.loss == before.loss and np.array_equal(after.model.flat, before.model.flat):
            self.halted = (
                "Stopped: a step no longer changes the weights, so it is lost in rounding."
            )

    def moved(self, before: Checkpoint, rule: Rule) -> Model:
        """The weights one step later."""
        scaling = self.scaling if rule.standardize else None
        slope = self.gradient(self.data, before.model)
        return scaled_step(before.model, slope, rule.rate, scaling, rule.penalty, self.data.cases)

    def _after(self, before: Checkpoint, rule: Rule) -> Checkpoint:
        after, cases = self.checkpoint(before.step + 1, self.moved(before, rule)), self.data.cases
        was, now = (at.loss + rule.penalty.charge(at.model.w, cases) for at in (before, after))
        rose_at = before.rose_at if rule == before.rule else None
        return after._replace(rule=rule, rose_at=after.step if now > was * (1 + 1e-9) else rose_at)

    def previous(self) -> Model | None:
        """The weights one step before those on screen, unless they are out of reach."""
        wanted = self.steps - 1
        if self._before.step == wanted:
            return self._before.model
        if wanted < 0 or self.history.has_gap:
            return None
        at = self.history.checkpoints[self.history.place(wanted)]
        if wanted - at.step > _LONGEST_RETRACE:
            return None
        while at.step < wanted:
            at = self._after(at, self.changes.get(at.step) or at.rule or self.rule)
        self._before = at
        return at.model

    def rewind(self, place: int) -> None:
        """Shows one of the history's checkpoints."""
        kept = self.history.checkpoints
        self.now = self._before = kept[min(place, len(kept) - 1)]
        self.halted = ""

    def resume(self, start: Model, changes: dict[int, Rule], steps: int, length: int) -> None:
        """Takes the weights on screen as a step of this run. `catch_up` fills in the others."""
        now = self.checkpoint(steps, self.now.model)
        now = now._replace(rule=next((changes[at] for at in reversed(changes) if at < steps), None))
        self.restart(start)
        self.history = History(self.now, now if steps else None)
        self.now = self._before = now
        self.changes, self.length = changes, length
        self._replay = self._replayed(now)

    @property
    def catching_up(self) -> bool:
        return self._replay is not None

    def catch_up(self) -> None:
        """One step's work on the history of a resumed run."""
        if self._replay and next(self._replay, "done"):
            self._replay = None

    def _replayed(self, known: Checkpoint) -> Iterator[None]:
        """The history is replaced only if taking every step again leads to the known one."""
        whole = History(self.history.checkpoints[0])
        if self.length * max(self.data.X.size, 400) > _LONGEST_REPLAY:
            return
        while (step := whole.last.step) < self.length:
            rule = self.changes.get(step) or whole.last.rule or self.rule
            try:
                after = self._after(whole.last, rule)
            except Refusal:
                return
            if after.step == known.step:
                if not np.allclose(after.model.flat, known.model.flat):
                    return
                after = known._replace(rose_at=after.rose_at)
                self.now = after if self.now is known else self.now
            whole.add(after)
            yield
        self.history = whole
