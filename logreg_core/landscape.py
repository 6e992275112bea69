"""The log loss as the height of the ground, over a grid of two weights."""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.datasets import Dataset
from logreg_core.loss import log_losses_from_scores

_KNOTS = 128
_BEND = 4.0  # knots are closest for sums of about this size or less, where the loss curves


class Landscape:
    """Gives the whole grid for any bias, without going through the rows again.

    A row's loss is ln(1 + e^z) - y z. The mean of y z is linear in the weights. For the other
    term, each row's w·x is shared between the two nearest of a few knots, once.
    """

    def __init__(self, data: Dataset, across: Floats, up: Floats) -> None:
        self.across, self.up = across, up
        weights = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
        counts = np.ones(len(data.y)) if data.counts is None else data.counts
        shares, sums = counts / counts.sum(), weights @ data.X.T
        self._linear, self._positives = sums @ (shares * data.y), shares @ data.y

        ends = np.arcsinh(np.array([sums.min() - 1, sums.max() + 1]) / _BEND)
        self._knots = _BEND * np.sinh(np.linspace(ends[0], ends[1], _KNOTS))
        place = np.interp(sums, self._knots, np.arange(_KNOTS))
        below = np.minimum(place.astype(np.intp), _KNOTS - 2)
        upper = (place - below) * shares
        slots = (below + _KNOTS * np.arange(len(weights))[:, np.newaxis]).ravel()
        size = len(weights) * _KNOTS
        shared = np.bincount(slots, (shares - upper).ravel(), size)
        self._shared = (shared + np.bincount(slots + 1, upper.ravel(), size)).reshape(-1, _KNOTS)

    def heights(self, b: float) -> Floats:
        """The mean log loss, with a row for each value of `up`."""
        curved = self._shared @ log_losses_from_scores(self._knots + b, np.zeros(_KNOTS))
        losses = curved - self._linear - b * self._positives
        return np.maximum(losses, 0).reshape(len(self.up), -1)
