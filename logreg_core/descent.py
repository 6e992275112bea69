"""Gradient descent: find the slope of the loss, take a small step downhill, repeat."""

from typing import Any

from numpy.typing import ArrayLike

from logreg_core._checks import positive, whole
from logreg_core.arrays import Bias, Floats
from logreg_core.classifier import Model
from logreg_core.loss import gradient


def step(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: Bias, rate: float) -> tuple[Floats, Bias]:
    """The weights and the bias after one step.

    >>> step([[1], [3]], [0, 1], w=[0], b=0, rate=1)[0]
    array([0.5])
    """
    rate = positive(rate, "rate")
    dw, db = gradient(X, y, w, b)
    return downhill(w, dw, rate), downhill(b, db, rate)


def downhill(w: Any, dw: Any, rate: float | Floats) -> Any:
    """The slope points uphill, so go the other way. The bias moves just as a weight does."""
    return w - rate * dw


def train(X: ArrayLike, y: ArrayLike, rate: float = 0.1, steps: int = 1000) -> tuple[Floats, Bias]:
    """Start from all zeros, and keep stepping.

    >>> w, b = train([[1], [2], [3], [4]], [0, 1, 0, 1], rate=1)
    >>> print(w.round(2), round(b, 2))
    [0.91] -2.27
    """
    w, b = Model.zeros_for(X, y)
    for _ in range(whole(steps, "steps", least=0)):
        w, b = step(X, y, w, b, rate)
    return w, b
