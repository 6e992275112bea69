"""The data as the solver holds it: centered, scaled, and with a feature of ones for the bias.

The solver's weights, theta, have a row per score and a column per feature, the bias first.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Bias, Floats

_SAMPLE = 48  # rows enough to find each feature's rough center and spread
_FEW_FEATURES = 12  # up to here, it pays to store each feature's values side by side
_BLOCK = 40_000  # numbers converted at a time, so that they stay in the processor's cache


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
    sample = np.sort(X[:: n // _SAMPLE | 1], axis=0)
    # Unlike a mean, a median ignores outliers and turns a constant column into exact zeros.
    center = sample[len(sample) // 2]
    spread = sample[-1] / 4 - sample[0] / 4
    if not spread.all():
        _measure_rare_features(X, center, spread)

    A = np.empty((1 + d, n), order="C" if d <= _FEW_FEATURES else "F")
    shift, factor = center[:, np.newaxis], 1 / spread[:, np.newaxis]
    rows = 1 + _BLOCK // (1 + d)
    for start in range(0, n, rows):
        block = A[:, start : start + rows]
        block[0] = 1
        features = block[1:]
        features[:] = X[start : start + rows].T
        features -= shift
        features *= factor
    return Design(A, center, spread)


def _measure_rare_features(X: Floats, center: Floats, spread: Floats) -> None:
    """Fill in the spread of the features that did not vary in the sample."""
    rare = np.flatnonzero(spread == 0)
    reach = np.zeros(len(rare))
    rows = 1 + _BLOCK // len(rare)
    for start in range(0, len(X), rows):
        offsets = X[start : start + rows].T[rare] - center[rare, np.newaxis]
        reach = np.maximum(reach, np.abs(offsets, order="C").max(axis=1))
    spread[rare] = np.where(reach > 0, reach / 4, 1.0)
