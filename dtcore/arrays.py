"""Names for the arrays that the core passes around, its one notion of a tie, and formulas that all use."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

# Two scores are tied when they differ by less than this share of their scale (for gains, the node's
# impurity). It is relative, so that no choice of units changes a tree.
TOLERANCE = 1e-10


# Divides in place of a total of 0.
TINY = float(np.finfo(np.float64).tiny)


def first_best(scores: Floats, scale: Floats | float = 1.0, axis: int = -1) -> Ints:
    """Position of the first score along `axis` that ties with the highest."""
    tied = scores >= scores.max(axis=axis, keepdims=True) - TOLERANCE * scale
    return np.asarray(tied.argmax(axis=axis))


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e^−z). Past 700, e to the power would overflow."""
    return np.asarray(1 / (1 + np.exp(np.minimum(-z, 700))))


def as_shares(amounts: Floats) -> Floats:
    return amounts / amounts.sum() if amounts.any() else amounts
