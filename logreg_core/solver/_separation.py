"""Separation: a direction in which some examples gain and none loses, so no best weights exist.

Large weights only raise the suspicion. The verdict rests on finding such a direction.

A pair is an example and a class other than its own, and its lead is z_own - z_rival. Only such
differences matter, so a direction gives weights to classes 1, 2, ... and leaves class 0 at 0.
A set of directions is given by a `basis`: a matrix with orthonormal columns.
"""

import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg_core.arrays import Floats, Indices
from logreg_core.solver._curvature import clearly_full_rank
from logreg_core.solver._newton import MOST_WEIGHTS, minimize
from logreg_core.solver._problem import Problem
from logreg_core.stopping import checkpoint

Mask = NDArray[np.bool_]

_TIE = 1e-12  # a lead this small, along a direction of length 1, is rounding
_SURE = 9.0  # when Newton's method settles, every pair that can run off leads by more than this
_DECIDING, _NAMING = 2e10, 1e9  # allowances of arithmetic, which only large problems use up


class Separation(NamedTuple):
    theta: Floats  # finite weights that put the separated examples on their own side
    columns: tuple[int, ...]
    complete: bool


def find_separation(problem: Problem, theta: Floats, settled: bool) -> Separation | None:
    """theta is where Newton's method stopped; it has `settled` if the loss could not fall."""
    pairs, rows = _Pairs(problem), theta.reshape(problem.shape).copy()
    if problem.counts is not None:
        # Counts change no verdict, but a fit can settle before it has seen to the lightest rows.
        uncounted = copy.copy(problem)
        uncounted.counts = None
        theta, reason, *_ = minimize(uncounted, watch=True)
        settled = reason != "not converged"
    fitted = pairs.direction_of(theta)
    leads = pairs.leads(fitted)
    if leads.min() > 1e-6:
        return Separation(theta, pairs.responsible_columns(fitted, leads > 0), True)
    tied = leads < (_SURE if settled else -np.inf)
    if tied.all() or pairs.size > MOST_WEIGHTS:
        return None

    basis = np.eye(pairs.size)
    while (basis := pairs.keeping_level(basis, tied)).size:
        if not (ahead := pairs.movable(basis) & ~tied).any():
            break
        direction, stuck = pairs.search(basis, ahead, fitted)
        if direction is not None:
            short = (1 - pairs.leads(pairs.direction_of(rows))[ahead]) / pairs.leads(direction)[
                ahead
            ]
            rows[-pairs.rivals :] += max(short.max(), 0) * direction.reshape(pairs.rivals, -1)
            rows -= 0 if problem.binary else rows.mean(axis=0)
            columns = pairs.responsible_columns(direction, ahead)
            return Separation(rows.ravel(), columns, bool(ahead.all()))
        if not len(stuck):
            break
        tied[stuck] = True
    return None


class _Pairs:
    """All the pairs of a problem, numbered rival by rival."""

    def __init__(self, problem: Problem) -> None:
        self.A, self.y, self.rivals = problem.A, problem.y, len(problem.totals) - 1
        self.size, self.allowance = self.rivals * len(self.A), _DECIDING

    def direction_of(self, theta: Floats) -> Floats:
        rows = theta.reshape(-1, len(self.A))
        return (rows if self.rivals == 1 else rows[1:] - rows[0]).ravel()

    def leads(self, direction: Floats) -> Floats:
        checkpoint()
        self.allowance -= self.rivals * len(self.y) * (len(self.A) + 20)
        if self.rivals == 1:
            return direction @ self.A * (2 * self.y - 1)
        z = np.vstack([np.zeros(len(self.y)), direction.reshape(self.rivals, -1) @ self.A])
        before_own = np.arange(self.rivals)[:, np.newaxis] < self.y
        return (z[self.y, np.arange(len(self.y))] - np.where(before_own, z[:-1], z[1:])).ravel()

    def rows(self, pairs: Indices) -> Floats:
        """The matrix that turns a direction into the leads of these pairs."""
        rival, example = np.divmod(pairs, len(self.y))
        own, each = self.y[example], np.arange(len(pairs))
        rows = np.zeros((len(pairs), self.rivals + 1, len(self.A)))
        rows[each, own] = self.A.T[example]
        rows[each, rival + (rival >= own)] = -self.A.T[example]
        return rows[:, 1:].reshape(len(pairs), self.size)

    def movable(self, basis: Floats) -> Mask:
        """The pairs whose lead can change. One irregular mix of the directions moves them all."""
        mix = np.sin(np.arange(1, basis.shape[1] + 1) ** 2)
        return np.abs(self.leads(basis @ mix)) > 10 * _TIE * np.linalg.norm(mix)

    def keeping_level(self, basis: Floats, tied: Mask) -> Floats:
        """Those of the directions that change no tied pair's lead."""
        moved = np.flatnonzero(tied)
        while len(moved):
            # A few pairs rule out most directions; later rounds catch the rare ones.
            rows = self.rows(moved[:: max(1, len(moved) // (2 * basis.shape[1] + 8))]) @ basis
            if len(rows) > basis.shape[1] and clearly_full_rank(rows.T @ rows):
                return basis[:, :0]
            _, sizes, axes = np.linalg.svd(rows, full_matrices=len(rows) < basis.shape[1])
            rank = np.count_nonzero(sizes > _TIE * max(1, sizes[0] / 10))
            basis = basis @ axes[rank:].T
            moved, before = np.flatnonzero(tied & self.movable(basis)), moved
            if rank == 0 and len(moved) >= len(before):
                break
        return basis

    def search(self, basis: Floats, wanted: Mask, guess: Floats) -> tuple[Floats | None, Indices]:
        """A direction that puts the wanted pairs ahead, or some that gain only if others lose.

        See each pair as a point. If their convex hull misses the origin, the way to its nearest
        point is the direction. Lawson and Hanson's nonnegative least squares finds that point.
        If the allowance runs out, the answer is no direction and no pairs.
        """
        candidates, direction = np.flatnonzero(wanted), basis @ (guess @ basis)
        chosen, shares, points = candidates[:0], np.zeros(0), np.zeros((0, basis.shape[1] + 1))
        while self.allowance > 0:
            self.allowance -= basis.shape[1] * len(chosen) ** 2 + 1e5
            leads = self.leads(direction)[candidates]
            if leads.min() > _TIE * np.linalg.norm(direction):
                return direction, chosen[:0]
            if (worst := candidates[leads.argmin()]) in chosen:  # the rest is rounding
                return None, chosen[shares > 1e-9]
            chosen = np.append(chosen, worst)
            points = np.vstack([points, np.append(self.rows(chosen[-1:]) @ basis, 1)])
            kept, shares, way = _nearest(points, np.append(shares, 0))
            chosen, points, direction = chosen[kept], points[kept], basis @ way
            if np.linalg.norm(way) < _TIE:
                return None, chosen[shares > 1e-9]
        return None, chosen[:0]

    def responsible_columns(self, direction: Floats, ahead: Mask) -> tuple[int, ...]:
        """Columns that together separate the same pairs, and of which none can be spared."""
        self.allowance = _NAMING

        def enough(columns: list[int]) -> bool:
            used = np.zeros((self.rivals, len(self.A)), dtype=bool)
            used[:, [0] + [column + 1 for column in columns]] = True
            self.allowance -= self.size * int(used.sum()) ** 2
            if self.allowance <= 0:
                return False
            basis = self.keeping_level(np.eye(self.size)[:, used.ravel()], ~ahead)
            return bool(basis.size) and self.search(basis, ahead, direction)[0] is not None

        weights = np.abs(direction.reshape(self.rivals, -1)).max(axis=0)
        involved = (weights[1:] > 1e-10 * weights.max()) & self.A[1:].any(axis=1)
        needed = [int(column) for column in np.argsort(weights[1:]) if involved[column]]
        for column in needed[:-9:-1]:  # most often, one of the heaviest gives the answer away
            if len(needed) == 1 or enough([column]):
                return (column,)
        groups = [needed]
        while groups:  # try to spare a whole group, the lightest first, and failing that its halves
            group = groups.pop()
            rest = sorted(set(needed) - set(group))
            if rest and enough(rest):
                needed = rest
            elif len(group) > 1:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
        return tuple(sorted(needed))


def _nearest(points: Floats, shares: Floats) -> tuple[Indices, Floats, Floats]:
    """The positive mix of points nearest to (0, ..., 0, 1): its members, their shares, itself."""
    kept = np.arange(len(points))
    while True:
        q, r = np.linalg.qr(points[kept].T)
        best = np.linalg.solve(r, q[-1]) if r.diagonal().all() else np.linalg.lstsq(r, q[-1])[0]
        if (best > 0).all():
            break
        falling = np.flatnonzero(best <= 0)
        reach = shares[falling] / (shares[falling] - best[falling] + 1e-300)
        shares = np.delete(shares + reach.min() * (best - shares), falling[reach.argmin()])
        kept = np.delete(kept, falling[reach.argmin()])
    miss = q @ q[-1]
    miss[-1] -= 1
    miss -= q @ (miss @ q)  # projecting twice keeps a tiny miss accurate
    return kept, best, miss[:-1]
