"""How far fitted weights stray from the true ones, just by the luck of the sample.

The more sharply the loss curves around its lowest point, the better that point is pinned down:
the weights' covariance is the inverse of the Hessian there.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from logreg_core._checks import as_examples
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.inputs import as_sample_weight, list_names
from logreg_core.solver._curvature import plain_inverse
from logreg_core.solver._newton import MOST_WEIGHTS
from logreg_core.solver._problem import Problem
from logreg_core.solver._solution import solve_problem
from logreg_core.summary import Summary

__all__ = ["NOT_CONVERGED", "SEPARATED", "Peak", "Summary", "find_peak", "no_summary", "summarize"]

SEPARATED = "the classes are separated, so no best weights exist"
NOT_CONVERGED = "the fit has not converged"


def summarize(data: Dataset, model: Model) -> Summary:
    """Standard errors, tests and intervals for a converged fit with no penalty.

    Raises ValueError, with the reason, if there are none, as when columns repeat each other.
    """
    X, y, w, b = as_examples(data.X, data.y, *model)
    problem = Problem(X, y, as_sample_weight(data.counts, len(y)))
    if isinstance(peak := find_peak(problem, Model(w, b)), str):
        raise no_summary(peak)
    summary = peak.summary(data.features, data.classes)
    off = np.abs(_against_first(Model(w, b)) - summary.weights) / summary.standard_errors
    if (off > 1e-3 * (1 + np.abs(summary.z))).any():
        raise no_summary("these are not the weights that fit best with no penalty")
    return summary


def no_summary(reason: str) -> ValueError:
    return ValueError(f"There are no standard errors, because {reason}.")


class Peak(NamedTuple):
    """The top of the likelihood: all that a summary needs, and none of the rows."""

    model: Model
    hessian: Floats  # on features that are centered and scaled by the next two
    center: Floats
    spread: Floats
    bias: bool
    log_likelihood: float
    totals: Floats  # the cases in each class

    def summary(self, features: Sequence[str], classes: Sequence[str]) -> Summary:
        # Leave out the reference class, whose weights are held at 0, and a bias that is not fitted.
        others, width, first = len(classes) - 1, len(features) + 1, 1 - self.bias
        blocks = self.hessian[-others * width :, -others * width :].reshape((others, width) * 2)
        blocks = blocks[:, first:, :, first:]
        covariance = _invert(blocks, ["(bias)", *features][first:])
        own = covariance.diagonal(axis1=0, axis2=2).T  # each class's own block
        errors = np.sqrt(own.diagonal(axis1=1, axis2=2))[:, self.bias :] / self.spread
        if self.bias:  # undo the centering
            mix = np.concatenate(([1.0], -self.center / self.spread))
            errors = np.concatenate((errors, np.sqrt(own.dot(mix).dot(mix))[:, np.newaxis]), axis=1)
        weights, cases = _against_first(self.model)[:, : width - first], float(self.totals.sum())
        shares = self.totals / cases if self.bias else np.full(len(classes), 1 / len(classes))
        null = float(self.totals.dot(np.log(shares)))
        cases = int(cases) if cases.is_integer() else cases
        return Summary(
            tuple(features), tuple(classes), weights, errors, self.log_likelihood, null, cases
        )


def find_peak(problem: Problem, near: Model) -> Peak | str:
    """The peak, or the reason that there is none. From the best weights it takes one step."""
    if problem.size > MOST_WEIGHTS:
        return f"the model has more than {MOST_WEIGHTS:,} weights"
    solution = solve_problem(problem, near, confirm=True)
    if solution.status == "separated":
        return SEPARATED
    if solution.hessian is None:
        return NOT_CONVERGED
    model, hessian = solution.model, solution.hessian * problem.unit
    height = -problem.value(problem.to_theta(model)) * problem.unit
    return Peak(
        model, hessian, problem.center, problem.spread, problem.bias, height, problem.totals
    )


def _against_first(model: Model) -> Floats:
    rows = model.flat.reshape(len(model.w) + 1, -1).T
    return rows if model.binary else rows[1:] - rows[0]


def _invert(blocks: Floats, names: list[str]) -> Floats:
    hessian = blocks.reshape(len(blocks) * len(names), -1)
    if (covariance := plain_inverse(hessian)) is not None:
        return covariance.reshape(blocks.shape)
    sizes = np.sqrt(hessian.diagonal())
    sizes = np.where(sizes > 0, sizes, 1)
    values, vectors = np.linalg.eigh(hessian / sizes / sizes[:, np.newaxis])
    if (flat := values <= 1e-12 * values[-1]).any():
        involved = np.abs(vectors[:, flat]).reshape(len(blocks), len(names), -1).max(axis=(0, 2))
        columns = [
            repr(names[at]) for at in np.flatnonzero(involved > 1e-4) if names[at] != "(bias)"
        ]
        problem = "never varies" if len(columns) == 1 else "are constant or repeat each other"
        raise no_summary(f"{list_names(columns)} {problem}")
    root = vectors / np.sqrt(values) / sizes[:, np.newaxis]
    return (root @ root.T).reshape(blocks.shape)
