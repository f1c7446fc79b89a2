"""Oblique trees: a node may cut across a weighted sum of numeric features, if that beats CART's best cut."""

from dataclasses import KW_ONLY, dataclass
from itertools import combinations
from math import floor, log10
from typing import NamedTuple, Self

import numpy as np

from dtcore.arrays import TOLERANCE, Floats, first_best, standardise
from dtcore.checks import check_whole
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema
from dtcore.growth.candidates import explain, score_cuts
from dtcore.growth.criteria import Criterion, criterion_named
from dtcore.growth.nodewise import grow_within
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.slanted import ObliqueSplit, readable_weights, summable
from dtcore.tree.splits import Split, heavier_side
from dtcore.tree.tree import Tree

# The search starts from these angles in each plane of the most promising features, then takes finer steps.
_ANGLES = np.radians([angle for angle in range(10, 180, 10) if angle != 90])
_PAIRED_FEATURES = 4
_STEP_SIZES = (0.4, 0.2, 0.2, 0.1, 0.1, 0.05, 0.05, 0.02, 0.01)


@dataclass(eq=False, repr=False)
class ObliqueTreeClassifier(TreeEstimator, Classifier):
    """Only CART's cuts are tried on categories, dates, and columns with blanks or an extreme scale."""

    criterion: str = "gini"
    _: KW_ONLY
    max_depth: int | None = None
    min_samples_leaf: int = 1

    def _grow(self, data: Dataset) -> Tree:
        check_whole("min_samples_leaf", self.min_samples_leaf, 1)
        criterion = criterion_named(self.criterion, data.schema)
        return grow_within(data, criterion, lambda rows: self._choose(rows, criterion), self.max_depth)

    def _choose(self, data: Dataset, criterion: Criterion) -> Split | Note:
        on_axes, in_scale = explain(data, criterion, self.min_samples_leaf), summable(data.X)
        gains = {
            found.feature: float(found.gain.max())
            for found in on_axes.features
            if found and data.schema.features[found.feature].kind == "number" and in_scale[found.feature]
        }
        # With few rows for its features, some slanted cut separates any classes by chance.
        if len(gains) > 1 and len(data) > 2 * len(gains):
            search = _DirectionSearch.over(data.select(list(gains)), criterion, self.min_samples_leaf)
            cut = search.run(np.array(list(gains.values())))
            if cut.gain > on_axes.best_gain + TOLERANCE * on_axes.node.impurity[0]:
                return cut.split(list(gains))
        if on_axes.winner:
            return on_axes.winner
        return stops.NO_CANDIDATE if self.min_samples_leaf == 1 else stops.SMALL_CHILDREN


class _Cut(NamedTuple):
    """The best cut along `direction`, between the weighted sums `lower` and `upper`."""

    gain: float
    direction: Floats
    weights: Floats
    lower: float
    upper: float
    heavier: int

    def split(self, features: list[int]) -> ObliqueSplit:
        used, middle = np.flatnonzero(self.weights), self.lower / 2 + self.upper / 2
        # No more digits than it takes to stay near the middle of the gap.
        threshold = round(middle, -floor(log10((self.upper - self.lower) / 2))) + 0.0
        columns, weights = tuple(features[place] for place in used), tuple(self.weights[used].tolist())
        return ObliqueSplit(columns, weights, threshold, self.heavier)


@dataclass(frozen=True, eq=False)
class _DirectionSearch:
    """Climbs towards the direction with the most gain. Directions are in standard deviations."""

    data: Dataset
    criterion: Criterion
    min_rows: int
    shares: Floats
    standard: Floats
    spread: Floats

    @classmethod
    def over(cls, data: Dataset, criterion: Criterion, min_rows: int) -> Self:
        shares = data.weight / data.weight.sum()
        standard, _, spread = standardise(data.X, shares)
        return cls(data, criterion, min_rows, shares, standard, spread)

    def run(self, axis_gains: Floats) -> _Cut:
        best = self._best(np.vstack([self._discriminants(), self._directions_in_planes(axis_gains)]))
        axes = np.eye(len(self.spread))
        for step in _STEP_SIZES:
            direction = best.direction / np.abs(best.direction).max()
            best = self._best(np.vstack([direction, direction + step * axes, direction - step * axes]))
        return best

    def _discriminants(self) -> Floats:
        """Fisher's direction for each class against the rest: (covariance)⁻¹ × (that class's mean)."""
        weighted = self.standard.T * self.shares
        covariance = weighted @ self.standard + 1e-3 * np.eye(len(self.spread))
        directions = np.linalg.solve(
            covariance, weighted @ (self.data.y[:, None] == np.unique(self.data.y))
        ).T
        return np.asarray(directions[np.abs(directions).max(axis=1) > TOLERANCE])

    def _directions_in_planes(self, axis_gains: Floats) -> Floats:
        """Every one of _ANGLES, in the plane of each pair of the features whose own cuts gain most."""
        axes = np.eye(len(self.spread))[np.argsort(-axis_gains.round(10), kind="stable")[:_PAIRED_FEATURES]]
        turns = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
        return np.vstack([turns @ np.array(pair) for pair in combinations(axes, 2)])

    def _best(self, directions: Floats) -> _Cut:
        """Each direction makes one new column, which CART's scoring cuts like any other."""
        weights = np.array([readable_weights(direction, self.spread)[0] for direction in directions])
        # A cut reads the same from either side, so let its first weight be positive.
        weights *= np.sign(weights[np.arange(len(weights)), (weights != 0).argmax(axis=1)])[:, None]
        schema = Schema((Feature("sum"),) * len(weights), classes=self.data.schema.classes)
        cuts = score_cuts(
            Dataset(schema, self.data.X @ weights.T, self.data.y, self.data.weight), self.criterion
        )
        # Sums that differ only by rounding are equal.
        rounding = 1e-12 * (np.abs(weights) @ np.abs(self.data.X).max(axis=0))
        n_left = np.arange(1, len(self.data))
        allowed = (cuts.upper - cuts.lower > rounding[:, None]) & (
            np.minimum(n_left, n_left[::-1]) >= self.min_rows
        )
        gains = np.where(allowed, cuts.gain, -1.0)
        column, cut = divmod(int(first_best(gains.ravel())), gains.shape[1])
        lower, upper, left_weight = (float(field[column, cut]) for field in cuts[:3])
        heavier = int(heavier_side(left_weight, self.data.weight.sum() - left_weight))
        return _Cut(float(gains[column, cut]), directions[column], weights[column], lower, upper, heavier)
