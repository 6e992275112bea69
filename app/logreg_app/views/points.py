"""Examples as markers, each exactly where its numbers put it."""

import numpy as np
from numpy.typing import NDArray

from logreg_app.views.frame import Frame
from logreg_app.views.palette import class_color, class_marker
from logreg_core.arrays import Floats, Indices

_MOST_COUNTS = 12  # more labels than this would hide the points


def draw_points(frame: Frame, layer: str, counts_layer: str, points: Floats, y: Indices) -> None:
    """Where several share a spot, a count beside it says so."""
    labels = y.tolist()
    colors, markers = list(map(class_color, labels)), list(map(class_marker, labels))
    frame.layer(layer, x=points[:, 0], y=points[:, 1], color=colors, marker=markers)
    spots, places, counts = np.unique(
        points[:, 0] + 1j * points[:, 1], return_inverse=True, return_counts=True
    )
    shared = np.flatnonzero(counts > 1)
    if len(shared) > _MOST_COUNTS or _crowded(spots[shared], points):
        shared = shared[:0]
    texts = [_count(y[places == spot]) for spot in shared]
    frame.layer(counts_layer, x=spots[shared].real, y=spots[shared].imag, text=texts)


def _crowded(spots: NDArray[np.complex128], points: Floats) -> bool:
    """Whether two of the labels would print over each other."""
    width, height = np.ptp(points, axis=0)
    gaps = spots[:, np.newaxis] - spots
    close = (np.abs(gaps.real) <= 0.08 * width) & (np.abs(gaps.imag) <= 0.04 * height)
    return bool(close.sum() > len(spots))


def _count(labels: Indices) -> str:
    """The top marker hides the rest, so a mix of circles and squares is spelled out."""
    counts = np.bincount(labels)
    return f"{counts[0]}● {counts[1]}■" if len(counts) == 2 and counts[0] else f"×{len(labels)}"
