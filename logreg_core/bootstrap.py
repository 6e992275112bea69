"""The bootstrap: with no more data to be had, draw new samples from the sample itself."""

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.sampling import Fits, covariance_at, die_rolls, lots, newton_each
from logreg_core.standardized import standardizing

_MOST_STEPS = 25
_UNKNOWN = 1e6  # a variance, on standardized features, that only a flat likelihood gives


class Bootstrap:
    """Resamples go by number, so each can be drawn again. Counted rows are drawn case by case."""

    def __init__(self, data: Dataset) -> None:
        self._data, self.scaling = data, standardizing(data.X, data.counts)
        self._running = None if data.counts is None else data.counts.cumsum()

    def draw(self, samples: Indices, size: int, with_die: bool = False) -> tuple[Floats, Indices]:
        """With replacement. For k sample numbers: features (k, size, d) and classes (k, size)."""
        shares, running = lots(3 * samples, size), self._running
        if running is None:
            rows = (shares * len(self._data.y)).astype(np.intp)
        else:
            rows = np.searchsorted(running[:-1], shares * running[-1], side="right")
        X = self._data.X.take(rows, axis=0)
        return np.dstack([X, die_rolls(samples, size)]) if with_die else X, self._data.y[rows]

    def fit(self, X: Floats, y: Indices) -> Fits:
        """The covariance is NaN if a resample is separated, or a feature does not vary in it."""
        extra = X.shape[2] - len(self.scaling.center)
        center = np.append(self.scaling.center, [0] * extra)
        spread = np.append(self.scaling.spread, [1] * extra)
        fits, _ = newton_each((X - center) / spread, y, np.zeros(len(center) + 1), _MOST_STEPS)
        variances = fits.covariance.diagonal(axis1=1, axis2=2)
        fits.covariance[~((variances > 0) & (variances < _UNKNOWN)).all(axis=1)] = np.nan
        back = _to_own_units(center, spread)
        return Fits(fits.weights @ back.T, back @ fits.covariance @ back.T)

    def whole(self, best: Model) -> Fits:
        """The data's own best weights and their covariance, as one more fit."""
        data, scaling = self._data, self.scaling
        covariance = covariance_at(
            scaling.features(data.X), scaling.weights(best).flat, data.counts
        )
        back = _to_own_units(*scaling)
        return Fits(best.flat[np.newaxis], (back @ covariance @ back.T)[np.newaxis])


def _to_own_units(center: Floats, spread: Floats) -> Floats:
    """The matrix that turns weights on standardized features into the data's own."""
    back = np.diag(np.append(1 / spread, 1))
    back[-1, :-1] = -center / spread
    return back
