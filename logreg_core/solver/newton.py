"""Newton's method: fit a parabola to the objective, jump to its lowest point, repeat."""

import math
from typing import Literal

from logreg_core.arrays import Floats
from logreg_core.solver.curvature import Exact, Rough
from logreg_core.solver.objective import Objective

# "running off": the loss has stopped falling, or is nearly 0, and yet the weights keep growing.
Outcome = Literal["converged", "running off", "not converged"]

TOLERANCE = 3e-7  # on the length of the last step, in the solver's coordinates
MOST_WEIGHTS = 3000  # for a Hessian, whose memory grows as the square of their number
_MOST_STEPS, _MOST_HESSIANS = 3000, 200
DEAR = 5  # from this cost of a Hessian on, try to do without one


def minimize(
    objective: Objective,
    theta: Floats,
    guess: Exact | Rough | None = None,
    tolerance: float = TOLERANCE,
    watch: bool = False,
) -> tuple[Floats, Outcome]:
    """The lowest point, from a start at theta and perhaps a guess at the curvature there.

    With `watch`, it stops early if the weights run off.
    """
    cost = hessian_cost(objective)
    gradient, hessian = objective.derivatives(theta, curved=guess is None and cost < math.inf)
    curvature = (guess or Rough(objective)) if hessian is None else Exact(objective, hessian)
    gains: list[float] = []  # what each step promised, since the last Hessian
    hessians = 0
    for _ in range(_MOST_STEPS):
        step = curvature.step(theta, gradient)
        gain = -_slope(objective, theta, step, gradient)
        length = math.sqrt(step.dot(step))
        fresh = hessian is not None
        if not math.isfinite(gain + length) or hessians > _MOST_HESSIANS:
            break
        short = length < _last_step(tolerance, fresh, len(gains))
        # A wild outlier makes steps short long before the end; they then gain too much.
        if short and 0 <= gain <= 1000 * len(objective.y) * length**2:
            return theta + step, _verdict(objective, gradient, step, hessian)
        if watch and length > 0.01 and gain < 1:
            if gain < 1e-8 or (length > 1 and objective.value(theta) < 0.6):
                return theta, "running off"
        elif abs(gain) < 1e-17 + 1e-15 * length:  # all that is left is rounding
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


def _last_step(tolerance: float, fresh: bool, since_hessian: int) -> float:
    """How short a step must be to be the last."""
    if fresh:  # an exact Newton step squares the error
        return max(tolerance, 1e-4)
    return tolerance if since_hessian < 12 else tolerance / 10  # slow progress leaves more to go


def _verdict(
    objective: Objective, gradient: Floats, step: Floats, hessian: Floats | None
) -> Outcome:
    """A short step proves nothing if it ignored a slope along a direction too flat to measure."""
    if hessian is None or objective.lasso is not None:
        return "converged"
    ignored = gradient + hessian.dot(step)
    negligible = 1e-21 * (100 + hessian.trace())
    return "converged" if ignored.dot(ignored) <= negligible else "not converged"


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
    if _slope(objective, theta, step, gradient) <= (gain / 2 if length < 1 else 0):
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


def hessian_cost(objective: Objective) -> float:
    """Roughly how many gradients take as long as one Hessian. It affects speed alone."""
    size, (scores, width), n = objective.size, objective.shape, len(objective.y)
    if size > MOST_WEIGHTS:
        return math.inf
    if size**2 * (n + 10 * size) < 200_000:
        return 0  # so small that the time goes on calling NumPy, not on arithmetic
    solves = 8 if objective.lasso is None else 8 + size / 2  # the lasso tries many sets of signs
    hessian = size * (n * (size + 40) + solves * size**2) / 60
    gradient = n * (width * (0.3 + scores / 20) + 5 * scores) + 50_000
    return hessian / gradient


def _worth_measuring(gains: list[float], distance: float, cost: float) -> bool:
    """Whether, at the recent pace, the steps still to go would cost more than a new Hessian."""
    span = 1 if cost < DEAR else 4
    if len(gains) <= span:
        return False
    pace = math.log(gains[-1 - span] / gains[-1]) / (2 * span) if min(gains) > 0 else 0
    slow = pace * (cost + 3) < math.log(max(distance, 10))
    return slow and len(gains) > cost / 3
