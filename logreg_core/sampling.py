"""Drawing sample after sample from a source whose true weights are known, and fitting each."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core import datasets
from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.model import sigmoid
from logreg_core.solver import solve

_MOST_STEPS = 16
_BLOCK = 2048  # rows at a time, which keeps a long table's work within the cache
_SETTLED = 1e-4  # Newton's method squares the error, so a step this short leaves almost none


def lots(streams: ArrayLike, count: int) -> Floats:
    """A row of random numbers from 0 to 1 for each stream. A longer row begins the same way.

    This is the SplitMix64 hash of a counter, so no release of NumPy can change the numbers.
    """
    starts = np.asarray(streams, np.uint64)[:, np.newaxis] << np.uint64(24)
    bits = (starts + np.arange(1, count + 1, dtype=np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(factor)
    bits ^= bits >> np.uint64(31)
    return (bits >> np.uint64(11)).view(np.int64).astype(np.float64) / 2**53


class Source(NamedTuple):
    """A case is any row of X, with a class drawn by the true model's probability."""

    X: Floats
    truth: Model

    def draw(self, samples: Indices, size: int) -> tuple[Floats, Indices]:
        """For k sample numbers: features (k, size, d) and classes (k, size)."""
        X = self.X.take((lots(3 * samples, size) * len(self.X)).astype(np.intp), axis=0)
        p = sigmoid(X.reshape(-1, X.shape[2]) @ self.truth.w + self.truth.b).reshape(-1, size)
        return X, (lots(3 * samples + 1, size) < p).astype(np.intp)


def die_rolls(samples: Indices, size: int) -> Floats:
    """A feature from 1 to 6 that has nothing to do with the class."""
    return np.floor(6 * lots(3 * samples + 2, size)) + 1


@cache
def login_source() -> Source:
    """The overlapping logins. Two bell curves of one spread have log-odds that are a line."""
    across, up = np.mgrid[: datasets.MOST_FAILED_LOGINS + 1, : 10 * datasets.HIGHEST_RISK + 1]
    places = np.column_stack([across.ravel(), up.ravel() / 10])
    centers, spreads = np.array(datasets.LOGIN_CENTERS), np.array(datasets.LOGIN_SPREADS)
    heights = np.exp(-(((places[:, np.newaxis] - centers) / spreads) ** 2).sum(axis=2) / 2)
    w = (centers[1] - centers[0]) / spreads**2
    X = places.repeat(np.rint(25 * heights.sum(axis=1)).astype(np.intp), axis=0)
    return Source(X, Model(w, -float(w @ centers.mean(axis=0))))


class Fits(NamedTuple):
    """A row for each sample: its weights and then its bias, and their covariance.

    Where no weights are best, the covariance is NaN, and the weights only separate the classes.
    """

    weights: Floats
    covariance: Floats

    @property
    def standard_errors(self) -> Floats:
        return np.sqrt(self.covariance.diagonal(axis1=1, axis2=2))


def _with_ones(X: Floats) -> Floats:
    """(..., size, d) as (..., d + 1, size), where the row of ones multiplies the bias."""
    columns = np.ones((*X.shape[:-2], X.shape[-1] + 1, X.shape[-2]))
    columns[..., :-1, :] = X.swapaxes(-1, -2)
    return columns


def _curvature(columns: Floats, p: Floats) -> Floats:
    return (columns * (p * (1 - p))) @ columns.swapaxes(-1, -2)


def covariance_at(X: Floats, weights: Floats, counts: Floats | None = None) -> Floats:
    """Of one sample's best weights: the inverse of the curvature there."""
    columns = _with_ones(X)
    p = sigmoid(weights @ columns)
    weighted = columns if counts is None else columns * np.sqrt(counts)
    return np.asarray(np.linalg.pinv(_curvature(weighted, p)), np.float64)


def newton_each(X: Floats, y: Indices, start: Floats, most_steps: int) -> tuple[Fits, Indices]:
    """Newton's method on all the samples at once, and those that it could not settle."""
    count, width = len(y), len(start)
    fits = Fits(np.full((count, width), np.nan), np.full((count, width, width), np.nan))
    left, columns, labels = np.arange(count), _with_ones(X), y[:, np.newaxis].astype(np.float64)
    theta, tiny = np.tile(start, (count, 1)), 1e-12 * np.eye(width)
    settled = np.zeros(count, bool)
    for _ in range(most_steps):
        z = theta[:, np.newaxis] @ columns
        p = sigmoid(z)
        inverse = np.linalg.pinv if np.abs(theta).max() > 1e3 else np.linalg.inv
        covariance = inverse(_curvature(columns, p) + tiny)
        done = settled | ((z > 0) == labels).all(axis=(1, 2))  # at the peak, or separated
        step = (covariance @ (columns @ (labels - p).swapaxes(1, 2)))[:, :, 0]
        if done.any():
            fits.weights[left[done]] = theta[done]
            fits.covariance[left[settled]] = covariance[settled]
            left, columns, labels, theta, step = (
                each[~done] for each in (left, columns, labels, theta, step)
            )
            if not len(left):
                break
        theta, settled = theta + step, np.abs(step).max(axis=1) < _SETTLED
    return fits, left


def fit_each(X: Floats, y: Indices, start: Floats) -> Fits:
    """A sample that Newton's method cannot settle goes to `solve`."""
    fits, left = newton_each(X, y, start, _MOST_STEPS)
    for sample in left:
        best = solve(X[sample], y[sample])
        fits.weights[sample] = best.model.flat
        if best.status == "converged":
            fits.covariance[sample] = covariance_at(X[sample], best.model.flat)
    return fits


def log_likelihoods(X: Floats, y: Indices, weights: Floats, counts: Floats | None = None) -> Floats:
    """For each row of weights, the log of the probability that it gives to all the classes seen."""
    total = np.zeros(weights.shape[:-1])
    for first in range(0, len(y), _BLOCK):
        rows = slice(first, first + _BLOCK)
        against = weights @ (_with_ones(X[rows]) * (1 - 2 * y[rows]))
        losses = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        total -= losses.sum(axis=-1) if counts is None else losses @ counts[rows]
    return total


def ridge(weights: Floats, covariance: Floats, feature: int, values: Floats) -> Floats:
    """All the weights, as one takes these values and the others shift to make up for it."""
    direction = covariance[feature] / covariance[feature, feature]
    return weights + np.outer(values - weights[feature], direction)
