"""Numbered samples from one source, and what each of them says about a weight."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from logreg_app.scenarios.logins import login_scenario, seeded_logins
from logreg_app.scenarios.scenario import Scenario
from logreg_core.arrays import Floats, Indices
from logreg_core.inference import SEPARATED, no_summary
from logreg_core.sampling import (
    Fits,
    Source,
    die_rolls,
    fit_each,
    log_likelihoods,
    login_source,
    ridge,
)
from logreg_core.summary import Z_95, p_value

SHOWN = 20  # samples at a time, so that about one interval misses
DIE = 2  # the useless feature's place, after the two real ones
SMALL = 100  # cases, below which the fits are skewed and the intervals rough
_AROUND_PEAK = np.sinh(np.linspace(-2, 2, 25)) * 1.3  # in standard errors, densest in the middle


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


class Subject(NamedTuple):
    """The weight that is being studied."""

    feature: int
    name: str
    truth: float  # that the samples scatter around
    reach: float  # of its axis, to each side of the truth
    step: float = 1  # that its odds ratio is for
    places: int = 3  # to write it with


@dataclass(frozen=True, eq=False)
class Samples:
    """The latest is last, and only its rows are kept."""

    numbers: Indices
    fits: Fits
    X: Floats
    y: Indices
    counts: Floats | None = None
    _hills: dict[int, tuple[Floats, Floats]] = field(default_factory=dict)

    def own(self, feature: int) -> Estimate:
        """From the latest sample. Its error is NaN if no weights are best."""
        weights, errors = self.fits.weights, self.fits.standard_errors
        return Estimate(float(weights[-1, feature]), float(errors[-1, feature]))

    def estimate(self, feature: int) -> Estimate | None:
        """From the latest sample, unless it is separated."""
        return own if (own := self.own(feature)).error > 0 else None

    @property
    def cases(self) -> float:
        return len(self.y) if self.counts is None else float(self.counts.sum())

    def hill(self, feature: int) -> tuple[Floats, Floats]:
        """Values of one weight around its best, and the latest sample's log-likelihood at each."""
        if feature not in self._hills:
            weights, covariance = self.fits.weights[-1], self.fits.covariance[-1]
            values = weights[feature] + self.fits.standard_errors[-1, feature] * _AROUND_PEAK
            path = ridge(weights, covariance, feature, values)
            self._hills[feature] = values, log_likelihoods(self.X, self.y, path, self.counts)
        return self._hills[feature]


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
