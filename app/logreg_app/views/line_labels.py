"""Finding a place on a line where its label hides no point and no other label."""

from collections.abc import Iterable

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.boundary import Box

_SHARES = np.array([1, 0.92, 0, 0.08, 0.84, 0.16, 0.76, 0.24, 0.68, 0.32])  # best first
_LIFTS = np.array([[0, 0], [0, 0.055], [0, -0.055]])  # on the line, or else just beside it
_ROOM = 1.6  # labels take up more of a small plot
_LETTER_WIDTH, _HALF_HEIGHT = 0.0125, 0.035  # as shares of the plot, with room for a marker
_MOST_POINTS = 300


class LineLabels:
    def __init__(self, points: Floats, box: Box) -> None:
        self._corner = np.array([box.left, box.bottom])
        self._size = np.array([box.right - box.left, box.top - box.bottom])
        self._points = (points[:_MOST_POINTS] - self._corner) / self._size
        self._chosen: dict[str, int] = {}
        self._placed: list[Floats] = []

    def clear(self, keep_clear: Iterable[Floats] = ()) -> None:
        self._placed = [(place - self._corner) / self._size for place in keep_clear]

    def place(self, name: str, ends: Floats, text: str) -> tuple[float, float, list[float]]:
        """The label's x and y, and which point of it goes there, as shares of its size."""
        half = np.array([0.005 + _LETTER_WIDTH * len(text) / 2, _HALF_HEIGHT])
        start, end = sorted((ends - self._corner) / self._size, key=lambda at: at[1] - 0.2 * at[0])
        along = start + _SHARES[:, None] * (end - start)
        spots = np.clip((along + _LIFTS[:, None]).reshape(-1, 2), half + 0.01, 0.99 - half)
        # It stays where it was while that is as good as anywhere, or it would hop about.
        chosen = self._chosen.setdefault(name, 0)
        if self._hidden_at(spots[chosen : chosen + 1], half)[0]:
            hidden = self._hidden_at(spots, half)
            if hidden[chosen] > hidden.min():
                chosen = self._chosen[name] = int(hidden.argmin())
        self._placed.append(spots[chosen])
        # Near an edge it hangs from its outer side, to stay by that edge at any size.
        offsets = (spots[chosen] - 0.5).tolist()
        right, up = ((at > far) - (at < -far) for at, far in zip(offsets, (0.3, 0.42), strict=True))
        x, y = (self._corner + (spots[chosen] + (right, up) * half) * self._size).tolist()
        return x, y, [(1 + right) / 2, (1 - up) / 2]

    def _hidden_at(self, spots: Floats, half: Floats) -> Indices:
        across, up = (np.abs(spots[:, i, None] - self._points[:, i]) / half[i] for i in (0, 1))
        apart = np.maximum(across, up)
        hidden = 10 * (apart < 1).sum(axis=1) + (apart < _ROOM).sum(axis=1)
        if self._placed:
            near = np.abs(spots[:, None] - np.array(self._placed)) < 2.2 * half
            hidden += 1000 * near.all(axis=2).sum(axis=1)
        return hidden
