"""The exact fit to a prepared table, and what must be said about it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logreg_app.tables import Prepared
from logreg_app.tables.text import listed
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.inference import Summary, summarize
from logreg_core.penalty import NO_PENALTY, Penalty
from logreg_core.solver import Solution, solve

_IF_SEPARATED = Penalty("l2", 1.0)


@dataclass(frozen=True, eq=False)
class Fit:
    prepared: Prepared
    penalty: Penalty  # the one that was used
    solution: Solution
    separation: Solution | None  # the fit with no penalty, if it was found to be separated
    summary: Summary | None
    why_no_summary: str
    notes: tuple[str, ...]  # about the fit, the separation first

    @property
    def model(self) -> Model:
        return self.solution.model


def fit_table(prepared: Prepared, penalty: Penalty | None = None) -> Fit:
    used, solution, separation, notes = best_fit(prepared.data, penalty)
    summary, why = _summary(prepared.data, used, solution, separation is not None)
    return Fit(prepared, used, solution, separation, summary, why, tuple(notes))


def best_fit(
    data: Dataset, penalty: Penalty | None
) -> tuple[Penalty, Solution, Solution | None, list[str]]:
    """With no penalty chosen: maximum likelihood, or L2 at C = 1 if the table is separated."""
    used, notes = penalty or NO_PENALTY, []
    solution = solve(data.X, data.y, used, data.counts)
    separation = solution if solution.status == "separated" else None
    if separation:
        remedy = "The size of these is arbitrary; an L2 penalty gives one finite answer"
        if penalty is None:
            used, remedy = _IF_SEPARATED, "This is the fit with an L2 penalty at C = 1 instead"
            solution = solve(data.X, data.y, used, data.counts)
        culprits = ", ".join(data.features[j] for j in separation.separating)
        who = "The classes are" if separation.complete else "Some rows are"
        notes.append(
            f"{who} perfectly separated by {culprits}, so no finite weights are best. {remedy}"
        )
    if solution.status == "not converged":
        notes.append(
            "The fit stopped short of the best weights. A stronger L2 penalty usually helps"
        )
    if small := [data.features[j] for j in _flattened(data, used)]:
        notes.append(
            f"The penalty weighs heavily on {listed(small)}, whose numbers are small. "
            "A larger C weakens it"
        )
    return used, solution, separation, notes


def _summary(
    data: Dataset, penalty: Penalty, solution: Solution, separated: bool
) -> tuple[Summary | None, str]:
    if separated:
        reason = "a separated table has no best weights for them to describe"
    elif penalty.kind:
        reason = "a penalty pulls the weights toward 0, and the usual formulas would mislead"
    elif solution.status != "converged":
        reason = "the fit did not converge"
    else:
        try:
            return summarize(data, solution.model), ""
        except ValueError as error:
            return None, str(error)
    return None, f"There are no standard errors, p-values or intervals, because {reason}."


def is_zero_or_one(X: Floats) -> NDArray[np.bool_]:
    """For each feature, whether it marks a category rather than measuring something."""
    return np.asarray(((X == 0) | (X == 1)).all(axis=0))


def usual_steps(X: Floats) -> list[float]:
    """A weight per gram says little, so a step is 1, or a power of ten near its spread."""
    glimpse = X[:: 1 + len(X) // 5000]
    spreads, whole = glimpse.std(axis=0), (glimpse % 1 == 0).all(axis=0)
    return [
        1.0
        if (is_whole or not spread or spread > 0.3) and spread < 10
        else 10.0 ** math.floor(math.log10(spread))
        for spread, is_whole in zip(spreads.tolist(), whole.tolist(), strict=True)
    ]


def _flattened(data: Dataset, penalty: Penalty) -> list[int]:
    """Measurements in units so small that the large weight they need is penalized away."""
    if penalty.kind is None:
        return []
    glimpse = data.X[:: 1 + len(data.y) // 5000]
    spread, measured = glimpse.std(axis=0), ~is_zero_or_one(glimpse)
    # The data pulls on a weight with about cases * variance / 4, and L2 pulls back with 1 / C.
    outweighed = data.cases * spread**2 * penalty.C < 40
    return np.flatnonzero(measured & (spread > 0) & (spread < 0.1) & outweighed).tolist()
