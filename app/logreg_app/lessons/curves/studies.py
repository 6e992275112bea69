"""The data that no line fits, and the same data with a column for each term."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from logreg_app.kit import formats
from logreg_app.scenarios.logins import login_scenario, seeded_logins
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_core import datasets
from logreg_core.arrays import Floats, Indices
from logreg_core.boundary import Box
from logreg_core.datasets import Dataset
from logreg_core.penalty import Penalty
from logreg_core.polynomial import Term, expand
from logreg_core.solver import solve

KINDS = {"Crossed": "crossed", "Ring": "ring", "Small and noisy": "noisy"}
OPENING_C, LEAST_C, MOST_C = 10_000.0, 0.01, 1e6
_SERVERS = {"ring": (datasets.ring, 200, 200), "noisy": (datasets.noisy_arch, 60, 140)}
_SERVER_BOX = Box(-0.5, 10.5, -0.5, 10.5)


@dataclass(frozen=True, eq=False)
class Study:
    """x1 and x2 are measured from the middle, and run from -1 to 1, so no power of them is huge."""

    scenario: Scenario  # the training cases
    held: Dataset
    middle: Floats
    reach: Floats
    held_numbers: Indices | None = None  # in a table

    def scaled(self, points: Floats) -> Floats:
        return (points - self.middle) / self.reach

    def expanded(self, data: Dataset, terms: tuple[Term, ...]) -> Dataset:
        X = expand(self.scaled(data.X), terms)
        return replace(data, X=X, features=tuple(map(term_name, terms)))


def how_many(data: Dataset, noun: str) -> str:
    """Such as 60 servers. Counted rows stand for cases."""
    count = f"{data.cases:,}" if isinstance(data.cases, int) else formats.plain(data.cases)
    return f"{count} {noun if data.counts is None else 'case'}{'s' * (data.cases != 1)}"


def term_name(term: Term) -> str:
    """Such as x₁²x₂."""
    raised = ("", "", *"²³⁴⁵⁶⁷⁸")
    return "".join(f"x{i}{raised[power]}" for i, power in zip("₁₂", term, strict=True) if power)


@lru_cache(maxsize=32)
def study(kind: str, seed: int) -> Study:
    if kind == "crossed":
        middle = np.array([datasets.MOST_FAILED_LOGINS, datasets.HIGHEST_RISK]) / 2
        train, held = seeded_logins(kind, seed), seeded_logins(kind, seed + 1)
        return Study(replace(login_scenario(train), class_names=()), held, middle, middle)
    draw, trained, kept = _SERVERS[kind]
    data, middle = draw(seed, trained + kept), np.full(2, 5.0)
    train, held = (
        replace(data, X=data.X[rows], y=data.y[rows])
        for rows in (slice(trained), slice(trained, None))
    )
    return Study(Scenario(train, "server", fixed_box=_SERVER_BOX), held, middle, middle)


def exact_fit(kind: str, terms: tuple[Term, ...], C: float) -> tuple[Snapshot, Snapshot]:
    """With the opening seed."""
    return fit_of(study(kind, 0), terms, C)


def fit_of(found: Study, terms: tuple[Term, ...], C: float) -> tuple[Snapshot, Snapshot]:
    """On the training cases and on the held-out ones."""
    train, held = (found.expanded(half, terms) for half in (found.scenario.data, found.held))
    model = solve(train.X, train.y, Penalty("l2", C), train.counts).model
    return Snapshot(train, model), Snapshot(held, model)
