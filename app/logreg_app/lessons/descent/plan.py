"""All that Descent needs to know of its data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np

from logreg_app.scenarios.in_view import rows_of
from logreg_app.scenarios.logins import POOR_GUESS, login_scenario, seeded_logins
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.penalty import NO_PENALTY
from logreg_core.rates import Lane, race, typical_sizes
from logreg_core.solver import Solution, solve
from logreg_core.standardized import standardizing


@dataclass(frozen=True, eq=False)
class Plan:
    everything: Scenario
    rows: Indices  # the five that can be checked by hand
    start: Model
    rates: Mapping[bool, float]  # for raw features, and for standardized ones
    last_step: int  # at which the race between the two is called off
    known: bool = False  # before the lesson is laid out, as the logins are
    lanes: dict[bool, Lane] = field(default_factory=dict)

    @cached_property
    def five(self) -> Scenario:
        """Each counts once."""
        part = rows_of(self.everything, self.rows)
        return replace(part, data=replace(part.data, counts=None))

    @cached_property
    def sizes(self) -> Floats:
        """How far a change of 1 in each weight, and in the bias, moves a typical score."""
        return typical_sizes(self.everything.data)

    @cached_property
    def powers(self) -> list[int]:
        """Of ten, in those sizes. A column in thousands needs three more places in its weight."""
        return [math.floor(math.log10(size)) for size in self.sizes]

    @property
    def shape(self) -> str:
        """What the rows pull on."""
        return "line" if len(self.start.w) > 1 else "curve"

    def run(self, rate: float, steps: int = 0, standardize: bool = False) -> Run:
        data, start = self.everything.data, self.start
        run = Run(data, start, solution=self.best, rate=1, standardize=standardize)
        low, high = run.param.rate.bounds
        run.param.rate.bounds = min(low, self.rates[False] / 1000), high
        run.rate = rate
        for _ in range(steps):
            run.step()
        return run

    @cached_property
    def best(self) -> Solution:
        data = self.everything.data
        return solve(data.X, data.y, NO_PENALTY, data.counts)

    @cached_property
    def floor(self) -> float:
        """The lowest loss or, on separated data, the one that it approaches."""
        return 0.0 if self.best.complete else Snapshot(self.everything.data, self.best.model).loss

    @property
    def near(self) -> float:
        """To the floor, for a run to have arrived."""
        return 0.05 if self.best.status == "separated" else 0.001

    def lane(self, standardize: bool) -> Lane:
        if standardize not in self.lanes:
            data, start = self.everything.data, self.start
            if standardize:
                scaling = standardizing(data.X, data.counts)
                data, start = replace(data, X=scaling.features(data.X)), scaling.weights(start)
            rate, goal = self.rates[standardize], self.floor + self.near
            self.lanes[standardize] = race(data, start, rate, goal, self.last_step)
        return self.lanes[standardize]


@cache
def login_plan() -> Plan:
    five = np.array([0, 1, 2, 7, 11])  # no line can split them, so they too have a best fit
    rates = {False: 0.1, True: 1.0}
    return Plan(login_scenario(seeded_logins()), five, POOR_GUESS, rates, 20_000, True)
