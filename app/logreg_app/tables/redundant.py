"""Finding the features that add nothing, and so have no one best weight."""

import numpy as np

from logreg_app.tables.numbers import LEAST_SPAN
from logreg_core.arrays import Floats

_BLOCK_VALUES = 200_000
_UNEXPLAINED = 1e-11  # of a feature's variance; less than this is rounding


def redundant_features(X: Floats) -> dict[int, list[int]]:
    """Each redundant feature, with the earlier ones that it follows from (none if constant)."""
    center, span = X.mean(axis=0), np.ptp(X, axis=0)
    varies = span > LEAST_SPAN
    products = np.zeros((X.shape[1], X.shape[1]))
    step = max(_BLOCK_VALUES // X.shape[1], 1000)
    for start in range(0, len(X), step):
        block = X[start : start + step] - center
        products += block.T @ block
    size = np.where(varies, np.sqrt(products.diagonal()), 1.0)
    correlations = products / np.outer(size, size)

    kept: list[int] = []
    redundant: dict[int, list[int]] = {}
    left = correlations.copy()  # what the features kept so far leave unexplained
    for j in range(len(left)):
        if not varies[j]:
            redundant[j] = []
        elif left[j, j] < _UNEXPLAINED:
            shares = np.linalg.solve(correlations[np.ix_(kept, kept)], correlations[kept, j])
            redundant[j] = [kept[at] for at in np.flatnonzero(np.abs(shares) > 1e-4)]
        else:
            kept.append(j)
            left[j:, j:] -= np.outer(left[j:, j], left[j, j:] / left[j, j])
    return redundant
