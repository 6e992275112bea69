"""Where the decision flips, on a plot of two features."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.model import score_at

Points = list[tuple[float, float]]  # too few for an array to be quicker


class Box(NamedTuple):
    """A rectangle, in a plot's own units."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def corners(self) -> Floats:
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], np.float64)

    @property
    def sides(self) -> Floats:
        return np.array([self.right - self.left, self.top - self.bottom])

    def inset(self, share: float) -> "Box":
        """Smaller by this share of its sides, all around."""
        across, up = (share * self.sides).tolist()
        return Box(self.left + across, self.right - across, self.bottom + up, self.top - up)


def _cut(polygon: Points, w1: float, w2: float, b: float) -> tuple[Points, Points]:
    """The part of a convex polygon where z >= 0, and the points of its outline where z = 0."""
    corners = [(x, y, w1 * x + w2 * y + b) for x, y in polygon]
    kept, crossings = [], []
    for (x, y, z), (next_x, next_y, next_z) in pairwise(corners + corners[:1]):
        if z >= 0:
            kept.append((x, y))
        if z == 0:
            crossings.append((x, y))
        elif next_z != 0 and (z > 0) != (next_z > 0):
            share = z / (z - next_z)  # z changes evenly along an edge
            crossings.append((x + share * (next_x - x), y + share * (next_y - y)))
            kept.append(crossings[-1])
    return kept, crossings


def boundary(w: Floats, b: float, box: Box, threshold: float = 0.5) -> Floats | None:
    """The two ends of the line where p = threshold, or None if no such line crosses the box.

    Walking around the box, rather than solving for x2, needs no special case for w2 = 0.

    >>> boundary(np.array([1.0, 0.0]), -4.0, Box(0, 10, 0, 10)).tolist()
    [[4.0, 0.0], [4.0, 10.0]]
    """
    w1, w2 = w.tolist()
    _, ends = _cut(box.corners.tolist(), w1, w2, b - score_at(threshold))
    return np.array(ends) if len(ends) == 2 else None


def region(w: Floats, b: Floats, box: Box, winner: int) -> Floats:
    """Under softmax, the corners of the part of the box where one class has the top score."""
    polygon = box.corners.tolist()
    for w1, w2, lead in zip(*(w[:, [winner]] - w).tolist(), (b[winner] - b).tolist(), strict=True):
        polygon, _ = _cut(polygon, w1, w2, lead)
    return np.array(polygon).reshape(-1, 2)


def through(w: Floats, point: Floats, threshold: float = 0.5) -> float:
    """The bias that puts the line where p = threshold through the point.

    >>> through(np.array([1.0, 2.0]), np.array([3.0, 4.0]))
    -11.0
    """
    return float(score_at(threshold) - w @ point)


def turned(w: Floats, angle: float, box: Box) -> Floats:
    """The weights of the line turned counterclockwise, by an angle on the box drawn as a square.

    On that square z climbs as steeply as before, so the model is just as sure.
    """
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]]) @ (w * box.sides) / box.sides
