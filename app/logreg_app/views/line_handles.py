"""Sliding and turning the line on a map by hand, which leaves the model just as sure."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg_app import kit
from logreg_app.kit import palette
from logreg_app.kit.gesture import ARROWS
from logreg_core.arrays import Floats
from logreg_core.boundary import boundary, through, turned
from logreg_core.classifier import Model

KEYS = "Shift with Left or Right turns the line, and with Up or Down slides it."

# The round handles' distance from the plot's edge, and the third one's share of the way between
# them. Both keep a handle from hiding under a column of logins.
_INSET, _MIDDLE = 0.16, 0.555
_SHARES = np.array([[0.15], [0.85]])  # of a line that only cuts a corner
_KEY_TURN, _KEY_SLIDE = math.radians(3), 0.01
_NONE = np.empty((0, 2))


class _Hold(NamedTuple):
    press: kit.Gesture
    w: Floats  # at the press
    point: Floats  # of the line, which follows the pointer
    pivot: Floats | None  # None while sliding
    moved: bool = False


class LineHandles:
    """A round handle turns the line about the other one. The middle one, or the line, slides it."""

    def __init__(self, move: Callable[[Model], None]) -> None:
        self._move, self.places = move, _NONE
        self._hold: _Hold | None = None

    def add_to(self, chart: kit.Chart) -> None:
        # The browser knows this name, and lets a finger take hold of them without resting first.
        style = {"fill_color": palette.PAPER, "line_color": palette.GUIDE, "line_width": 2.5}
        columns = "x", "y", "marker", "size"
        self._layer = kit.Layer(chart, "Scatter", style, columns, name="handles")

    @property
    def is_shown(self) -> bool:
        return len(self.places) > 0

    @property
    def is_held(self) -> bool:
        return self._hold is not None

    def put_away(self) -> None:
        self.places, self._hold = _NONE, None
        self._layer.clear()

    def draw(self, model: Model, box: kit.Box, threshold: float) -> None:
        self._w, self._box, self._threshold = model.w, box, threshold
        ends = boundary(model.w, float(model.b), box, threshold)
        if ends is None:
            self.put_away()
            return
        outer = boundary(model.w, float(model.b), box.inset(_INSET), threshold)
        if outer is None or np.hypot(*(outer[1] - outer[0]) / box.sides) < 0.25:
            outer = ends[0] + _SHARES * (ends[1] - ends[0])
        first, last = outer[outer[:, 0].argsort()]
        self.places = np.array([first, last, first + _MIDDLE * (last - first)])
        x, y = self.places.T
        markers = ["circle", "circle", "diamond"]
        self._layer.show(x=x, y=y, marker=markers, size=[17, 17, 24])

    def respond(self, gesture: kit.Gesture, points: Floats) -> bool:
        """Whether it was meant for the line. A press on one of the points may yet be a pick."""
        if not self.is_shown:
            return False
        if gesture.kind == "press":
            return self._take_hold(gesture, points)
        if gesture.kind == "drag":
            return self._drag(gesture)
        if gesture.kind in ARROWS and gesture.shift:
            self._nudge(*ARROWS[gesture.kind])
            return True
        return False

    def _take_hold(self, press: kit.Gesture, points: Floats) -> bool:
        at, reach = np.array([press.x, press.y]), np.array([press.reach_x, press.reach_y])
        offsets = (self.places - at) / reach
        distances, along = np.hypot(*offsets.T), offsets[1] - offsets[0]
        nearest, self._hold = int(distances.argmin()), None
        if distances[nearest] <= 1:
            pivot = self.places[1 - nearest] if nearest < 2 else None
            self._hold = _Hold(press, self._w, self.places[nearest], pivot)
            return bool(distances[nearest] < np.hypot(*((points - at) / reach).T).min())
        if along.any():
            foot = offsets[0] - along * (offsets[0] @ along) / (along @ along)
            if np.hypot(*foot) <= 1:
                self._hold = _Hold(press, self._w, at + foot * reach, None)
        return False

    def _drag(self, drag: kit.Gesture) -> bool:
        hold = self._hold
        if hold is None or (not hold.moved and drag.is_near(hold.press)):
            return False
        self._hold = hold._replace(moved=True)
        to = hold.point + np.array([drag.x - hold.press.x, drag.y - hold.press.y])
        if hold.pivot is None:
            self._place(hold.w, to)
        else:
            was, now = (complex(*(at - hold.pivot) / self._box.sides) for at in (hold.point, to))
            angle = float(np.angle(now) - np.angle(was))
            self._place(turned(hold.w, angle, self._box), hold.pivot)
        return True

    def _nudge(self, right: int, up: int) -> None:
        sides = self._box.sides
        normal = self._w * sides / np.hypot(*self._w * sides)
        normal *= np.sign(normal[1] or normal[0])  # so that Up is up, whichever side is orange
        w = turned(self._w, -right * _KEY_TURN, self._box) if right else self._w
        self._place(w, self.places[:2].mean(axis=0) + up * _KEY_SLIDE * normal * sides)

    def _place(self, w: Floats, point: Floats) -> None:
        """The point is kept in view, so that the line cannot be lost over an edge."""
        low, _, high, _ = self._box.inset(0.02).corners
        self._move(Model(w, through(w, point.clip(low, high), self._threshold)))
