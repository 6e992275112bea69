"""What a pointer or a key means on a plot."""

from typing import NamedTuple

import numpy as np

from logreg_app.parameters import Parameter, parse_number
from logreg_core.arrays import Floats

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowDown": (0, -1), "ArrowUp": (0, 1)}


class Gesture(NamedTuple):
    """One event on a plot, in the plot's own units."""

    kind: str  # "press", "drag", or the name of a key
    x: float = 0
    y: float = 0
    reach_x: float = 1  # how far away a point can be and still count as touched
    reach_y: float = 1
    shift: bool = False

    @property
    def by_pointer(self) -> bool:
        """Whether a mouse, pen or finger made it, and not a key."""
        return self.kind in ("press", "drag")

    @property
    def moves(self) -> bool:
        """Whether it is the pointer or an arrow, and not a key such as Escape."""
        return self.by_pointer or self.kind in ARROWS

    def is_near(self, press: "Gesture") -> bool:
        """A click that wobbles by a pixel or two is still only a click."""
        return (
            max(abs(self.x - press.x) / self.reach_x, abs(self.y - press.y) / self.reach_y) < 0.25
        )

    def moved(self, x: float, y: float, stride: float) -> tuple[float, float]:
        """Where it puts a handle that stands at (x, y)."""
        if self.by_pointer:
            return self.x, self.y
        right, up = ARROWS.get(self.kind, (0, 0))
        return x + right * stride, y + up * stride

    def slide(self, parameter: Parameter) -> None:
        """Moves a number sideways, as its slider would: within its soft bounds, by its step."""
        if not (self.by_pointer or self.kind in ("ArrowLeft", "ArrowRight")):
            return
        (low, high), step = parameter.get_soft_bounds(), parameter.step or 1
        x, _ = self.moved(getattr(parameter.owner, parameter.name), 0, step)
        setattr(
            parameter.owner, parameter.name, min(max(round(round(x / step) * step, 12), low), high)
        )


def read_gesture(text: str) -> Gesture:
    """From a link, as kind_x_y_reachx_reachy_shift."""
    kind, x, y, reach_x, reach_y, shift = [*text.split("_"), *[""] * 5][:6]
    across, up = (parse_number(reach, 1e-100) for reach in (reach_x, reach_y))
    return Gesture(kind, parse_number(x), parse_number(y), across, up, shift == "1")


def touched(points: Floats, gesture: Gesture) -> int | None:
    """The row under the pointer; of several in one spot, the last."""
    offsets = (points - [gesture.x, gesture.y]) / [gesture.reach_x, gesture.reach_y]
    distances = np.hypot(*offsets.T)
    nearest = len(points) - 1 - int(distances[::-1].argmin())
    return nearest if distances[nearest] <= 1 else None


def neighbor(points: Floats, row: int | None, key: str) -> int:
    """The row that an arrow key leads to. Up and down walk through every row, column by column."""
    if row is None:
        return int(np.hypot(*(points - points.mean(axis=0)).T).argmin())
    right, up = ARROWS[key]
    if up:
        order = np.lexsort((points[:, 1], points[:, 0])).tolist()
        return int(order[(order.index(row) + up) % len(order)])
    offsets = points - points[row]
    ahead = offsets[:, 0] * right > 0
    return int(np.where(ahead, np.hypot(*offsets.T), np.inf).argmin()) if ahead.any() else row
