"""Examples as markers, each exactly where its numbers put it."""

import numpy as np

from logreg_app.views.frame import Frame
from logreg_app.views.palette import class_color, class_marker
from logreg_core.arrays import Floats, Indices

_MOST_COUNTS = 12  # more labels than this would hide the points


def draw_points(frame: Frame, layer: str, counts_layer: str, points: Floats, y: Indices) -> None:
    """Where several share a spot, a count beside it says so."""
    labels = y.tolist()
    colors, markers = list(map(class_color, labels)), list(map(class_marker, labels))
    frame.layer(layer, x=points[:, 0], y=points[:, 1], color=colors, marker=markers)
    spots, counts = np.unique(points[:, 0] + 1j * points[:, 1], return_counts=True)
    shared = (counts > 1) & (np.count_nonzero(counts > 1) <= _MOST_COUNTS)
    texts = [f"×{count}" for count in counts[shared]]
    frame.layer(counts_layer, x=spots[shared].real, y=spots[shared].imag, text=texts)
