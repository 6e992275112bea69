"""Newton's method: fit a parabola to the objective, jump to its lowest point, repeat."""

import math
from typing import Literal, NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver._curvature import Curvature, clearly_full_rank, inverse
from logreg_core.solver._problem import Problem

TOLERANCE = 1e-7  # on the length of the last step, in the solver's coordinates
MOST_STEPS = 3000
MOST_WEIGHTS = 3000  # for a Hessian, whose memory grows as the square of their number
_MOST_HESSIANS = 200
_STRIDE = 13  # a prime, so that a repeating pattern in the rows is unlikely to fall in step


class Stop(NamedTuple):
    theta: Floats
    # "running off": the loss has stopped falling, or is nearly 0, and yet the weights keep growing.
    reason: Literal["converged", "running off", "not converged"]
    steps: int
    hessian: Floats | None = None  # at theta, if it was measured there
    firm: bool = False  # whether that Hessian shows a loss that curves up in every direction


def minimize(
    problem: Problem,
    theta: Floats | None = None,
    tolerance: float = TOLERANCE,
    most_steps: int = MOST_STEPS,
    watch: bool = False,
    confirm: bool = False,
) -> Stop:
    """The lowest point, perhaps from a given start.

    With `watch`, it stops if weights run off. With `confirm`, it goes a little further, and ends
    on the exact Hessian that standard errors need.
    """
    cost = _hessian_cost(problem)
    theta, guess = _start(problem, cost, theta)
    gradient, hessian = problem.derivatives(theta, curved=guess is None)
    curvature = guess or Curvature(problem, hessian)
    steps = hessians = age = 0  # the curvature's age is the steps taken since it was measured
    gain, done = math.inf, False
    rounding = 1e-15 * (1 if problem.counts is None else problem.counts.max())  # in the gradient
    while steps < most_steps and hessians < _MOST_HESSIANS:
        step, steps, last_gain, was_done = curvature.step(theta, gradient), steps + 1, gain, done
        gain, length = -_slope(problem, theta, step, gradient), math.sqrt(step.dot(step))
        if not math.isfinite(gain + length):
            break

        # Slow progress leaves more to go, and a tiny p-value magnifies any error in the weights.
        short = tolerance / 5 if age >= 12 or confirm else tolerance
        if hessian is not None:  # an exact Newton step squares the error
            short = max(tolerance, math.sqrt(short) / 4)
        # Outliers make steps short well before the end; they then gain too much.
        done = length < short and 0 <= gain <= len(problem.y) * min(1000 * length**2, short**2)
        if watch and not done and length > 0.01 and gain < 1:
            if gain < 1e-8 or (length > 1 and problem.value(theta) < 0.6):
                return Stop(theta, "running off", steps)
        elif abs(gain) < 1e-17 + rounding * length:  # all that is left is rounding
            done = True
        if done and (was_done or not confirm or (hessian is not None and length < 1e-9)):
            measured = hessian is not None and problem.lasso is None
            firm = measured and curvature.bends_every_way()
            if measured and not firm and curvature.overlooks(gradient, step):
                break
            return Stop(theta + step, "converged", steps, hessian, firm)

        if steps == 1 and problem.binary and hessian is not None and not np.count_nonzero(theta):
            # The loss bends most at 0, so a first step falls short, the more so the more it gains.
            step, gain = step * (1 + gain / len(problem.y)), gain * (1 + gain / len(problem.y))
        # Measure again once progress is slow, and the steps have cost about as much as a Hessian.
        patience = max(cost / 2, 1) if curvature.learns else 1
        curved = done or cost == 0 or (age >= patience and gain > last_gain / 30)
        taken = _advance(problem, theta, step, gain, curved)
        if taken is None and (hessian is not None or cost == math.inf):
            break
        step, new_gradient, hessian = taken or (0 * step, *problem.derivatives(theta, curved=True))
        if hessian is None:
            curvature.learn(step, new_gradient - gradient)
            age += 1
        else:
            curvature, age, hessians = Curvature(problem, hessian), 0, hessians + 1
        theta, gradient = theta + step, new_gradient
    return Stop(theta, "not converged", steps)


def _slope(problem: Problem, theta: Floats, step: Floats, gradient: Floats) -> float:
    """How the objective would change over the step, if the gradient held all the way."""
    if problem.lasso is None:
        return float(gradient.dot(step))
    target = theta + step
    return float(gradient.dot(target - theta) + problem.lasso.dot(abs(target) - abs(theta)))


def _advance(
    problem: Problem, theta: Floats, step: Floats, gain: float, curved: bool
) -> tuple[Floats, Floats, Floats | None] | None:
    """The step, shortened until it leads downhill, and the derivatives where it lands."""
    gradient, hessian = problem.derivatives(theta + step, curved)
    # The slope on arrival usually shows that the loss fell, which saves computing the loss.
    if _slope(problem, theta, step, gradient) <= (abs(gain) / 2 if step.dot(step) < 1 else 0):
        return step, gradient, hessian
    start, share = problem.value(theta) * (1 + 1e-14), 1.0
    while not problem.value(theta + share * step) <= start - share * gain / 100:
        share /= 4
        if share * abs(step).max() < 1e-14:
            return None
    if share < 1:
        gradient, hessian = problem.derivatives(theta + share * step, curved)
    return share * step, gradient, hessian


def _hessian_cost(problem: Problem) -> float:
    """Roughly how many gradients take as long as one Hessian. It affects speed alone."""
    size, n = problem.size, len(problem.y)
    if size > MOST_WEIGHTS:
        return math.inf
    if size**2 * (n + 10 * size) < 200_000:
        return 0  # so small that the time goes on calling NumPy, not on arithmetic
    solves = 8 if problem.lasso is None else 8 + size / 2  # L1 tries many sets of signs
    return 1 + size * (1 + solves * size / (n + 2000)) / 20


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
        theta, _, _, hessian, _ = minimize(sample, tolerance=0.03)
        if hessian is None and cost < math.inf:
            hessian = sample.derivatives(theta, curved=True)[1]
        if hessian is not None and cost < math.inf:
            guess = Curvature(problem, _STRIDE * hessian)
            # The sample must pin down every weight. With a rare category it does not.
            covariance = guess.inverse if guess.learns else inverse(guess.hessian)
            if _STRIDE * covariance.diagonal().max() < 0.1:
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
