"""What the plain functions ask of their arguments, kept here so that the math reads clearly."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Bias, Floats, Indices, Labels
from logreg_core.inputs import as_features, as_labels, sort_classes

_ROUNDED = 0.02  # how far from 1 a row of probabilities may add up, if they were typed in


def as_inputs(X: ArrayLike, w: ArrayLike, b: ArrayLike) -> tuple[Floats, Floats, Bias]:
    """A table, or just one row, with weights that fit it."""
    w, b = np.asarray(w, np.float64), np.asarray(b, np.float64)
    if w.ndim not in (1, 2) or w.shape[1:] == (1,):
        raise ValueError(
            f"w must have shape (features,), or (features, classes) for softmax, not {w.shape}"
        )
    if b.size != math.prod(w.shape[1:]) or b.ndim > 1:
        wanted = "one number" if w.ndim == 1 else f"a number for each of {w.shape[1]} classes"
        raise ValueError(f"b must be {wanted}, but found shape {b.shape}")
    if not (np.isfinite(w).all() and np.isfinite(b).all()):
        raise ValueError(f"w and b must be finite, but found w = {w} and b = {b}")
    one_row = np.ndim(X) == 1 and np.shape(X) == w.shape[:1]
    X = as_features(np.reshape(X, (1, -1)))[0] if one_row else as_features(X, allow_empty=True)
    if X.shape[-1] != len(w):
        raise ValueError(f"w must have a weight for each of {X.shape[-1]} features, not {len(w)}")
    return X, w, b.item() if w.ndim == 1 else b


def for_two_classes(w: ArrayLike) -> ArrayLike:
    if np.ndim(w) > 1 and np.shape(w)[1] > 1:
        raise ValueError("This is for two classes; for more, use softmax(score(X, w, b))")
    return w


def as_examples(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: ArrayLike
) -> tuple[Floats, Indices, Floats, Bias]:
    """A table and its classes, with weights that fit both."""
    X, w, b = as_inputs(X, w, b)
    X = np.atleast_2d(X)
    return X, as_class_numbers(y, len(X), 2 if w.ndim == 1 else w.shape[1]), w, b


def as_class_numbers(y: ArrayLike, rows: int, classes: float = math.inf) -> Indices:
    """y as one of 0, 1, ... for each row."""
    labels = as_labels(y, rows)
    if labels.dtype.kind == "O":
        labels = np.array(labels.tolist())
    if (wrong := _not_a_class_number(labels, classes)) is not None:
        wanted = "0 or 1" if classes == 2 else "a class number (0, 1, 2, ...)"
        below = f" below {classes}" if 2 < classes < math.inf else ""
        raise ValueError(
            f"y must be {wanted}{below} in every row, "
            f"but found {labels.item(wrong)!r} in row {wrong}"
        )
    return labels.astype(np.intp, copy=False)


def _not_a_class_number(labels: Labels, classes: float) -> int | None:
    """The first row that holds something else."""
    if labels.dtype.kind not in "biuf":
        return 0
    fine = (labels >= 0) & (labels < classes)
    if labels.dtype.kind == "f":
        fine &= labels == labels.round()
    return None if fine.all() else int(fine.argmin())


def count_classes(y: Indices, counts: Floats | None = None) -> Floats:
    """The cases in each class, of which none may be skipped."""
    if y.max() >= len(y):  # a huge number would take as much memory, only to be refused
        y = np.minimum(y, len(y))
    totals = np.bincount(y, counts, minlength=2)
    if np.count_nonzero(totals) < len(totals):
        lack = "is missing" if counts is None else "is missing, or has a weight of zero"
        raise ValueError(f"Every class needs an example, but class {totals.argmin()} {lack}")
    return totals.astype(np.float64)


def as_decisions(values: ArrayLike, name: str, rows: int | None = None) -> Labels:
    """Labels of any kind, but not probabilities or scores."""
    labels = as_labels(values, rows, name)
    if labels.dtype.kind == "O":
        sort_classes(labels, name)  # refuses gaps and mixed kinds
        labels = np.array(labels.tolist())
    if labels.dtype.kind == "f":
        whole = np.isfinite(labels) & (labels == labels.round())
        if not whole.all():
            row = int(whole.argmin())
            raise ValueError(
                f"{name} must hold classes, not probabilities or scores, "
                f"but found {labels[row]} in row {row}"
            )
    return labels


def as_answers(y: ArrayLike, predicted: ArrayLike) -> tuple[Labels, Labels]:
    """The true classes and the predicted ones."""
    y = as_decisions(y, "y")
    predicted = as_decisions(predicted, "predicted", len(y))
    if (y.dtype.kind in "biuf") != (predicted.dtype.kind in "biuf"):
        raise ValueError(
            f"y and predicted must hold labels of one kind, "
            f"but found {y.item(0)!r} and {predicted.item(0)!r}"
        )
    return y, predicted


def place_among(labels: Labels, classes: int) -> Indices:
    """Class numbers stay as they are. Other labels are numbered in sorted order."""
    if _not_a_class_number(labels, classes) is None:
        return labels.astype(np.intp, copy=False)
    found, places = sort_classes(labels)
    if len(found) != classes:
        raise ValueError(
            f"Expected labels of {classes} classes, but found {len(found)}: {found[:10].tolist()}"
        )
    return places


def from_0_to_1(p: ArrayLike) -> Floats:
    p = np.asarray(p, np.float64)
    if not (valid := (p >= 0) & (p <= 1)).all():
        raise ValueError(f"A probability must be from 0 to 1, but found {p[~valid][0]:g}")
    return p


def as_probabilities(p: ArrayLike, rows: int) -> Floats:
    """A column for each class. A single column is taken as the second class's of two."""
    p = from_0_to_1(p)
    if p.ndim not in (1, 2) or len(p) != rows:
        raise ValueError(f"p must have a row for each of {rows} labels, but found shape {p.shape}")
    if p.size == rows:
        return np.column_stack([1 - p, p])
    if (off := np.abs(p.sum(axis=1) - 1) > _ROUNDED).any():
        row = off.argmax()
        raise ValueError(f"Each row of p must add up to 1, but row {row} gives {p[row].sum():g}")
    return p


def positive(value: float, name: str) -> float:
    if not isinstance(value, Real) or not 0 < value < math.inf:
        raise ValueError(f"{name} must be a number above 0, not {value!r}")
    return value


def whole(value: int, name: str, least: int) -> int:
    if not isinstance(value, Real) or not value >= least or value % 1 != 0:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(value)
