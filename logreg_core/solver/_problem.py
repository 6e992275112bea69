"""What the solver makes small: the summed loss plus the penalty, with its slope and curvature.

It works on centered and scaled features, after a feature of ones for the bias. Its weights,
theta, are held flat, with a run of 1 + d for each score.
"""

import copy
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from logreg_core._checks import count_classes
from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS
from logreg_core.softmax import softmax
from logreg_core.stopping import checkpoint

_BLOCK = 60_000  # numbers handled at a time, so that they stay in the processor's cache


class Problem:
    """The loss, summed with `counts` as weights, plus l2 * |w|^2 / 2 + l1 * |w|_1."""

    def __init__(
        self,
        X: Floats,
        y: Indices,
        counts: Floats | None = None,
        l2: float = 0,
        l1: float = 0,
        bias: bool = True,
    ) -> None:
        self.totals = count_classes(y, counts)
        self.unit = 1.0  # counts are divided by their mean, so that tolerances suit any total
        if counts is not None:
            if not counts.all():
                X, y, counts = X[counts > 0], y[counts > 0], counts[counts > 0]
            self.unit = counts.mean()
            counts = counts / self.unit
        self.y, self.counts, self.bias = y, counts, bias
        self.binary, self.penalized = len(self.totals) == 2, bool(l2 or l1)
        self.shape = (1 if self.binary else len(self.totals), 1 + X.shape[1])
        self.size = self.shape[0] * self.shape[1]
        self.center, self.spread = _center_and_spread(X, bias)
        self.ridge = self._charges(l2, 2) if l2 else None
        self.lasso = self._charges(l1, 1) if l1 else None

        # A row for each feature. With many features, it pays to keep an example's side by side.
        self.A = np.empty((self.shape[1], len(y)), order="F" if X.shape[1] > 12 else "C")
        shift, factor = np.zeros((self.shape[1], 1)), np.zeros((self.shape[1], 1))
        shift[1:, 0], factor[0], factor[1:, 0] = self.center, bias, 1 / self.spread
        for rows in self._blocks():
            block = self.A[:, rows]
            block[0], block[1:] = 1, X[rows].T
            block -= shift
            block *= factor

    def _charges(self, strength: float, power: int) -> Floats:
        """The penalty is on weights in the data's own units, and not on the bias."""
        charges = np.zeros(self.shape)
        charges[:, 1:] = np.minimum(strength / self.unit / self.spread**power, 1e300)
        return charges.ravel()

    def _blocks(self) -> Iterator[slice]:
        rows = max(_BLOCK // (self.shape[1] + 4 * self.shape[0]), 256)
        for at in range(0, len(self.y), rows):
            checkpoint()
            yield slice(at, at + rows)

    def to_model(self, theta: Floats) -> Model:
        rows = theta if self.binary else theta.reshape(self.shape)
        w = rows[..., 1:] / self.spread
        b = rows.T[0] * self.bias - w.dot(self.center)
        if self.binary:
            return Model(w, float(b))
        return Model(w.T, b - b.mean())  # softmax ignores a shift shared by every class

    def to_theta(self, model: Model) -> Floats:
        rows, w = np.empty(self.shape), model.w.T
        rows[:, 0], rows[:, 1:] = (model.b + w.dot(self.center)) * self.bias, w * self.spread
        return rows.ravel()

    def sample(self, stride: int) -> "Problem":
        """The same problem on one row in every so many."""
        small = copy.copy(self)
        small.A, small.y = self.A[:, ::stride].copy("K"), self.y[::stride].copy()
        small.counts = None if self.counts is None else self.counts[::stride].copy()
        small.lasso = None if self.lasso is None else self.lasso / stride
        # A little L2 keeps the weights finite even if the sample is separable or lacks a class.
        small.ridge = np.full(self.size, 0.25) + (0 if self.ridge is None else self.ridge / stride)
        return small

    def value(self, theta: Floats) -> float:
        total = 0.0
        for rows in self._blocks():
            z, y = theta.reshape(self.shape) @ self.A[:, rows], self.y[rows]
            losses = LOG_LOSS.values(z[0], y) if self.binary else CROSS_ENTROPY.values(z.T, y)
            total += losses.sum() if self.counts is None else losses @ self.counts[rows]
        if self.ridge is not None:
            total += float((self.ridge * theta) @ theta) / 2
        if self.lasso is not None:
            total += float(self.lasso @ np.abs(theta))
        return float(total)

    def derivatives(self, theta: Floats, curved: bool) -> tuple[Floats, Floats | None]:
        """The gradient, and the Hessian if `curved`, of everything but the L1 penalty."""
        gradient = np.zeros(self.size)
        hessian = np.zeros((self.size, self.size)) if curved else None
        derive = _binary if self.binary else _softmax
        for rows in self._blocks():
            counts = None if self.counts is None else self.counts[rows]
            gradient += derive(theta, self.A[:, rows], self.y[rows], counts, hessian)
        if not self.binary:
            _balance(gradient.reshape(self.shape), hessian)
        if self.ridge is not None:
            gradient += self.ridge * theta
            if hessian is not None:
                hessian.ravel()[:: self.size + 1] += self.ridge
        return gradient, hessian


def _binary(
    theta: Floats, A: Floats, y: Indices, counts: Floats | None, hessian: Floats | None
) -> Floats:
    """The gradient of some rows. Their curvature is added to the Hessian, if there is one."""
    p = np.exp(-theta @ A)
    np.reciprocal(np.add(p, 1.0, out=p), out=p)  # the sigmoid, with no copies
    if hessian is not None:
        root = A * np.sqrt(p - p * p if counts is None else (p - p * p) * counts)
        hessian += root.dot(root.T)  # a matrix times its own transpose is half the work
    p -= y
    return A @ (p if counts is None else p * counts)


def _softmax(
    theta: Floats, A: Floats, y: Indices, counts: Floats | None, hessian: Floats | None
) -> Floats:
    p = softmax((theta.reshape(-1, len(A)) @ A).T).T  # a row per class is the faster layout
    if hessian is not None:
        # Classes i and j share a block -A diag(p_i p_j) A'. `_balance` fills in the diagonal ones.
        A, root = np.ascontiguousarray(A), p if counts is None else p * np.sqrt(counts)
        if len(A) > 4 * len(p):  # with few classes, a block at a time is less work
            blocks = hessian.reshape((len(p), len(A)) * 2)
            for i, j in combinations(range(len(p)), 2):
                pair = A * np.sqrt(root[i] * root[j])
                blocks[i, :, j] = blocks[j, :, i] = blocks[i, :, j] - pair @ pair.T
        else:
            root = (root[:, np.newaxis] * A).reshape(len(hessian), -1)
            hessian -= root @ root.T
    p -= y == np.arange(len(p))[:, np.newaxis]
    return ((p if counts is None else p * counts) @ A.T).ravel()


def _balance(gradient: Floats, hessian: Floats | None) -> None:
    """Softmax ignores a shift shared by all classes, so its slopes and bends add up to 0."""
    gradient -= gradient.sum(axis=0) / len(gradient)  # under L1, even rounding would be chased
    if hessian is not None:
        blocks = hessian.reshape(gradient.shape * 2)
        own = np.einsum("iaib->iab", blocks)  # a view of the diagonal blocks
        own[:] = 0
        own -= blocks.sum(axis=2)


def _center_and_spread(X: Floats, bias: bool) -> tuple[Floats, Floats]:
    """Each feature's, roughly, from some 48 rows. With no bias to absorb it, nothing can shift."""
    sample = X[:: len(X) // 48 | 1].copy("F")  # an odd stride, as rows often alternate
    sample.sort(axis=0)
    # Unlike a mean, a median ignores outliers and turns a constant column into exact zeros.
    center, trim = sample[len(sample) // 2] * bias, len(sample) // 16
    spread = np.maximum(sample[-1 - trim] - center, center - sample[trim]) / 1.7
    if np.count_nonzero(spread) < len(spread):
        rare = spread == 0
        reach = np.abs(X.T[rare] - center[rare, np.newaxis]).max(axis=1)
        spread[rare] = np.where(reach > 0, reach / 3, 1.0)
    return center, spread
