"""Names for the arrays that the core passes around, and its one notion of a tie."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

# Two scores are tied when they differ by less than this share of their scale (for gains, the node's
# impurity). It is relative, so that no choice of units changes a tree.
TOLERANCE = 1e-10


def first_best(scores: Floats, scale: Floats | float = 1.0, axis: int = -1) -> Ints:
    """Position of the first score along `axis` that ties with the highest."""
    tied = scores >= scores.max(axis=axis, keepdims=True) - TOLERANCE * scale
    return np.asarray(tied.argmax(axis=axis))
