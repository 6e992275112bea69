"""The lesson's logins, and their fits over the whole range of C."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from logreg_app.scenarios.logins import login_scenario, seeded_logins
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Floats
from logreg_core.datasets import Dataset, noisy_logins
from logreg_core.penalty import Penalty, PenaltyKind
from logreg_core.solver import solve, solve_each
from logreg_core.split import hold_out

_HELD_OUT = 0.75
POWERS = np.linspace(-3, 3, 19)  # of ten, for C along the path


@lru_cache(maxsize=64)
def halves(kind: str, seed: int) -> tuple[Scenario, Dataset]:
    """A few logins to train on, and the rest held out."""
    data = noisy_logins(seed) if kind == "noisy" else seeded_logins(kind, seed)
    train, held, _ = hold_out(data, _HELD_OUT, seed)
    return replace(login_scenario(train), class_names=()), held


class Path(NamedTuple):
    weights: Floats  # a row for each C
    training_loss: Floats
    held_out_loss: Floats


@lru_cache(maxsize=64)
def path_of(kind: str, seed: int, penalty: PenaltyKind) -> Path:
    scenario, held = halves(kind, seed)
    train = scenario.data
    if penalty:
        fits = solve_each(train.X, train.y, [Penalty(penalty, C) for C in 10.0**POWERS])
    else:
        fits = [solve(train.X, train.y).model] * len(POWERS)
    losses = (np.array([Snapshot(half, fit).loss for fit in fits]) for half in (train, held))
    return Path(np.array([fit.w for fit in fits]), *losses)
