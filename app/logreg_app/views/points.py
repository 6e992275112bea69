"""Examples as markers. Where several share a spot, it grows, and shows their count and mix."""

import math

import numpy as np
from numpy.typing import NDArray

from logreg_app import kit
from logreg_app.kit import palette
from logreg_core.arrays import Floats, Indices
from logreg_core.datasets import Dataset
from logreg_core.split import stratified_split

MOST_SPOTS = 600
_LARGEST_SPOT = 3.2  # times a single marker
_HOLDS_A_DIGIT, _HALF_A_DIGIT = 22, 8  # pixels
# As shares of a small plot: a letter's width, a line's height, and a single marker's radius.
_LETTER, _LINE, _RADIUS = 0.015, 0.05, 0.01


class Spots:
    """The places where the rows fall. If there are too many, those of a sample of the rows."""

    def __init__(self, points: Floats, data: Dataset) -> None:
        places = points[:, 0] + 1j * points[:, 1]
        self.rows = np.arange(len(points))
        if any(len(np.unique(part)) > MOST_SPOTS for part in (places[: 4 * MOST_SPOTS], places)):
            self.rows = stratified_split(data.y, MOST_SPOTS / len(points))[1]
        _, firsts, spots = np.unique(places[self.rows], return_index=True, return_inverse=True)
        self.first_rows = self.rows[np.sort(firsts)]
        self.points = points[self.first_rows]
        self._spots = firsts.argsort().argsort()[spots]  # each row's spot, in order of appearance
        self._cases = np.ones(len(self.rows)) if data.counts is None else data.counts[self.rows]
        self.mix = np.zeros((len(firsts), len(data.classes)))
        np.add.at(self.mix, (self._spots, data.y[self.rows]), self._cases)
        self.totals = self.mix.sum(axis=1)
        self.mixed = np.count_nonzero(self.mix, axis=1) > 1
        # Area follows the count, as far as there is room.
        largest = min(self.totals.max() ** 0.5, _LARGEST_SPOT, max(28 / len(firsts) ** 0.5, 1.5))
        self.sizes = np.maximum(
            largest * np.sqrt(self.totals / self.totals.max()), 1 + 0.4 * self.mixed
        )

    def mostly(self, wrong: NDArray[np.bool_]) -> Indices:
        """The spots at which half of the cases or more are wrong."""
        counts = np.bincount(self._spots, wrong[self.rows] * self._cases)
        return np.flatnonzero(2 * counts >= self.totals)


class Points:
    def __init__(self, chart: kit.Chart, size: float) -> None:
        self._size = size
        self._markers = chart.dots(name="points")
        self._pies = chart.wedges(name="pies")
        self._counts = chart.labels(anchor="center_left", offset=None, name="stacks")
        # A backing keeps a count legible where the line runs through it.
        self._counts.style |= {"background_fill_color": palette.PAPER, "background_fill_alpha": 0.8}
        self._counts.style |= {"padding": (2, 0), "border_radius": 3}

    def show(self, spots: Spots, box: kit.Box) -> None:
        pure, sizes = ~spots.mixed, self._size * spots.sizes
        labels = spots.mix[pure].argmax(axis=1).tolist()
        self._markers.show(
            x=spots.points[pure, 0],
            y=spots.points[pure, 1],
            size=sizes[pure],
            color=list(map(palette.class_color, labels)),
            marker=list(map(palette.class_marker, labels)),
        )
        spot, label = np.nonzero(spots.mix * spots.mixed[:, np.newaxis])
        turns = 2 * math.pi * spots.mix / spots.totals[:, np.newaxis]
        ends = math.pi / 2 + turns.cumsum(axis=1)
        self._pies.show(
            x=spots.points[spot, 0],
            y=spots.points[spot, 1],
            radius=0.55 * sizes[spot],
            start=(ends - turns)[spot, label],
            end=ends[spot, label],
            color=list(map(palette.class_color, label.tolist())),
        )
        texts = _counts_that_fit(spots, box)
        shown = list(texts)
        x, y = spots.points[shown].T
        offsets = 0.55 * sizes[shown] + 0.7 * self._size
        # A marker this large may touch its neighbor, but has room for one digit in its middle.
        offsets[(pure & (spots.totals < 10) & (sizes >= _HOLDS_A_DIGIT))[shown]] = -_HALF_A_DIGIT
        self._counts.show(x=x, y=y, x_offset=offsets, text=list(texts.values()))


def _counts_that_fit(spots: Spots, box: kit.Box) -> dict[int, str]:
    """A label for each shared spot that has room to its right, the fullest first."""
    corner, size = (box.left, box.bottom), (box.right - box.left, box.top - box.bottom)
    across, up = ((spots.points - corner) / size).T
    radii, texts = _RADIUS * spots.sizes, dict[int, str]()
    for spot in np.argsort(-spots.totals)[: np.count_nonzero(spots.totals > 1)].tolist():
        text = f"{spots.totals[spot]:,.10g}"
        start, height = across[spot] + radii[spot], np.abs(up - up[spot])
        end = start + _LETTER * (len(text) + 0.5)
        in_the_way = (height < _LINE / 2 + radii) & (across > across[spot]) & (across - radii < end)
        crowds = any(
            height[at] < _LINE and abs(across[at] - across[spot]) < end - start for at in texts
        )
        if not (in_the_way.any() or crowds or end > 1.04):
            texts[spot] = text
    return texts
