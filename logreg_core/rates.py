"""Which learning rates suit a data set, and how many steps one takes."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.descent import downhill

_MARKS = 120  # steps at which a lane's loss is noted


def _mean_products(data: Dataset) -> Floats:
    """Of each pair of features, with a feature of 1 for the bias."""
    A = np.column_stack([data.X, np.ones(len(data.y))])
    return (A.T * (1 if data.counts is None else data.counts)) @ A / data.cases


def typical_sizes(data: Dataset) -> Floats:
    """Each feature's root mean square, and then 1 for the bias."""
    return np.append(np.sqrt(np.diag(_mean_products(data))[:-1]), 1)


def steepest(data: Dataset) -> Floats:
    """The change of weights and bias that is shortest, of those that move a typical score by 1."""
    values, vectors = np.linalg.eigh(_mean_products(data))
    direction = vectors[:, -1]
    return direction * np.sign(direction[np.abs(direction).argmax()]) / np.sqrt(values[-1])


def highest_safe_rate(data: Dataset) -> float:
    """Below it, no step can raise the loss, because p (1 - p) is never above 1/4.

    >>> highest_safe_rate(Dataset(np.array([[-2.0], [2.0]]), np.array([0, 1]), ("x",), ("a", "b")))
    2.0
    """
    return 8 / float(np.linalg.eigvalsh(_mean_products(data))[-1])


def losses_after_one_step(data: Dataset, start: Model, rates: Floats) -> Floats:
    """For each of the rates."""
    slope = Model(*start.gradient(data.X, data.y, counts=data.counts))
    z = downhill(start.scores(data.X), slope.scores(data.X), rates[:, np.newaxis])
    return np.average(start.loss.values(z, data.y), axis=1, weights=data.counts)


class Lane(NamedTuple):
    steps: Indices  # from 0, and ever further apart
    losses: Floats
    arrived: bool


def race(data: Dataset, start: Model, rate: float, goal: float, most: int) -> Lane:
    """Takes the textbook's steps until the loss, which must be falling by then, is at the goal."""
    path = [start]

    def loss(step: int) -> float:
        while len(path) <= step:
            w, b = model = path[-1]
            dw, db = model.gradient(data.X, data.y, counts=data.counts)
            path.append(Model(downhill(w, dw, rate), downhill(b, db, rate)))
        losses = start.loss.values(path[step].scores(data.X), data.y)
        return float(np.average(losses, weights=data.counts))

    def marks(last: int) -> Indices:
        return np.unique(np.append(0, np.geomspace(1, last, _MARKS).round().astype(np.intp)))

    past = next((step for step in marks(most).tolist() if loss(step) <= goal), most)
    steps = marks(max(bisect_left(range(past), True, key=lambda step: loss(step) <= goal), 1))
    losses = np.array([loss(step) for step in steps.tolist()])
    return Lane(steps, losses, bool(losses[-1] <= goal))
