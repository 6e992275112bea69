"""The course's data. All of it is synthetic, and a seed always gives the same points."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.model import probability


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats  # (n, d)
    y: Indices  # (n,), each an index into `classes`
    features: tuple[str, ...]
    classes: tuple[str, ...]
    counts: Floats | None = None  # (n,), how many cases each row stands for; None means one

    @property
    def cases(self) -> int | float:
        total = len(self.y) if self.counts is None else float(self.counts.sum())
        return int(total) if total % 1 == 0 else total


def leaning(data: Dataset) -> Floats:
    """For each feature, −1 if class 1 is lower in it than class 0 on average, and otherwise 1."""
    counts = np.ones(len(data.y)) if data.counts is None else data.counts
    low, high = (np.average(data.X, axis=0, weights=counts * (data.y == k)) for k in (0, 1))
    return np.where(high < low, -1.0, 1.0)


class _Draws(random.Random):
    """Draws built on `random()` alone, the one stream that Python promises never to change."""

    def normal(self, center: float, spread: float) -> float:
        radius = math.sqrt(-2 * math.log(1 - self.random()))
        return center + spread * radius * math.cos(2 * math.pi * self.random())


MOST_FAILED_LOGINS = 12
HIGHEST_RISK = 10
_Login = tuple[float, float]
# Each class is a bell curve in both features: normal logins first, then attacks.
LOGIN_CENTERS, LOGIN_SPREADS = ((2.4, 3.1), (7.3, 6.5)), (2.3, 1.9)


def _overlapping(draws: _Draws, attack: bool) -> _Login:
    failed, risk = map(draws.normal, LOGIN_CENTERS[attack], LOGIN_SPREADS)
    return failed, risk


def _separable(draws: _Draws, attack: bool) -> _Login:
    while True:
        failed, risk = _overlapping(draws, attack)
        if (round(failed) + risk - 10) * (1 if attack else -1) > 0.8:
            return failed, risk


def _crossed(draws: _Draws, attack: bool) -> _Login:
    """An attack is high on one feature and low on the other, which no straight line can say."""
    many_failures = draws.random() < 0.5
    risky = many_failures != attack
    return draws.normal(9.3 if many_failures else 2.7, 1.4), draws.normal(
        7.6 if risky else 2.4, 1.3
    )


# How a login is drawn, and how many of the 200 are attacks.
LOGIN_KINDS: dict[str, tuple[Callable[[_Draws, bool], _Login], int]] = {
    "overlapping": (_overlapping, 100),
    "separable": (_separable, 100),
    "rare": (_overlapping, 10),
    "crossed": (_crossed, 100),
}


def logins(kind: str = "overlapping", seed: int = 0) -> Dataset:
    """200 logins: failed attempts (whole numbers), location risk (0 to 10), 1 if compromised."""
    if kind not in LOGIN_KINDS:
        raise ValueError(f"kind must be one of {', '.join(LOGIN_KINDS)}, not {kind!r}")
    draw, attacks = LOGIN_KINDS[kind]
    draws = _Draws(seed)
    y = np.array([(row * attacks) % 200 < attacks for row in range(200)], dtype=np.intp)
    rows: list[_Login] = []
    taken: set[tuple[int, int]] = set()
    while len(rows) < len(y):
        raw_failed, raw_risk = draw(draws, bool(y[len(rows)]))
        failed, tenths = round(raw_failed), round(raw_risk * 10)
        on_scale = 0 <= failed <= MOST_FAILED_LOGINS and 0 <= tenths <= 10 * HIGHEST_RISK
        # A login that would hide another is drawn again, so a plot needs no jitter.
        if on_scale and (failed, tenths) not in taken:
            taken.update((failed, tenths + gap) for gap in (-1, 0, 1))
            rows.append((failed, tenths / 10))
    return Dataset(np.array(rows), y, ("failed logins", "location risk"), ("normal", "compromised"))


def noisy_logins(seed: int = 0, useless: int = 8) -> Dataset:
    """The logins, with extra features that are pure noise."""
    data = logins(seed=seed)
    draws = _Draws(seed + 1)
    noise = [[round(draws.normal(0, 2), 1) for _ in range(useless)] for _ in data.y]
    names = tuple(f"noise {number + 1}" for number in range(useless))
    return Dataset(np.column_stack([data.X, noise]), data.y, data.features + names, data.classes)


_TRAFFIC_NAMES = ("traffic in", "traffic out"), ("healthy", "infected")


def ring(seed: int = 0, n: int = 200) -> Dataset:
    """Servers, on two scores from 0 to 10. An infected one is far from the middle, on any side."""
    draws, y, rows = _Draws(seed), np.arange(n) % 2, []
    for infected in y:
        radius = draws.normal(3.6, 0.55) if infected else abs(draws.normal(1.5, 0.7))
        angle = 2 * math.pi * draws.random()
        rows.append([5 + radius * math.cos(angle), 5 + radius * math.sin(angle)])
    return Dataset(np.array(rows).clip(0, 10).round(2), y, *_TRAFFIC_NAMES)


def noisy_arch(seed: int = 0, n: int = 200) -> Dataset:
    """Servers that are more likely to be infected the farther they are above an arch."""
    draws, y, rows = _Draws(seed), np.arange(n) % 2, list[tuple[float, float]]()
    while len(rows) < n:
        across, up = 10 * draws.random(), 10 * draws.random()
        z = 1.1 * (up - 7.5 + 0.3 * (across - 5) ** 2)
        if (draws.random() < 1 / (1 + math.exp(-z))) == y[len(rows)]:
            rows.append((across, up))
    return Dataset(np.array(rows).round(2), y, *_TRAFFIC_NAMES)


CHURN_WEIGHTS = (-0.1, 0.7, -0.9)
CHURN_BIAS = -1.0
_CHURN_NAMES = ("months", "tickets", "autopay"), ("stayed", "churned")


def ten_customers() -> Dataset:
    """Months as a customer, support tickets in 90 days, autopay; 1 if they canceled."""
    months = [1, 3, 4, 5, 7, 9, 10, 12, 17, 36]
    tickets = [3, 4, 2, 5, 6, 0, 1, 1, 0, 2]
    autopay = [1, 0, 0, 0, 1, 1, 0, 1, 1, 0]
    churned = [1, 1, 0, 1, 1, 0, 1, 0, 0, 0]
    X = np.column_stack([months, tickets, autopay]).astype(np.float64)
    return Dataset(X, np.array(churned), *_CHURN_NAMES)


def customers(n: int = 2000, seed: int = 0) -> Dataset:
    """Customers who each churn with the probability that CHURN_WEIGHTS give them."""
    draws = _Draws(seed)
    lots = np.array([draws.random() for _ in range(4 * n)]).reshape(n, 4)
    X = np.floor(np.column_stack([1 + 36 * lots[:, 0], 9 * lots[:, 1] ** 2, 2 * lots[:, 2]]))
    churned = lots[:, 3] < probability(X, np.array(CHURN_WEIGHTS), CHURN_BIAS)
    return Dataset(X, churned.astype(np.intp), *_CHURN_NAMES)


_FAMILY_CENTERS = {
    "adware": (2.2, 2.6),
    "worm": (2.4, 7.4),
    "trojan": (5.0, 5.0),
    "spyware": (7.3, 7.8),
    "ransomware": (7.8, 2.6),
}


def malware(seed: int = 0) -> Dataset:
    """40 samples from each of five malware families, on two scores from 0 to 10."""
    draws = _Draws(seed)
    centers = list(_FAMILY_CENTERS.values())
    y = np.arange(200) % len(centers)
    X = np.array([[draws.normal(center, 1.15) for center in centers[family]] for family in y])
    features = ("file activity", "network activity")
    return Dataset(X.clip(0, 10).round(2), y, features, tuple(_FAMILY_CENTERS))
