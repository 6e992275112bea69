"""A large table of categories, held as one entry for each cell and not one for each 0/1 feature.

Scores, gradients, and picking rows or columns work on it as it is. For anything else it turns into
an ordinary array for a moment, so it can stand wherever X does.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, cast

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from logreg_app.tables.choices import Prepared
from logreg_core.arrays import Floats

_LARGE = 4_000_000  # rows times features
_WORTHWHILE = 3  # features for each column


def compacted(prepared: Prepared) -> Prepared:
    X, columns = prepared.data.X, len(prepared.columns)
    if not isinstance(X, np.ndarray) or X.size < _LARGE or X.shape[1] < _WORTHWHILE * columns:
        return prepared
    places, values = np.empty((columns, len(X)), np.int16), np.empty((columns, len(X)))
    start = 0
    for column, (_, features) in enumerate(groupby(prepared.sources)):
        block = X[:, start : start + len(list(features))]
        values[column] = block.sum(axis=1)  # at most one of a column's features is not 0
        places[column] = start + block @ np.arange(block.shape[1], dtype=float)
        start += block.shape[1]
    compact = cast(Floats, Compact(places, values, X.shape[1]))
    return replace(prepared, data=replace(prepared.data, X=compact))


class Compact(NDArrayOperatorsMixin):
    """For each column and row, which feature the cell sets and to what."""

    ndim, dtype = 2, np.dtype(float)

    def __init__(self, places: NDArray[np.int16], values: Floats, width: int) -> None:
        self.places, self.values = places, values
        self.shape = places.shape[1], width
        self.size, self.nbytes = len(self) * width, places.nbytes + values.nbytes

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        X = np.zeros(self.shape, dtype, order="F")
        X[np.arange(len(self)), self.places] = self.values
        return X

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        plain = (np.asarray(each) if isinstance(each, Compact) else each for each in inputs)
        return getattr(ufunc, method)(*plain, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(name)
        return getattr(np.asarray(self), name)

    def __iter__(self) -> Iterator[Floats]:
        return iter(np.asarray(self))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int | np.integer):
            return self[[index]][0]
        if not isinstance(index, tuple):
            rows = Compact(self.places[:, index], self.values[:, index], self.shape[1])
            return np.asarray(rows) if rows.size < _LARGE else rows
        if len(index) != 2 or not (isinstance(index[0], slice) and index[0] == slice(None)):
            return np.asarray(self)[index]
        chosen = np.arange(self.shape[1])[..., index[1]]
        columns = [(self.values * (self.places == j)).sum(axis=0) for j in chosen.ravel()]
        return np.array(columns).T.reshape(len(self), *chosen.shape)

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)


class _Transposed:
    __array_ufunc__ = None  # so that an array leaves `@` to this

    def __init__(self, X: Compact) -> None:
        self._X = X

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.asarray(self._X, dtype).T

    def __iter__(self) -> Iterator[Floats]:
        return (self._X[:, j] for j in range(self._X.shape[1]))

    def __rmatmul__(self, weights: Floats) -> Floats:
        cells = zip(self._X.places, self._X.values, strict=True)
        return np.asarray(sum(weights.take(places, axis=-1) * values for places, values in cells))

    def __matmul__(self, slopes: Floats) -> Floats:
        if slopes.ndim > 1:
            return np.column_stack([self @ each for each in slopes.T])
        X = self._X
        return np.asarray(np.bincount(X.places.ravel(), (X.values * slopes).ravel(), X.shape[1]))
