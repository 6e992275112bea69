"""A data set, and how to show it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logreg_core.arrays import Floats, Indices
from logreg_core.boundary import Box
from logreg_core.datasets import Dataset


@dataclass(frozen=True, eq=False)
class Scenario:
    data: Dataset
    noun: str = "row"  # one example
    class_names: tuple[str, ...] = ()  # for the legend, if longer than the data's own
    caption: str = ""  # under the plot
    row_numbers: Indices | None = None  # as the visitor knows them; by default, from 1
    axes: tuple[int, int] = (0, 1)  # the features across and up
    held_at: Floats | None = None  # where a slice holds the other features; by default, at 0
    fixed_box: Box | None = None  # by default, the plot fits the points
    reaches: tuple[float, float, float] | None = None  # of the sliders; by default, from the fit
    target: str = "y"  # of a table: the column that is predicted
    name: str = ""  # of a table: its file

    def along(self, across: int, up: int) -> "Scenario":
        return replace(self, axes=(across, up))

    def number_of(self, row: int) -> int:
        return row + 1 if self.row_numbers is None else int(self.row_numbers[row])

    @cached_property
    def points(self) -> Floats:
        return self.data.X[:, self.axes]


def box_around(points: Floats, room: float) -> Box:
    """`room` is the margin, as a share of each side."""
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.where(np.isin(points, (0, 1)).all(axis=0), 0.3, room) * np.where(
        high > low, high - low, 1
    )
    margin = np.maximum(margin, 1e-12 * np.abs(high))  # or rounding would swallow it
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    return Box(left, right, bottom, top)
