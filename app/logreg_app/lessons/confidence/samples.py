"""Numbered samples from one source, and what each of them says about a weight."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from logreg_app.scenarios.logins import login_scenario, seeded_logins
from logreg_app.scenarios.scenario import Scenario
from logreg_core.arrays import Floats, Indices
from logreg_core.inference import SEPARATED, no_summary
from logreg_core.sampling import Fits, Source, die_rolls, fit_each, login_source
from logreg_core.summary import Z_95, p_value

SHOWN = 20  # samples at a time, so that about one interval misses
DIE = 2  # the useless feature's place, after the two real ones
SMALL = 100  # cases, below which the fits are skewed and the intervals rough


@dataclass(frozen=True, eq=False)
class World:
    """Sample 1 begins with the scenario's own rows. Everything else comes from the source."""

    scenario: Scenario
    source: Source

    @property
    def features(self) -> tuple[str, ...]:
        return (*self.scenario.data.features, "die roll")

    @property
    def true_weights(self) -> Floats:
        return np.append(self.source.truth.w, 0)


@cache
def login_world() -> World:
    return World(login_scenario(seeded_logins("overlapping", 0)), login_source())


class Estimate(NamedTuple):
    weight: float
    error: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.weight - Z_95 * self.error, self.weight + Z_95 * self.error

    @property
    def p_value(self) -> float:
        return p_value(self.weight / self.error)


class Samples(NamedTuple):
    """The latest is last, and only its rows are kept."""

    numbers: Indices
    fits: Fits
    X: Floats
    y: Indices

    def estimate(self, feature: int) -> Estimate | None:
        """From the latest sample, unless it is separated."""
        error = float(self.fits.standard_errors[-1, feature])
        return Estimate(float(self.fits.weights[-1, feature]), error) if error > 0 else None


@lru_cache(maxsize=128)
def samples(world: World, latest: int, size: int, with_die: bool) -> Samples:
    numbers = np.arange(max(latest - SHOWN, 0), latest) + 1
    X, y = world.source.draw(numbers, size)
    if numbers[0] == 1:
        own = world.scenario.data
        X[0, : len(own.y)], y[0, : len(own.y)] = own.X[:size], own.y[:size]
    start = world.source.truth.flat
    if with_die:
        X, start = np.dstack([X, die_rolls(numbers, size)]), np.insert(start, DIE, 0)
    # From too steep a start Newton's method overshoots, and a small sample's peak may be far off.
    start = start * min(size / 400, 0.85)
    return Samples(numbers, fit_each(X, y, start), X[-1].copy(), y[-1].copy())


def opening_estimate(world: World, feature: int) -> Estimate:
    """From the scenario's own rows."""
    estimate = samples(world, 1, len(world.scenario.data.y), feature == DIE).estimate(feature)
    if estimate is None:
        raise no_summary(SEPARATED)
    return estimate
