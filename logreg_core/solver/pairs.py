"""Each example's lead over each rival class, which is linear in the weights."""

import numpy as np
from numpy.typing import NDArray

from logreg_core.arrays import Floats, Indices

Mask = NDArray[np.bool_]


class Pairs:
    """A pair is an example and a class other than its own; its lead is z_own - z_rival.

    Only differences between scores matter, so a direction gives weights to classes 1, 2, ...
    and leaves class 0 at 0. Pairs are numbered rival by rival.
    """

    def __init__(self, A: Floats, y: Indices, classes: int) -> None:
        self.A, self.y, self.classes = A, y, classes
        self.size = (classes - 1) * len(A)
        self.count = (classes - 1) * len(y)

    def leads(self, direction: Floats) -> Floats:
        if self.classes == 2:
            return direction @ self.A * (2 * self.y - 1)
        z = np.zeros((self.classes, len(self.y)))
        np.matmul(direction.reshape(-1, len(self.A)), self.A, out=z[1:])
        own = z[self.y, np.arange(len(self.y))]
        before_own = np.arange(self.classes - 1)[:, np.newaxis] < self.y
        rivals = np.where(before_own, z[:-1], z[1:])
        return np.subtract(own, rivals, out=rivals).ravel()

    def rows(self, pairs: Indices) -> Floats:
        """The matrix that turns a direction into the leads of these pairs."""
        rival, example = np.divmod(pairs, len(self.y))
        own, each = self.y[example], np.arange(len(pairs))
        rows = np.zeros((len(pairs), self.classes, len(self.A)))
        rows[each, own] = self.A.T[example]
        rows[each, rival + (rival >= own)] = -self.A.T[example]
        return rows[:, 1:].reshape(len(pairs), self.size)
