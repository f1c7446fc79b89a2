"""Names for the arrays that the core passes around, its one notion of a tie, and formulas that all use."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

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


def shares_of(counts: ArrayLike) -> Floats:
    """pₖ = weight k / all the weight, along the last axis. An empty set has all shares 0."""
    weights = np.asarray(counts, dtype=np.float64)
    return np.asarray(weights / np.maximum(weights.sum(axis=-1, keepdims=True), TINY))


class Standardised(NamedTuple):
    """values = (X − centre) / spread, column by column. A constant column is all 0, with spread 1."""

    values: Floats
    centre: Floats
    spread: Floats


def standardise(X: Floats, shares: Floats) -> Standardised:
    """To mean 0 and variance 1, for rows with these shares of the weight."""
    # Dividing by a power of two loses no digit, and keeps the squares of 1e300 and of 1e-300 in range.
    exponent = np.frexp(np.abs(X).max(axis=0))[1]
    scaled = np.ldexp(X, -exponent)
    above_first = scaled - scaled[0]
    mean = shares @ above_first
    deviation = np.sqrt(shares @ (above_first - mean) ** 2)
    varies = deviation > 0
    return Standardised(
        (above_first - mean) / np.where(varies, deviation, 1),
        np.ldexp(scaled[0] + mean, exponent),
        np.where(varies, np.ldexp(deviation, exponent), 1),
    )
