"""Boundary's questions on a table. Their numbers are sized to the columns in view."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.boundary import questions
from logreg_app.lessons.boundary.table_words import start_from
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import in_prose, quoted_classes
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.datasets import leaning
from logreg_core.standardized import standardizing

_NEAR_SHARE = 0.02
_MORE, _FEWER, _SAME = "It rises", "It falls", "It stays the same"


class Asked:
    def __init__(self, scenario: Scenario, on_screen: Callable[[], Model]) -> None:
        self._scenario, self._data, self._on_screen = scenario, scenario.data, on_screen
        self._in_view = list(dict.fromkeys(scenario.axes))
        self._center, self._spread = standardizing(self._data.X, self._data.counts)
        self._yes = quoted_classes(self._data)[1]

    @cached_property
    def _leaning(self) -> Floats:
        """Which way each feature points, so that a question's line is not a backward one."""
        return leaning(self._data)

    def _model(self, dice: kit.Dice, at: Floats, z: float) -> Model:
        """With short weights on the features in view, and a score near `z` at that place."""
        w = np.zeros(len(at))
        for j in self._in_view:
            w[j] = formats.significant(
                self._leaning[j] * dice.number(0.4, 1.1, 0.05) / self._spread[j], 2
            )
        return Model(w, round(z - float(w @ at), 2) + 0.0)

    def _named(self, model: Model) -> str:
        weights = [
            f"w{i} = {formats.exact(model.w[j])}" for i, j in zip("₁₂", self._in_view, strict=False)
        ]
        others = " (and every other weight 0)" * (len(model.w) > 2)
        return f"{', '.join(weights)} and b = {formats.exact(float(model.b))}{others}"

    def _share(self, model: Model) -> float:
        """Of the cases, that it calls positive."""
        return float(np.average(Snapshot(self._data, model).predicted, weights=self._data.counts))

    def _row(self, dice: kit.Dice) -> int:
        return dice.whole(0, len(self._data.y) - 1)

    def by_hand(self, dice: kit.Dice) -> kit.Calculate:
        x = self._data.X[self._row(dice)].copy()
        for j in self._in_view:
            x[j] = round(x[j], 2 - math.floor(math.log10(self._spread[j])))
        model = self._model(dice, x, dice.sign() * dice.number(0.2, 2.2, 0.1))
        values = " and ".join(
            f"{in_prose(self._data.features[j])} = {formats.exact(x[j])}" for j in self._in_view
        )
        return questions.probability(
            f"With {self._named(model)}, what is the probability of {self._yes} for a row with "
            f"{values}? Give two decimals.",
            Model(model.w[self._in_view], model.b),
            x[self._in_view],
            start_from(model),
        )

    def which_way(self, dice: kit.Dice) -> kit.Predict:
        before = self._model(dice, self._center, dice.number(-0.2, 0.2, 0.1))
        way, share = dice.pick((-1, 0, 1)), self._share(before)
        shifts = dice.number(1, 2, 0.5) * way * 2.0 ** np.arange(8)
        moved = (before._replace(b=round(float(before.b + shift), 2)) for shift in shifts if way)
        # On a coarse feature, a small shift may carry no row across.
        if after := next((each for each in moved if self._share(each) != share), None):
            verb, b = "rises" if way > 0 else "falls", formats.exact(float(after.b))
            change, proof = f"b {verb} to {b}", f"b={float(after.b)!r}"
            answer, other = (_MORE, _FEWER)[::way]
            was, now = (formats.percent(each) for each in (share, self._share(after)))
            working = (
                f"Every score {verb} by the same amount, and the share goes from {was} to {now}."
            )
            wrong = {
                _SAME: f"Every score {verb}, so some of them cross 0.",
                other: f"A row is called {self._yes} when its score is above 0.",
            }
        else:
            times = dice.pick((0.5, 2, 3))
            change, proof = f"all of them are multiplied by {times}", f"scale={times}"
            answer, working = _SAME, f"Every score is multiplied by {times}, and keeps its sign."
            hint = f"Only a score’s sign decides the call. Can multiplying by {times} change it?"
            wrong = dict.fromkeys((_MORE, _FEWER), hint)
        return kit.Predict(
            f"Start from {self._named(before)}. What happens to the share of cases called "
            f"{self._yes} if {change}?",
            answer=answer,
            wrong=wrong,
            working=working,
            setup=start_from(before),
            proof=proof,
        )

    def place_line(self, dice: kit.Dice) -> kit.Reach:
        start = self._model(dice, self._center, 0)
        z = np.unique(start.scores(self._data.X))
        # Halfway between two scores, or beyond them all, so that some bias does reach the goal.
        cuts = np.concatenate([[z[0] - 1], (z[1:] + z[:-1]) / 2, [z[-1] + 1]])
        throws = (dice.number(0.1, 0.9, 0.01) for _ in range(20))
        tries = [*(cuts[int(throw * len(cuts))] for throw in throws), cuts[0], cuts[-1]]
        solutions = (start._replace(b=round(float(start.b - cut), 3)) for cut in tries)
        now = self._share(start)
        solution = next(each for each in solutions if abs(self._share(each) - now) > 0.05)
        goal = round(self._share(solution), 2)

        def check() -> kit.Verdict:
            model = self._on_screen()
            if not np.allclose(model.w * self._spread, start.w * self._spread, atol=0.02):
                return kit.Verdict(False, "The weights have changed. Set it up, and move only b.")
            if abs((share := self._share(model)) - goal) > _NEAR_SHARE:
                way = "Raise" if share < goal else "Lower"
                return kit.Verdict(False, f"It is {formats.percent(share)} now. {way} b.")
            return kit.Verdict(True, "")

        return kit.Reach(
            f"Start from {self._named(start)}. Changing only b, make the model call {goal:.0%} "
            f"of the cases {self._yes}, give or take {100 * _NEAR_SHARE:g} points.",
            check=check,
            working="The bias slides the boundary across the rows. "
            f"One answer is b = {formats.exact(float(solution.b))}.",
            setup=start_from(start),
            solution=f"b={solution.b!r}",
        )

    def how_sure(self, dice: kit.Dice) -> kit.Reach:
        x = self._data.X[row := self._row(dice)]
        start = self._model(dice, x, dice.sign() * dice.number(0.4, 1.2, 0.1))
        return questions.surer(
            self._on_screen,
            dice,
            questions.Case(
                x, round(float(start.scores(x)), 3), f"row {self._scenario.number_of(row)}"
            ),
            start,
            self._named(start),
            f"{start_from(start)}&pick={row + 1}",
            np.append(self._spread, 1),
        )
