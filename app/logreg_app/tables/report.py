"""A fit's result: as values ready for JSON, and as a table to read."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_app.plurals import counted
from logreg_app.tables.choices import Prepared
from logreg_app.tables.text import listed
from logreg_core.arrays import Floats
from logreg_core.datasets import Dataset
from logreg_core.loss import CROSS_ENTROPY, LOG_LOSS
from logreg_core.metrics import accuracy
from logreg_core.model import classes_from_scores, score
from logreg_core.odds import odds
from logreg_core.penalty import Penalty
from logreg_core.softmax import top_scoring_class
from logreg_core.solver import Solution


def summarize(prepared: Prepared, penalty: Penalty, solution: Solution) -> dict[str, Any]:
    data = prepared.data
    z = score(data.X, solution.w, solution.b)

    def by_feature(w: Floats) -> dict[str, float]:
        return dict(zip(data.features, (w + 0.0).tolist(), strict=True))  # no -0.0

    bias: float | dict[str, float]
    weights: dict[str, Any]
    if z.ndim == 1:
        bias, weights = float(solution.b), by_feature(solution.w)
        predicted, loss = classes_from_scores(z), float(LOG_LOSS.values(z, data.y).mean())
    else:
        bias = dict(zip(data.classes, np.asarray(solution.b).tolist(), strict=True))
        weights = dict(zip(data.classes, map(by_feature, solution.w.T), strict=True))
        predicted, loss = top_scoring_class(z), float(CROSS_ENTROPY.values(z, data.y).mean())
    return {
        "status": solution.status,
        "target": prepared.target,
        "classes": list(data.classes),
        "positive": prepared.positive,
        "penalty": penalty.kind or "none",
        "C": penalty.C if penalty.kind else None,
        "rows_used": len(data.y),
        "rows_dropped": prepared.rows_dropped,
        "bias": bias,
        "weights": weights,
        "accuracy": accuracy(data.y, predicted),
        "log_loss": loss,
        "notes": [
            *status_notes(solution, data.features),
            *unit_notes(data, penalty),
            *prepared.notes,
        ],
    }


def status_notes(solution: Solution, features: tuple[str, ...]) -> list[str]:
    if solution.status == "converged":
        return []
    if solution.status != "separated":
        return ["The fit stopped short of the best weights. A stronger L2 penalty usually helps"]
    culprits = listed([features[j] for j in solution.separating], most=len(features))
    how = "The classes are perfectly" if solution.complete else "Some rows are perfectly"
    return [
        f"{how} separated by {culprits}, so no finite weights are best and the size of these "
        "is arbitrary. An L2 penalty gives one finite answer"
    ]


def is_zero_or_one(X: Floats) -> NDArray[np.bool_]:
    """For each feature, whether it marks a category rather than measuring something."""
    return np.asarray(np.isin(X, (0, 1)).all(axis=0))


def flattened(data: Dataset, penalty: Penalty) -> list[int]:
    """Measurements in units so small that the large weight they need is penalized away."""
    if penalty.kind is None:
        return []
    rows, glimpse = len(data.y), data.X[:: 1 + len(data.y) // 5000]
    spread, measured = glimpse.std(axis=0), ~is_zero_or_one(glimpse)
    # The data pulls on a weight with about rows * variance / 4, and L2 pulls back with 1 / C.
    outweighed = rows * spread**2 * penalty.C < 40
    return np.flatnonzero(measured & (spread > 0) & (spread < 0.1) & outweighed).tolist()


def unit_notes(data: Dataset, penalty: Penalty) -> list[str]:
    names = [data.features[j] for j in flattened(data, penalty)]
    advice = "Raise C, or use no penalty"
    return [
        f"The penalty weighs heavily on {listed(names)}, whose numbers are small. {advice}"
    ] * bool(names)


def as_text(summary: dict[str, Any], prepared: Prepared, description: str) -> str:
    data = prepared.data
    if prepared.positive is None:
        goal = f"{prepared.target}: softmax over {len(data.classes)} classes"
        rows = [["", *data.classes], ["(bias)", *(f"{b:.4g}" for b in summary["bias"].values())]]
        for name in data.features:
            rows.append([name, *(f"{w[name]:.4g}" for w in summary["weights"].values())])
    else:
        goal = f"{prepared.target}: {prepared.positive} (positive) against {data.classes[0]}"
        rows = [["", "weight", "odds ratio"], ["(bias)", f"{summary['bias']:.4g}", ""]]
        rows += [[name, f"{w:.4g}", f"{odds(w):.5g}"] for name, w in summary["weights"].items()]

    penalty = "none"
    if summary["C"] is not None:
        penalty = f"{summary['penalty'].upper()}, C = {summary['C']:g}"
    baseline = np.bincount(data.y).max() / len(data.y)
    lines = [
        f"Read {description}",
        "",
        f"Target    {goal}",
        f"Used      {counted(summary['rows_used'], 'row')}; {summary['rows_dropped']:,} left out",
        f"Penalty   {penalty}",
        f"Status    {summary['status']}",
        "",
        *_aligned(rows),
        "",
        f"Accuracy  {summary['accuracy']:.1%} on these rows; "
        f"always guessing the largest class gets {baseline:.1%}",
        f"Log loss  {summary['log_loss']:.3f}",
    ]
    if summary["notes"]:
        lines += ["", "Notes", *(f"- {note}" for note in summary["notes"])]
    return "\n".join(lines)


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "   ".join([name.ljust(first), *map(str.rjust, figures, widths)]).rstrip()
        for name, *figures in rows
    ]
