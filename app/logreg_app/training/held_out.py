"""A fair test of a fit: train again without some cases, and score those."""

from typing import NamedTuple

import numpy as np

from logreg_app.training.snapshot import Snapshot
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.model import logit
from logreg_core.penalty import Penalty
from logreg_core.solver import solve
from logreg_core.split import hold_out


class Trial(NamedTuple):
    fitted: Snapshot
    baseline: Snapshot  # ignores the features and gives each class its share of the training cases
    held_cases: Floats  # for each row of the data


def trial(data: Dataset, penalty: Penalty) -> Trial | None:
    """None if there are too few cases to hold any out."""
    train, held, held_cases = hold_out(data)
    if not len(held.y):
        return None
    best = solve(train.X, train.y, penalty, train.counts).model
    shares = np.bincount(train.y, train.counts) / train.cases
    guess = Model(np.zeros_like(best.w), float(logit(shares[1])) if best.binary else np.log(shares))
    return Trial(Snapshot(held, best), Snapshot(held, guess), held_cases)
