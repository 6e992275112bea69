"""Two questions about directions: which keep some pairs level, and which put the rest ahead?

A set of directions is given by a `basis`: a matrix with orthonormal columns.
"""

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.solver.curvature import clearly_full_rank
from logreg_core.solver.pairs import Mask, Pairs

ROUNDING = 1e-12  # a lead this small, along a direction of length 1, is a tie


def movable(pairs: Pairs, basis: Floats) -> Mask:
    """The pairs whose lead can be changed. One irregular mix of the directions moves them all."""
    mix = np.sin(np.arange(1, basis.shape[1] + 1) ** 2)
    return np.abs(pairs.leads(basis @ mix)) > 10 * ROUNDING * np.linalg.norm(mix)


def keeping_level(pairs: Pairs, basis: Floats, tied: Mask) -> Floats:
    """Those of the directions that change no tied pair's lead."""
    moved = np.flatnonzero(tied)
    while len(moved):
        # A few pairs rule out most directions; later rounds catch the rare ones.
        few = moved[:: max(1, len(moved) // (2 * basis.shape[1] + 8))]
        rows = pairs.rows(few) @ basis
        if len(rows) > basis.shape[1] and clearly_full_rank(rows):
            return basis[:, :0]
        _, sizes, axes = np.linalg.svd(rows, full_matrices=len(rows) < basis.shape[1])
        rank = np.count_nonzero(sizes > ROUNDING * max(1, sizes[0] / 10))
        basis = basis @ axes[rank:].T
        if not basis.size or (rank == 0 and len(moved) < np.count_nonzero(tied)):
            break
        moved, before = np.flatnonzero(tied & movable(pairs, basis)), moved
        if rank == 0 and len(moved) == len(before):
            break
    return basis


def puts_ahead(pairs: Pairs, direction: Floats, wanted: Mask) -> bool:
    least = pairs.leads(direction).min(where=wanted, initial=np.inf)
    return bool(least > ROUNDING * np.linalg.norm(direction))


class Search:
    """Looks for a direction that puts chosen pairs ahead, within an allowance of arithmetic."""

    def __init__(self, pairs: Pairs, allowance: float) -> None:
        self.pairs, self.allowance = pairs, allowance

    def run(self, basis: Floats, wanted: Mask) -> tuple[Floats | None, Indices]:
        """The direction; or None, and some pairs of which none can gain unless another loses.

        See each pair as a point. If their convex hull misses the origin, the way to its nearest
        point is the direction. Lawson and Hanson's nonnegative least squares finds that point.
        If the allowance runs out, the answer is None and no pairs.
        """
        pairs, size = self.pairs, basis.shape[1]
        candidates = np.flatnonzero(wanted)
        chosen, shares, points = candidates[:0], np.zeros(0), np.zeros((0, size + 1))
        direction = np.zeros(pairs.size)
        while self.allowance > 0:
            self.allowance -= pairs.count * (len(pairs.A) + 20) + size * len(chosen) ** 2 + 1e5
            leads = pairs.leads(direction)[candidates]
            worst = int(leads.argmin())
            if leads[worst] > ROUNDING * np.linalg.norm(direction):
                return direction, chosen[:0]
            if candidates[worst] in chosen:  # only rounding stands between hull and origin
                return None, chosen[shares > 1e-9]
            chosen = np.append(chosen, candidates[worst])
            points = np.vstack([points, np.append(pairs.rows(chosen[-1:]) @ basis, 1)])
            kept, shares, way = _nearest(points, np.append(shares, 0))
            chosen, points = chosen[kept], points[kept]
            if np.linalg.norm(way) < ROUNDING:
                return None, chosen[shares > 1e-9]
            direction = basis @ way
        return None, chosen[:0]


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
