"""Names for the kinds of array that the core passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[Any]  # class numbers 0, 1, ...; any number type will do
Indices = NDArray[np.intp]
Bias = float | Floats  # one number, or one per class under softmax
