"""Holding examples back, to see how a model does on data that it has not met."""

import random

import numpy as np

from logreg_core.arrays import Indices, Labels


def stratified_split(y: Labels, held_out: float = 0.25, seed: int = 0) -> tuple[Indices, Indices]:
    """The rows to train on and the rows to hold out, with the same mix of classes in each.

    Every class keeps a row for training, and holds one out if it has two or more.
    """
    # NumPy's generators may change between releases; a seed here must always mean the same rows.
    lots = np.frombuffer(random.Random(seed).randbytes(8 * len(y)), dtype="<u8")
    held = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        count = min(max(round(held_out * len(rows)), 1), len(rows) - 1)
        held[rows[np.argsort(lots[rows])[:count]]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
