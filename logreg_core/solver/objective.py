"""What the solver makes small: the summed loss plus the penalty, with its slope and curvature."""

from abc import ABC, abstractmethod
from itertools import combinations

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS
from logreg_core.softmax import softmax

_BLOCK = 100_000  # numbers handled at a time, so that they stay in the processor's cache
_FEWEST_ROWS = 256


class Objective(ABC):
    """Summed loss + sum(ridge * theta^2) / 2 + sum(lasso * |theta|), with theta held flat."""

    def __init__(
        self,
        A: Floats,
        y: Indices,
        scores: int,
        ridge: Floats | None,
        lasso: Floats | None,
        counts: Floats | None = None,
    ) -> None:
        self.counts = counts = np.ones(len(y)) if counts is None else counts
        self.A, self.y, self.ridge, self.lasso = A, y, ridge, lasso
        self.shape = (scores, len(A))
        self.size = scores * len(A)
        rows = max(_BLOCK // (len(A) + 4 * scores), _FEWEST_ROWS)
        self.blocks = [
            (A[:, at : at + rows], y[at : at + rows], counts[at : at + rows])
            for at in range(0, len(y), rows)
        ]

    @abstractmethod
    def _loss(self, theta: Floats, A: Floats, y: Indices, c: Floats) -> float:
        """The summed loss of one block of rows."""

    @abstractmethod
    def _derive(
        self, theta: Floats, A: Floats, y: Indices, c: Floats, curved: bool
    ) -> tuple[Floats, Floats | None]:
        """One block's gradient, and its Hessian if `curved`."""

    def value(self, theta: Floats) -> float:
        total = sum(self._loss(theta, *block) for block in self.blocks)
        if self.ridge is not None:
            total += float((self.ridge * theta) @ theta) / 2
        if self.lasso is not None:
            total += float(self.lasso @ np.abs(theta))
        return total

    def derivatives(self, theta: Floats, curved: bool) -> tuple[Floats, Floats | None]:
        """The gradient, and the Hessian if `curved`, of everything but the lasso term."""
        gradient, hessian = self._derive(theta, *self.blocks[0], curved)
        for A, y, c in self.blocks[1:]:
            more_gradient, more_hessian = self._derive(theta, A, y, c, curved)
            gradient += more_gradient
            if hessian is not None and more_hessian is not None:
                hessian += more_hessian
        if self.lasso is not None and self.shape[0] > 1:
            # The classes' slopes add up to 0. Under L1 even a rounding error there would be chased.
            by_class = gradient.reshape(self.shape)
            by_class -= by_class.mean(axis=0)
        if self.ridge is not None:
            gradient += self.ridge * theta
            if hessian is not None:
                hessian.ravel()[:: self.size + 1] += self.ridge
        return gradient, hessian


class Binary(Objective):
    def _loss(self, theta: Floats, A: Floats, y: Indices, c: Floats) -> float:
        return float(LOG_LOSS.values(theta @ A, y) @ c)

    def _derive(
        self, theta: Floats, A: Floats, y: Indices, c: Floats, curved: bool
    ) -> tuple[Floats, Floats | None]:
        slopes = LOG_LOSS.slopes(theta @ A, y)
        gradient = A @ (slopes * c)
        if not curved:
            return gradient, None
        bends = c * (np.abs(slopes) - slopes * slopes)  # p (1 - p), whichever the class
        if len(A) < 16:
            return gradient, (A * bends) @ A.T
        root = A * np.sqrt(bends)  # a matrix times its own transpose is half the work
        return gradient, root @ root.T


class Softmax(Objective):
    def _loss(self, theta: Floats, A: Floats, y: Indices, c: Floats) -> float:
        return float(CROSS_ENTROPY.values((theta.reshape(self.shape) @ A).T, y) @ c)

    def _derive(
        self, theta: Floats, A: Floats, y: Indices, c: Floats, curved: bool
    ) -> tuple[Floats, Floats | None]:
        p = softmax((theta.reshape(self.shape) @ A).T).T  # a row per class is the faster layout
        hessian = self._hessian(p, A * np.sqrt(c)) if curved else None
        p -= y == np.arange(len(p))[:, np.newaxis]
        return ((p * c) @ A.T).ravel(), hessian

    def _hessian(self, p: Floats, A: Floats) -> Floats:
        """Classes i and j share a block -A diag(p_i p_j) A', and a row of blocks adds up to 0."""
        A = np.ascontiguousarray(A)
        if len(A) > 4 * len(p):  # with few classes, a block at a time is less work
            blocks = np.empty(self.shape * 2)
            for i, j in combinations(range(len(p)), 2):
                root = A * np.sqrt(p[i] * p[j])
                blocks[i, :, j] = blocks[j, :, i] = -(root @ root.T)
        else:
            root = (p[:, np.newaxis] * A).reshape(self.size, -1)
            blocks = -(root @ root.T).reshape(self.shape * 2)
        own = np.einsum("iaib->iab", blocks)  # a view of the diagonal blocks
        own[:] = 0
        own -= blocks.sum(axis=2)
        return blocks.reshape(self.size, self.size)
