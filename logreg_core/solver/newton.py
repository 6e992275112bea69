"""Newton's method: fit a parabola to the objective, jump to its lowest point, repeat."""

import math
from typing import Literal, NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver.curvature import Curvature, clearly_full_rank, inverse
from logreg_core.solver.problem import Problem

TOLERANCE = 2e-7  # on the length of the last step, in the solver's coordinates
MOST_STEPS = 3000
MOST_WEIGHTS = 3000  # for a Hessian, whose memory grows as the square of their number
_MOST_HESSIANS = 200
_STRIDE = 13  # a prime, so that a repeating pattern in the rows is unlikely to fall in step


class Stop(NamedTuple):
    theta: Floats
    # "running off": the loss has stopped falling, or is nearly 0, and yet the weights keep growing.
    reason: Literal["converged", "running off", "not converged"]
    steps: int
    hessian: Floats | None = None  # at theta, after converging with no penalty


def minimize(
    problem: Problem,
    theta: Floats | None = None,
    tolerance: float = TOLERANCE,
    most_steps: int = MOST_STEPS,
    watch: bool = False,
) -> Stop:
    """The lowest point, perhaps from a given start. With `watch`, it stops if weights run off."""
    cost = _hessian_cost(problem)
    # With no penalty it ends on a Hessian, which confirms the answer and gives standard errors,
    # unless that would take seconds, and longer than all the rest.
    affordable = cost < 50 or problem.size**2 * len(problem.y) < 2e10 or theta is not None
    confirm, confirming = not problem.penalized and cost < math.inf and affordable, False
    theta, curvature = _start(problem, cost, theta)
    gradient, hessian = problem.derivatives(theta, curved=curvature is None)
    gains: list[float] = []  # what each step promised, since the last Hessian
    hessians = steps = 0
    while steps < most_steps and hessians < _MOST_HESSIANS:
        if hessian is not None:
            curvature, gains, hessians = Curvature(problem, hessian.copy()), [], hessians + 1
        assert curvature is not None
        step, steps = curvature.step(theta, gradient), steps + 1
        gain, length = -_slope(problem, theta, step, gradient), math.sqrt(step.dot(step))
        if not math.isfinite(gain + length):
            break
        # Slow progress leaves more to go, and a tiny p-value magnifies any error in the weights.
        enough = tolerance / 10 if len(gains) >= 12 or confirm else tolerance
        if hessian is not None:  # an exact Newton step squares the error
            enough = max(tolerance, math.sqrt(enough) / 4)
        # A wild outlier makes steps short long before the end; they then gain too much.
        done = length < enough and 0 <= gain <= 1000 * len(problem.y) * length**2
        if watch and length > 0.01 and gain < 1 and not done:
            if gain < 1e-8 or (length > 1 and problem.value(theta) < 0.6):
                return Stop(theta, "running off", steps)
        elif abs(gain) < 1e-17 + 1e-15 * length:  # all that is left is rounding
            done = True
        if done and (confirming or not confirm or (hessian is not None and length < 1e-9)):
            if hessian is not None and problem.lasso is None:
                # A short step proves nothing if it ignored a direction too flat to measure.
                ignored = gradient + curvature.hessian.dot(step)
                if ignored.dot(ignored) > 1e-21 * (100 + hessian.trace()):
                    return Stop(theta + step, "not converged", steps)
            return Stop(theta + step, "converged", steps, hessian if confirm else None)

        if steps == 1 and problem.binary and hessian is not None and not theta.any():
            # The loss bends most at 0, so a first step falls short, the more so the more it gains.
            step, gain = step * (1 + gain / len(problem.y)), gain * (1 + gain / len(problem.y))
        gains.append(gain)
        confirming = done
        curved = done or _worth_measuring(gains, length / max(tolerance, 1e-15), cost)
        new_gradient, new_hessian = problem.derivatives(theta + step, curved)
        # The slope on arrival usually shows that the loss fell, which saves computing the loss.
        fell = done or _slope(problem, theta, step, new_gradient) <= (gain / 2 if length < 1 else 0)
        if not fell and (share := _backtrack(problem, theta, step, gain, length)) < 1:
            if share == 0 and (hessian is not None or cost == math.inf):
                break
            step = share * step
            new_gradient, new_hessian = problem.derivatives(theta + step, curved or share == 0)
        curvature.learn(step, new_gradient - gradient)
        theta, gradient, hessian = theta + step, new_gradient, new_hessian
    return Stop(theta, "not converged", steps)


def _slope(problem: Problem, theta: Floats, step: Floats, gradient: Floats) -> float:
    """How the objective would change over the step, if the gradient held all the way."""
    if problem.lasso is None:
        return float(gradient.dot(step))
    target = theta + step
    return float(gradient.dot(target - theta) + problem.lasso.dot(abs(target) - abs(theta)))


def _backtrack(problem: Problem, theta: Floats, step: Floats, gain: float, length: float) -> float:
    """The share of the step that leads downhill, which may be 0."""
    start, share = problem.value(theta) * (1 + 1e-14), 1.0
    while not problem.value(theta + share * step) <= start - share * gain / 100:
        share /= 4
        if share * length < 1e-14:
            return 0
    return share


def _hessian_cost(problem: Problem) -> float:
    """Roughly how many gradients take as long as one Hessian. It affects speed alone."""
    size, (scores, width), n = problem.size, problem.shape, len(problem.y)
    if size > MOST_WEIGHTS:
        return math.inf
    if size**2 * (n + 10 * size) < 200_000:
        return 0  # so small that the time goes on calling NumPy, not on arithmetic
    solves = 8 if problem.lasso is None else 8 + size / 2  # L1 tries many sets of signs
    hessian = size * (n * (size + 40) + solves * size**2) / 60
    return hessian / (n * (width * (0.3 + scores / 20) + 5 * scores) + 50_000)


def _worth_measuring(gains: list[float], distance: float, cost: float) -> bool:
    """Whether, at the recent pace, the steps still to go would cost more than a new Hessian."""
    span = 1 if cost < 5 else 4
    if len(gains) <= max(span, cost / 3):
        return cost == 0
    pace = math.log(gains[-1 - span] / gains[-1]) / (2 * span) if min(gains) > 0 else 0
    return pace * (cost + 3) < math.log(max(distance, 10))


def _start(problem: Problem, cost: float, theta: Floats | None) -> tuple[Floats, Curvature | None]:
    """Weights to begin at, and a guess at the curvature there if it is better not measured."""
    (scores, width), n = problem.shape, len(problem.y)
    if theta is not None:
        if cost < math.inf:
            return theta, None
    elif n < _STRIDE * max(300, 30 * width, 60 * scores):
        theta = np.zeros(problem.size)
    else:
        sample = problem.sample(_STRIDE)
        theta = minimize(sample, tolerance=0.03).theta
        if cost < math.inf and (hessian := sample.derivatives(theta, curved=True)[1]) is not None:
            guess = Curvature(problem, _STRIDE * hessian)
            # The sample must pin down every weight. With a rare category it does not.
            if _STRIDE * inverse(guess.hessian).diagonal().max() < 0.01:
                return theta, guess
    if cost < 5:
        return theta, None
    if cost < (100 if problem.penalized else math.inf):
        # Nearly equal columns make a valley so flat that only the true Hessian can follow it.
        few = problem.A[:, :: max(1, n // (2 * width + 50))]
        few = few[few.any(axis=1)]
        if not clearly_full_rank(few @ few.T):
            return theta, None
    return theta, Curvature(problem, _rough_hessian(problem), rough=True)


def _rough_hessian(problem: Problem) -> Floats:
    """One score's block of the Hessian, were all classes equally likely."""
    A, (scores, width) = problem.A, problem.shape
    if problem.binary:  # as if the features were unrelated, which saves multiplying them together
        sums = A @ np.ones(A.shape[1])
        guess = np.outer(sums, sums / (4 * A.shape[1]))
        np.fill_diagonal(guess, np.einsum("in,in->i", A, A) / 4)
    else:
        guess = A @ A.T / scores
        if problem.lasso is not None:  # L1 also moves weights where the loss is flat
            guess += np.diag(guess.diagonal())
    return guess if problem.ridge is None else guess + np.diag(problem.ridge[:width])
