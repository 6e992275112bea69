"""Newton's method: fit a parabola to the objective, jump to its lowest point, repeat."""

import math
from typing import Literal

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver.curvature import Exact, Rough
from logreg_core.solver.objective import Objective

# "running off": the loss has stopped falling, or is nearly 0, and yet the weights keep growing.
Outcome = Literal["converged", "running off", "not converged"]

TOLERANCE = 1e-7  # on the length of the last step, in the solver's coordinates
MOST_WEIGHTS = 3000  # for a Hessian, whose memory grows as the square of their number
_MOST_STEPS, _MOST_HESSIANS = 3000, 200
_DEAR = 5  # from this cost of a Hessian on, try to do without one


def minimize(
    objective: Objective, theta: Floats, tolerance: float = TOLERANCE, watch: bool = False
) -> tuple[Floats, Outcome]:
    """The lowest point, from a start at theta. With `watch`, stop if the weights run off."""
    cost = _hessian_cost(objective)
    gradient, hessian = objective.derivatives(theta, curved=cost < _DEAR)
    curvature = Rough(objective) if hessian is None else Exact(objective, hessian)
    gains: list[float] = []  # what each step promised, since the last Hessian
    hessians = 0
    for _ in range(_MOST_STEPS):
        step = curvature.step(theta, gradient)
        gain = -_slope(objective, theta, step, gradient)
        length = math.sqrt(step.dot(step))
        fresh = hessian is not None
        if not math.isfinite(gain + length) or hessians > _MOST_HESSIANS:
            break
        # An exact Newton step squares the error, so it can be the last from further away.
        enough = max(tolerance, 1e-5) if fresh else tolerance
        if length < enough and gain < enough * 1e-3 * (1 if fresh else 10):
            return theta + step, _verdict(objective, gradient, step, hessian)
        if watch and length > 0.01 and gain < 1:
            if gain < 1e-8 or (length > 1 and objective.value(theta) < 0.6):
                return theta, "running off"
        elif gain < 1e-17:  # all that is left is rounding
            return theta + step, _verdict(objective, gradient, step, hessian)

        gains.append(gain)
        curved = cost == 0 or _worth_measuring(gains, length / tolerance, cost)
        taken = _advance(objective, theta, step, gain, length, curved)
        if taken is None:
            if fresh or cost == math.inf:
                break
            taken = (0 * step, *objective.derivatives(theta, curved=True))
        step, new_gradient, hessian = taken
        if hessian is None:
            curvature.learn(step, new_gradient - gradient)
        else:
            curvature, gains, hessians = Exact(objective, hessian), [], hessians + 1
        theta, gradient = theta + step, new_gradient
    return theta, "not converged"


def _verdict(
    objective: Objective, gradient: Floats, step: Floats, hessian: Floats | None
) -> Outcome:
    """A short step proves nothing if it ignored a slope along a direction too flat to measure."""
    if hessian is None or objective.lasso is not None:
        return "converged"
    ignored = gradient + hessian.dot(step)
    return (
        "converged" if ignored.dot(ignored) <= 1e-21 * hessian.trace() + 1e-24 else "not converged"
    )


def _slope(objective: Objective, theta: Floats, step: Floats, gradient: Floats) -> float:
    """How the objective would change over the step, if the gradient held all the way."""
    if objective.lasso is None:
        return float(gradient.dot(step))
    target = theta + step
    return float(gradient.dot(target - theta) + objective.lasso.dot(abs(target) - abs(theta)))


def _advance(
    objective: Objective, theta: Floats, step: Floats, gain: float, length: float, curved: bool
) -> tuple[Floats, Floats, Floats | None] | None:
    """The step, shortened until it leads downhill, and the derivatives where it lands."""
    gradient, hessian = objective.derivatives(theta + step, curved)
    # The slope on arrival usually shows that the loss fell, which saves computing the loss.
    if _slope(objective, theta, step, gradient) <= (gain / 2 if length < 0.5 else 0):
        return step, gradient, hessian
    start = objective.value(theta) * (1 + 1e-14)
    share = 1.0
    while not objective.value(theta + share * step) <= start - share * gain / 100:
        share /= 4
        if share * length < 1e-14:
            return None
    if share < 1:
        gradient, hessian = objective.derivatives(theta + share * step, curved)
    return share * step, gradient, hessian


def _hessian_cost(objective: Objective) -> float:
    """Roughly how many gradients take as long as one Hessian. It affects speed alone."""
    size, (scores, width), n = objective.size, objective.shape, len(objective.y)
    if size > MOST_WEIGHTS:
        return math.inf
    if size**2 * (n + 10 * size) < 200_000:
        return 0  # so small that the time goes on calling NumPy, not on arithmetic
    hessian = size * (n * (size + 40) + 8 * size**2) / 60
    gradient = n * (width * (0.3 + scores / 20) + 5 * scores) + 50_000
    return hessian / gradient


def _worth_measuring(gains: list[float], distance: float, cost: float) -> bool:
    """Whether, at the recent pace, the steps still to go would cost more than a new Hessian."""
    span = 1 if cost < _DEAR else 4
    if len(gains) <= span:
        return False
    pace = math.log(gains[-1 - span] / gains[-1]) / (2 * span) if min(gains) > 0 else 0
    slow = pace * (cost + 3) < math.log(max(distance, 10))
    return slow and len(gains) > cost / 3


def warm_start(objective: Objective, stride: int = 13) -> Floats:
    """On many rows, the fit to a few of them is a cheap start close to the answer."""
    A, y, (scores, width) = objective.A, objective.y, objective.shape
    if len(y) < stride * max(300, 30 * width, 60 * scores):
        return np.zeros(objective.size)
    # A little L2 keeps the sample's weights finite even if it is separable or lacks a class.
    ridge = 0.25 + (
        np.zeros(objective.size) if objective.ridge is None else objective.ridge / stride
    )
    lasso = None if objective.lasso is None else objective.lasso / stride
    sample = type(objective)(A[:, ::stride].copy("K"), y[::stride].copy(), scores, ridge, lasso)
    return minimize(sample, warm_start(sample), tolerance=0.03)[0]
