"""A score for every case of a table, from a model that never saw that case."""

import numpy as np

from logreg_app.reports.fit import best_fit
from logreg_app.training.snapshot import Snapshot
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.split import hold_out

PARTS = 4


def _joined(parts: list[Dataset]) -> Dataset:
    first, counts = parts[0], [part.counts for part in parts if part.counts is not None]
    X, y = np.vstack([part.X for part in parts]), np.concatenate([part.y for part in parts])
    return Dataset(X, y, first.features, first.classes, np.concatenate(counts) if counts else None)


def quarters(data: Dataset) -> list[Dataset]:
    """With the same mix of classes in each. The first is the one that Your data holds out."""
    parts = []
    for left in range(PARTS, 1, -1):
        data, held, _ = hold_out(data, 1 / left)
        parts.append(held)
    return [*parts, data]


def held_out_scores(data: Dataset) -> Snapshot:
    """Each quarter is scored by the usual fit to the other three. That score is its one feature."""
    parts = quarters(data)
    fits = (best_fit(_joined(parts[:k] + parts[k + 1 :]), None)[1] for k in range(PARTS))
    z = np.concatenate([fit.model.scores(part.X) for fit, part in zip(fits, parts, strict=True)])
    every, order = _joined(parts), np.argsort(z)  # in order, they are quicker to group
    counts = None if every.counts is None else every.counts[order]
    scores = Dataset(z[order, np.newaxis], every.y[order], ("score",), data.classes, counts)
    return Snapshot(scores, Model(np.ones(1), 0.0))
