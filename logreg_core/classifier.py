"""Weights and a bias as one value, which knows whether it is for two classes or for softmax.

The lab calls these methods many times a second, so they trust their arguments.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core._checks import as_class_numbers, count_classes
from logreg_core.arrays import Bias, Floats, Indices, Labels
from logreg_core.inputs import as_features
from logreg_core.loss import Loss, log_loss_for, mean_gradient
from logreg_core.model import classes_from_scores, sigmoid
from logreg_core.softmax import softmax, top_scoring_class

if TYPE_CHECKING:
    from logreg_core.estimator import LogisticRegression


class Model(NamedTuple):
    w: Floats  # (d,) for two classes, (d, k) for more
    b: Bias

    @staticmethod
    def zeros(features: int, classes: int) -> "Model":
        if classes == 2:
            return Model(np.zeros(features), 0.0)
        return Model(np.zeros((features, classes)), np.zeros(classes))

    @staticmethod
    def zeros_for(X: ArrayLike, y: ArrayLike) -> "Model":
        rows, features = as_features(X).shape
        return Model.zeros(features, len(count_classes(as_class_numbers(y, rows))))

    @property
    def binary(self) -> bool:
        return self.w.ndim == 1

    @property
    def loss(self) -> Loss:
        return log_loss_for(self.w)

    @property
    def flat(self) -> Floats:
        """The weights, feature by feature, and then the biases."""
        return np.concatenate((self.w, self.b), axis=None)

    def with_flat(self, values: ArrayLike) -> "Model":
        rows = np.array(values, np.float64).reshape(len(self.w) + 1, *self.w.shape[1:])
        return Model(rows[:-1], float(rows[-1]) if self.binary else rows[-1])

    def scores(self, X: Floats) -> Floats:
        # Transposed twice, each class's scores lie together in memory: softmax is thrice as fast.
        return (self.w.T @ X.T).T + self.b

    def with_ties(self, X: Floats, z: Floats) -> Floats:
        """The scores, with 0 for any that is off it by rounding alone, as 0.4 × 15 − 6 may be."""
        rows = np.flatnonzero(np.abs(z) < 1e-9) if self.binary else ()
        if len(rows):
            rounding = 1e-15 * (np.abs(X[rows]) @ np.abs(self.w) + abs(self.b))
            z = z.copy()
            z[rows] *= np.abs(z[rows]) > rounding
        return z

    def probabilities(self, z: Floats) -> Floats:
        """Of class 1 if the model is binary; otherwise with a column for each class."""
        return sigmoid(z) if self.binary else softmax(z)

    def decide(self, z: Floats, threshold: float = 0.5) -> Indices:
        """Each row's class. Softmax takes the top score, and has no use for a threshold."""
        return classes_from_scores(z, threshold) if self.binary else top_scoring_class(z)

    def gradient(
        self, X: Floats, y: Labels, loss: Loss | None = None, counts: Floats | None = None
    ) -> tuple[Floats, Bias]:
        return mean_gradient(X, (loss or self.loss).slopes(self.scores(X), y), counts)

    def estimator(
        self, classes: Sequence[Any] | Labels, feature_names: Sequence[str] | None = None
    ) -> "LogisticRegression":
        """These weights behind scikit-learn's interface, given the name of each class.

        Its classes are sorted, as every metric assumes, so the weights may change sign or order.
        """
        from logreg_core.estimator import LogisticRegression  # it imports this module

        model, order = self, np.argsort(classes)
        if self.binary and order.tolist() == [1, 0]:
            model = Model(-self.w, -self.b)
        elif not self.binary and len(order) == self.w.shape[1]:
            model = Model(self.w[:, order], np.asarray(self.b)[order])
        return LogisticRegression().with_weights(model, np.asarray(classes)[order], feature_names)
