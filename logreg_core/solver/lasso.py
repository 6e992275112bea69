"""Steps under L1 (the "lasso"), whose corner at 0 holds weights at exactly 0."""

import numpy as np

from logreg_core.arrays import Floats

_DAMPING = 1e-12  # keeps the equations solvable when columns repeat
_MARGIN = 1 + 1e-10  # a weight does not leave 0 for a gain that may be only rounding


def steepest_slope(gradient: Floats, theta: Floats, lasso: Floats) -> Floats:
    """The gradient with the penalty's pull; it is 0 for a weight that is best left at 0."""
    pull = np.where(theta == 0, -gradient.clip(-lasso, lasso), lasso * np.sign(theta))
    return gradient + pull


def stop_at_zero(step: Floats, slope: Floats, theta: Floats, lasso: Floats) -> Floats:
    """The step, cut short for each weight that it would carry across 0."""
    side = np.sign(np.where(theta == 0, -slope, theta)) * (lasso > 0)
    for _ in range(60):
        cut = np.where(side * (theta + step) < 0, -theta, step)
        if cut @ slope <= 0:
            break
        step = step / 2
    return cut


def lasso_step(hessian: Floats, gradient: Floats, theta: Floats, lasso: Floats) -> Floats:
    """The step to the lowest point of Newton's parabola plus the L1 penalty.

    Once each weight's sign is fixed the penalty is linear, and one solve finds the lowest point.
    So guess the signs, solve, and correct the guess until it holds.
    """
    hessian = hessian.copy()
    diagonal = hessian.ravel()[:: len(theta) + 1]
    diagonal += _DAMPING * diagonal + 1e-100
    unpenalized = lasso == 0
    target, slope = theta.copy(), gradient
    sign = np.sign(theta)
    settled = False  # whether target is the lowest point for the present signs
    for turn in range(20 + 10 * len(theta)):
        if settled or turn == 0:
            leaving_zero = (sign == 0) & (np.abs(slope) > lasso * _MARGIN)
            if leaving_zero.any():
                sign[leaving_zero] = -np.sign(slope[leaving_zero])
            elif settled:
                break
        free = np.logical_or(sign, unpenalized).nonzero()[0]
        pull = lasso * sign
        move = np.linalg.solve(hessian.take(free, 0).take(free, 1), -(slope + pull)[free])
        ahead = target[free] + move
        crossing = pull[free] * ahead < 0
        settled = not crossing.any()
        if settled:
            target[free] = ahead
            if len(free) == len(theta):
                break
        else:  # go only as far as the first weight to reach 0, and hold it there
            shares = -target[free[crossing]] / move[crossing]
            target[free] += shares.min() * move
            held = free[crossing][shares == shares.min()]
            target[held] = sign[held] = 0
        slope = gradient + hessian @ (target - theta)
    return target - theta
