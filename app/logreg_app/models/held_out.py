"""A fair test of a fit: train again without some rows, and score those."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logreg_app.models.snapshot import Snapshot
from logreg_core.datasets import Dataset
from logreg_core.model import logit
from logreg_core.penalty import Penalty
from logreg_core.solver import solve
from logreg_core.split import stratified_split


def halves(data: Dataset, held_out: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset]:
    train, held = (
        replace(data, X=data.X[rows], y=data.y[rows])
        for rows in stratified_split(data.y, held_out, seed)
    )
    return train, held


class Trial(NamedTuple):
    model: Snapshot
    baseline: Snapshot  # ignores the features and gives each class its share of the training rows


def trial(data: Dataset, penalty: Penalty) -> Trial | None:
    """None if there are too few rows to hold any out."""
    train, held = halves(data)
    if not len(held.y):
        return None
    best = solve(train.X, train.y, penalty)
    shares = np.bincount(train.y) / len(train.y)
    bias = float(logit(shares[1])) if len(shares) == 2 else np.log(shares)
    return Trial(Snapshot(held, best.w, best.b), Snapshot(held, np.zeros_like(best.w), bias))
