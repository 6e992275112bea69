"""A student's own gradient function, checked at every step against the true one."""

import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from logreg_app.refusal import Refusal
from logreg_app.training.run import true_gradient
from logreg_core.arrays import Bias, Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset

_LARGEST = 1e60  # a step on more than this could overflow


class OwnGradient:
    """Raises a Refusal if it gives nothing to step along. A wrong slope is followed, and named."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.problem = ""  # with the latest call

    def __call__(self, data: Dataset, model: Model) -> tuple[Floats, Bias]:
        try:
            given = _checked(self._result(data, model), model)
        except Refusal as refusal:
            self.problem = f"{refusal} The weights are as they were."
            raise
        self.problem = _slip(given, Model(*true_gradient(data, model)), int(data.cases))
        return given.w, given.b

    def _result(self, data: Dataset, model: Model) -> Any:
        # Copies, so that code which works in place cannot spoil the data or the history.
        times = 1 if data.counts is None else data.counts.astype(np.intp)
        X, y = data.X.repeat(times, axis=0), data.y.repeat(times)
        try:
            return self._function(X, y, model.w.copy(), model.b + 0.0)
        except Exception as error:
            places = traceback.extract_tb(error.__traceback__)[1:]
            where = f" at “{places[0].line}”" if places and places[0].line else ""
            call = "" if places else " It is called as gradient(X, y, w, b)."
            raise Refusal(
                f"Your gradient raised {type(error).__name__}{where}: "
                f"{str(error)[:200].rstrip('.')}.{call}"
            ) from error


def _checked(result: Any, model: Model) -> Model:
    try:
        dw, db = result if isinstance(result, tuple | list) else ()
        dw, db = np.asarray(dw, np.float64), np.asarray(db, np.float64)
    except (TypeError, ValueError):
        found = "None" if result is None else f"a {type(result).__name__} that is not that"
        raise Refusal(
            f"Your gradient must return two things, dw and db, but it returned {found}."
        ) from None
    db = db.reshape(()) if model.binary and db.size == 1 else db
    for name, given, like in ("dw", dw, model.w), ("db", db, model.b):
        if given.shape != np.shape(like):
            wanted = f"have shape {np.shape(like)}" if np.ndim(like) else "be one number"
            hint = " Take the mean over the rows." if given.size > np.size(like) else ""
            raise Refusal(
                f"Your {name} has shape {given.shape}, but it must {wanted}, like {name[1]}.{hint}"
            )
        if not (np.abs(given) < _LARGEST).all():
            raise Refusal(f"Your {name} holds {np.abs(given).max():g}, which is no slope.")
    return model.with_flat(np.append(dw, db))


def _slip(given: Model, true: Model, rows: int) -> str:
    """What is wrong, or "" if nothing is."""

    def same(one: Any, other: Any) -> bool:
        return bool(np.allclose(one, other, rtol=1e-4, atol=1e-7 + 1e-6 * np.abs(other).max()))

    if same(given.flat, true.flat):
        return ""
    if same(given.flat, -true.flat):
        return "Your gradient has the wrong sign, so steps go uphill. The error is p − y."
    if same(given.flat, rows * true.flat):
        return (
            f"Your gradient is {rows:,} times too large: take the mean over the rows, not the sum."
        )
    name, yours, right = (
        ("db", given.b, true.b) if same(given.w, true.w) else ("dw", given.w, true.w)
    )
    formula = "the mean of p − y" if name == "db" else "the mean of (p − y) times each feature"
    return f"Your {name} is {_few(yours)} where the true one is {_few(right)}: {formula}."


def _few(values: Any) -> str:
    flat = np.ravel(values)
    listed = ", ".join(f"{value:.3g}".replace("-", "−") for value in flat[:4])
    return listed if len(flat) == 1 else f"[{listed}{', …' if len(flat) > 4 else ''}]"
