"""Separation: a direction in which some examples gain and none loses, so no best weights exist.

Large weights only raise the suspicion. The verdict rests on finding such a direction.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.solver.geometry import Search, keeping_level, movable, puts_ahead
from logreg_core.solver.newton import MOST_WEIGHTS
from logreg_core.solver.pairs import Mask, Pairs

_SURE = 9.0  # when Newton's method stops, every pair that can run off leads by more than this
_DECIDING, _NAMING = 2e10, 1e9  # allowances of arithmetic, which only large problems use up


class Separation(NamedTuple):
    direction: Floats
    ahead: Mask  # the pairs that gain from it; all of them, under complete separation


def find_separation(pairs: Pairs, fitted: Floats, settled: bool) -> Separation | None:
    """`fitted` is where Newton's method stopped; it has `settled` if the loss could not fall."""
    leads = pairs.leads(fitted)
    if leads.min() > 1e-6:
        return Separation(fitted, leads > 0)
    tied = leads < (_SURE if settled else -np.inf)
    if tied.all() or pairs.size > MOST_WEIGHTS:
        return None

    basis, search = np.eye(pairs.size), Search(pairs, _DECIDING)
    while (basis := keeping_level(pairs, basis, tied)).size:
        ahead = movable(pairs, basis) & ~tied
        if not ahead.any():
            break
        likely = basis @ (fitted @ basis)
        if puts_ahead(pairs, likely, ahead):
            return Separation(likely, ahead)
        direction, stuck = search.run(basis, ahead)
        if direction is not None:
            return Separation(direction, ahead)
        if not len(stuck):
            break
        tied[stuck] = True
    return None


def responsible_columns(pairs: Pairs, separation: Separation) -> tuple[int, ...]:
    """Columns that together separate the same pairs, and of which none can be spared."""
    direction, ahead = separation
    weights = np.abs(direction.reshape(pairs.classes - 1, -1)).max(axis=0)
    features = pairs.A[1:]
    if pairs.classes == 2 and ahead.all():
        # The common case needs no search: one column does it if the classes' ranges do not meet.
        low, high = features[:, pairs.y == 0], features[:, pairs.y == 1]
        gaps = np.maximum(high.min(axis=1) - low.max(axis=1), low.min(axis=1) - high.max(axis=1))
        if gaps.max() > 0:
            return (int(gaps.argmax()),)
        if len(features) == 2:
            return (0, 1)

    search = Search(pairs, _NAMING)

    def enough(columns: list[int]) -> bool:
        if search.allowance <= 0:
            return False
        used = np.zeros((pairs.classes - 1, len(pairs.A)), dtype=bool)
        used[:, [0] + [column + 1 for column in columns]] = True
        search.allowance -= pairs.count * len(pairs.A) + pairs.size * int(used.sum()) ** 2
        basis = keeping_level(pairs, np.eye(pairs.size)[:, used.ravel()], ~ahead)
        if puts_ahead(pairs, basis @ (direction @ basis), ahead):
            return True
        return bool(basis.size) and search.run(basis, ahead)[0] is not None

    involved = (weights[1:] > 1e-10 * weights.max()) & features.any(axis=1)
    needed = [int(column) for column in np.argsort(weights[1:]) if involved[column]]
    for column in needed[:-9:-1]:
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
