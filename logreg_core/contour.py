"""Where a score that is known on a grid crosses 0, by marching squares."""

import numpy as np

from logreg_core.arrays import Floats

# A cell's corners go counterclockwise from its bottom left; side k runs from corner k to the next.
_ACROSS, _UP = np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1])
_NEXT = np.array([1, 2, 3, 0])


def contour(z: Floats, x: Floats, y: Floats) -> Floats:
    """The curves that part z > 0 from the rest, as rows of (x, y) with a row of NaN after each.

    z has a row for each y. A closed curve ends on its first point.

    >>> contour(np.array([[-1.0, 3.0], [-1.0, 1.0]]), np.array([0, 1]), np.array([0, 1])).tolist()
    [[0.25, 0.0], [0.5, 1.0], [nan, nan]]
    """
    above, width = z > 0, z.shape[1]
    first = above[:-1, :-1]
    crossed = (first != above[:-1, 1:]) | (first != above[1:, 1:]) | (first != above[1:, :-1])
    rows, columns = np.divmod(np.flatnonzero(crossed), width - 1)
    corners = (rows * width + columns).astype(np.int64)[:, np.newaxis] + (_UP * width + _ACROSS)
    values = z.ravel()
    high = values[corners] > 0
    rises, falls = ~high & high[:, _NEXT], high & ~high[:, _NEXT]

    # The curve comes in by a side where z rises, and goes out by the next where it falls. In a
    # cell that it crosses twice, it turns the other way if the middle is high.
    cell, way_in = np.nonzero(rises)
    turn = np.where(values[corners[cell]].sum(axis=1) > 0, -1, 1)
    way_out = np.where(rises.sum(axis=1)[cell] > 1, (way_in + turn) % 4, falls.argmax(axis=1)[cell])

    # A side is named by its low corner and its high one, so the cells that share it agree.
    ins = corners[cell, way_in] * z.size + corners[cell, _NEXT[way_in]]
    outs = corners[cell, _NEXT[way_out]] * z.size + corners[cell, way_out]
    sides = np.array(_joined(dict(zip(ins.tolist(), outs.tolist(), strict=True))), np.int64)

    low, top = np.divmod(sides[sides >= 0], z.size)
    share = values[low] / (values[low] - values[top])
    points = np.full((len(sides), 2), np.nan)
    for axis, (start, end) in enumerate(
        [(x[low % width], x[top % width]), (y[low // width], y[top // width])]
    ):
        points[sides >= 0, axis] = start + share * (end - start)
    return points


def _joined(leads_to: dict[int, int]) -> list[int]:
    """The sides in the order of the walk, with -1 after each curve. Open curves come first."""
    walk = []
    for side in [*sorted(leads_to.keys() - leads_to.values()), *leads_to]:
        if side in leads_to:
            while side >= 0:
                walk.append(side)
                side = leads_to.pop(side, -1)
            walk.append(-1)
    return walk
