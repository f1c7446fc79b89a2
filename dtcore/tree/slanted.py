"""Questions about a weighted sum of features: answered yes or no, or by degrees."""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Bools, Floats, Ints, sigmoid
from dtcore.data.schema import Schema
from dtcore.tree.conditions import HalfSpace, Missing, weighted_sum
from dtcore.tree.splits import RIGHT, SHARED, Split

# A weight is the ratio of two columns' scales, which must itself fit in a float.
SUMMABLE_SCALES = (1e-100, 1e100)


@dataclass(slots=True, unsafe_hash=True)
class ObliqueSplit(Split):
    """Is Σ weight × value <= threshold? Yes goes LEFT. A blank in any column takes the branch `missing`."""

    columns: tuple[int, ...]
    weights: tuple[float, ...]
    threshold: float
    missing: int = RIGHT

    @property
    def features(self) -> tuple[int, ...]:
        return self.columns

    def margin(self, X: Floats) -> Floats:
        """Σ weight × value − threshold: positive on the right."""
        return weighted_sum(X, self.columns, self.weights) - self.threshold

    def branches(self, X: Floats, rows: Ints) -> Ints:
        margin = self.margin(X[rows])
        return np.where(np.isnan(margin), self.missing, margin > 0)

    def condition(self, branch: int, schema: Schema) -> HalfSpace:
        missing = {SHARED: Missing.SHARED, branch: Missing.BY_DEFAULT}.get(self.missing, Missing.NO)
        return HalfSpace(self.columns, self.weights, self.threshold, branch == RIGHT, missing)


@dataclass(slots=True, unsafe_hash=True)
class SoftSplit(Split):
    """Every row goes both ways: the share σ(steepness × margin) right, and the rest left.

    A branch's condition is the side of `cut` on which it gets the larger share.
    """

    cut: ObliqueSplit
    steepness: float

    @property
    def features(self) -> tuple[int, ...]:
        return self.cut.features

    def branches(self, X: Floats, rows: Ints) -> Ints:
        return np.full(len(rows), SHARED)

    def shares(self, X: Floats, rows: Ints, branch_weights: Floats) -> Floats:
        right = sigmoid(self.steepness * self.cut.margin(X[rows]))
        shares, blank = np.column_stack([1 - right, right]), np.isnan(right)
        if blank.any():
            shares[blank] = self.cut.shares(X, rows[blank], branch_weights)
        return shares

    def condition(self, branch: int, schema: Schema) -> HalfSpace:
        return self.cut.condition(branch, schema)


def summable(X: Floats) -> Bools:
    """The columns whose scale lets them into a weighted sum. One with a blank has no scale."""
    size = np.abs(X).max(axis=0)
    return np.asarray((size == 0) | ((size >= SUMMABLE_SCALES[0]) & (size <= SUMMABLE_SCALES[1])))


def readable_weights(direction: Floats, spread: Floats) -> tuple[Floats, float]:
    """Weights for raw values from a direction in standardised ones, and the factor taken out of them.

    The feature that matters most gets ±1 and the others three significant digits, so that the printed
    question is the one that the tree asks.
    """
    raw = direction / spread
    factor = abs(float(raw[np.abs(direction).round(9).argmax()])) or 1.0
    negligible = np.abs(direction) < 1e-3 * np.abs(direction).max()
    return np.where(negligible, 0.0, [float(f"{weight / factor:.3g}") for weight in raw.tolist()]), factor
