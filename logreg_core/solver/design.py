"""The data as the solver holds it: centered, scaled, and with a feature of ones for the bias.

The solver's weights, theta, have a row per score and a column per feature, the bias first.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Bias, Floats

_SAMPLE = 48  # rows enough to find each feature's rough center and spread
_FEW_FEATURES = 12  # up to here, it pays to store each feature's values side by side
_BLOCK = 20_000  # numbers converted at a time, so that they stay in the processor's cache


class Design(NamedTuple):
    A: Floats  # (1 + d, n): the ones, then (x - center) / spread for each feature
    center: Floats
    spread: Floats

    def in_data_units(self, theta: Floats) -> tuple[Floats, Bias]:
        w = theta[:, 1:] / self.spread
        b = theta[:, 0] - w @ self.center
        if len(theta) == 1:
            return w[0], float(b[0])
        return w.T, b - b.sum() / len(b)  # softmax ignores a shift shared by every class


def design(X: Floats) -> Design:
    n, d = X.shape
    sample = np.sort(X[:: n // _SAMPLE | 1], axis=0)  # an odd stride, as rows often alternate
    # Unlike a mean, a median ignores outliers and turns a constant column into exact zeros.
    center = sample[len(sample) // 2]
    trim = len(sample) // 16
    spread = (sample[-1 - trim] - sample[trim]) / 3  # about one standard deviation
    if not spread.all():
        spread = np.where(spread > 0, spread, (sample[-1] - sample[0]) / 3)
        _measure_rare_features(X, center, spread)

    arrange = _by_feature if d <= _FEW_FEATURES else _by_example
    return Design(arrange(X, center, spread), center, spread)


def _by_feature(X: Floats, center: Floats, spread: Floats) -> Floats:
    n, d = X.shape
    A = np.empty((1 + d, n))
    A[0] = 1
    rows = _BLOCK // (1 + d)
    for start in range(0, n, rows):
        block = A[1:, start : start + rows]
        block[:] = X[start : start + rows].T
        block -= center[:, np.newaxis]
        block *= 1 / spread[:, np.newaxis]
    return A


def _by_example(X: Floats, center: Floats, spread: Floats) -> Floats:
    n, d = X.shape
    table = np.empty((n, 1 + d))
    rows = min(n, 1 + _BLOCK // (1 + d))
    # Written out for a whole block, these make one long loop in NumPy instead of one per row.
    shift, factor = np.zeros((rows, 1 + d)), np.ones((rows, 1 + d))
    shift[:, 1:], factor[:, 1:] = center, 1 / spread
    for start in range(0, n, rows):
        block = table[start : start + rows]
        block[:, 0], block[:, 1:] = 1, X[start : start + rows]
        block -= shift[: len(block)]
        block *= factor[: len(block)]
    return table.T


def _measure_rare_features(X: Floats, center: Floats, spread: Floats) -> None:
    """Fill in the spread of the features that did not vary in the sample."""
    rare = np.flatnonzero(spread == 0)
    if not len(rare):
        return
    reach = np.zeros(len(rare))
    rows = 1 + _BLOCK // len(rare)
    for start in range(0, len(X), rows):
        offsets = X[start : start + rows].T[rare] - center[rare, np.newaxis]
        reach = np.maximum(reach, np.abs(offsets, order="C").max(axis=1))
    spread[rare] = np.where(reach > 0, reach / 3, 1.0)
