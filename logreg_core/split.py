"""Holding examples back, to see how a model does on data that it has not met."""

import random
from dataclasses import replace

import numpy as np

from logreg_core.arrays import Floats, Indices, Labels
from logreg_core.datasets import Dataset

_ONE_BY_ONE = 50  # up to this many cases in a row, each draws its own lot


def hold_out(data: Dataset, share: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset, Floats]:
    """The cases to train on, those held out, and how many were held out from each row of data."""
    if not 0 < share < 1:
        raise ValueError(f"share must be between 0 and 1, not {share!r}")
    if data.counts is None:
        counts, held = np.ones(len(data.y)), np.zeros(len(data.y))
        held[stratified_split(data.y, share, seed)[1]] = 1
    else:
        counts, whole = data.counts, np.ceil(data.counts)  # 2.4 counts as three cases of 0.8
        held = _held_cases(data.y, whole, share, random.Random(seed))
        held = np.where(held == whole, counts, held * (counts / np.maximum(whole, 1)))
    return _part(data, counts - held), _part(data, held), held


def stratified_split(y: Labels, held_out: float = 0.25, seed: int = 0) -> tuple[Indices, Indices]:
    """The rows to train on and the rows to hold out, with the same mix of classes in each.

    Every class keeps a row for training, and holds one out if it has two or more.
    """
    lots = _lots(random.Random(seed), len(y))
    held = np.zeros(len(y), dtype=bool)
    for label in np.flatnonzero(np.bincount(y)):
        rows = np.flatnonzero(y == label)
        held[rows[np.argsort(lots[rows])[: _quota(len(rows), held_out)]]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)


def _lots(source: random.Random, count: int) -> Floats:
    """Random numbers from 0 to 1. NumPy's may change between releases; these never do."""
    return np.frombuffer(source.randbytes(8 * count), dtype="<u8") / 2.0**64


def _quota(cases: int, share: float) -> int:
    return max(min(max(round(share * cases), 1), cases - 1), 0)


def _part(data: Dataset, counts: Floats) -> Dataset:
    rows = np.flatnonzero(counts)
    kept = None if data.counts is None else counts[rows]
    return replace(data, X=data.X[rows], y=data.y[rows], counts=kept)


def _held_cases(y: Labels, counts: Floats, share: float, source: random.Random) -> Floats:
    """Cases are drawn by chance. An even share of each row would just copy the training data."""
    held = _binomial(counts, share, source)
    shuffled = np.argsort(_lots(source, len(y)))
    for label in np.flatnonzero(np.bincount(y)):
        rows = shuffled[y[shuffled] == label]
        # Chance leaves the class a little off its quota, so a few evenly spaced cases cross over.
        short = _quota(int(counts[rows].sum()), share) - held[rows].sum()
        if short:
            pool = np.cumsum(counts[rows] - held[rows] if short > 0 else held[rows])
            spaced = (np.arange(abs(short)) + source.random()) * (pool[-1] / abs(short))
            np.add.at(held, rows[np.searchsorted(pool, spaced, side="right")], np.sign(short))
    return held


def _binomial(counts: Floats, share: float, source: random.Random) -> Floats:
    """How many of each row's cases are picked, if each has the same chance."""
    radius, angle = _lots(source, 2 * len(counts)).reshape(2, -1)
    normal = np.sqrt(-2 * np.log(radius)) * np.cos(2 * np.pi * angle)
    picked = (counts * share + normal * np.sqrt(counts * share * (1 - share))).round()
    rows = np.flatnonzero(counts <= _ONE_BY_ONE)
    picked[rows] = 0
    for case in range(_ONE_BY_ONE):
        rows = rows[counts[rows] > case]
        picked[rows] += _lots(source, len(rows)) < share
    return picked.clip(0, counts)


def sklearn_split(rows: int) -> tuple[Indices, Indices]:
    """The training and test rows of scikit-learn's `train_test_split(..., random_state=0)`.

    That shuffles with NumPy's RandomState(0), whose stream is frozen. Python's own generator is the
    same Mersenne Twister, so it can stand in where `numpy.random` is not loaded.

    >>> [part.tolist() for part in sklearn_split(5)]
    [[1, 3, 4], [2, 0]]
    """
    state = [0]
    for place in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + place) % 2**32)
    source, order = random.Random(), list(range(rows))
    source.setstate((3, (*state, 624), None))
    for last in range(rows - 1, 0, -1):
        while (other := source.getrandbits(32) % 2 ** last.bit_length()) > last:
            pass
        order[last], order[other] = order[other], order[last]
    held = -(-rows // 4)
    return np.array(order[held:]), np.array(order[:held])
