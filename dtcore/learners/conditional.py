"""Conditional inference trees (Hothorn, Hornik and Zeileis): choose the feature by a test, then its cut.

A p-value does not grow more tempting with the number of cuts that a feature offers, and it says when to stop.
"""

from dataclasses import KW_ONLY, dataclass, replace
from math import ceil

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Ints, first_best, standardise
from dtcore.checks import check_number, check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain, node_data
from dtcore.growth.criteria import default_criterion
from dtcore.growth.nodewise import grow_within
from dtcore.learners.base import Classifier, Regressor, TreeEstimator
from dtcore.learners.significance import any_of, log_p_value, not_significant, pearson
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.splits import Split, ThresholdSplit
from dtcore.tree.threshold import Threshold
from dtcore.tree.tree import ROOT, Tree

# As in partykit: how many significant features are tried for a cut, and a child's least share of its parent.
FEATURES_TRIED, SMALLEST_SHARE = 2, 0.01


@dataclass(frozen=True)
class IndependenceTest:
    """Is the answer independent of a feature? `n_tests` features were tested at the node."""

    feature: int
    statistic: float
    freedom: int
    n_tests: int = 1

    @property
    def log_p(self) -> float:
        return log_p_value(self.statistic, self.freedom)

    @property
    def p_adjusted(self) -> float:
        return any_of(self.log_p, self.n_tests)


@dataclass(eq=False, repr=False)
class ConditionalTree(TreeEstimator):
    """A node splits only if some feature's adjusted p-value is below `alpha`. Weights count as rows."""

    _: KW_ONLY
    alpha: float = 0.05
    min_samples_split: int = 20
    min_samples_leaf: int = 7
    max_depth: int | None = None

    def tests(self, data: Dataset, node: int = ROOT) -> list[IndependenceTest]:
        """The tests at a node of `tree_`, given the rows that it was fitted on."""
        return independence_tests(node_data(self.tree_, data.as_counts(), node))

    def _grow(self, data: Dataset) -> Tree:
        check_number("alpha", self.alpha, 0, 1)
        check_whole("min_samples_split", self.min_samples_split, 2)
        check_whole("min_samples_leaf", self.min_samples_leaf, 1)
        return grow_within(data.as_counts(), default_criterion(data.schema), self._choose, self.max_depth)

    def _choose(self, data: Dataset) -> Split | Note:
        weight = float(data.weight.sum())
        if weight < self.min_samples_split:
            return stops.min_samples_split(self.min_samples_split)
        significant = [test for test in independence_tests(data) if test.p_adjusted < self.alpha]
        # Ten digits, so that rounding does not decide between equals.
        significant.sort(key=lambda test: float(f"{test.log_p:.9e}"))
        least = max(self.min_samples_leaf, ceil(SMALLEST_SHARE * weight))
        for test in significant[:FEATURES_TRIED]:
            if split := _best_split(data, test.feature, least):
                return split
        return stops.SMALL_CHILDREN if significant else not_significant(self.alpha)


@dataclass(eq=False, repr=False)
class ConditionalTreeClassifier(ConditionalTree, Classifier):
    """A conditional inference tree that predicts a class."""


@dataclass(eq=False, repr=False)
class ConditionalTreeRegressor(ConditionalTree, Regressor):
    """A conditional inference tree that predicts a number."""


def independence_tests(data: Dataset) -> list[IndependenceTest]:
    """One test for each feature that varies, on the rows in which it is known."""
    features, known = data.schema.features, ~np.isnan(data.X)
    is_plain = np.logical_and(known.all(axis=0), [not feature.is_categorical for feature in features])
    # Numbers with no blanks are known in the same rows, so they are tested together.
    batches = [np.flatnonzero(is_plain), *np.flatnonzero(~is_plain)[:, None]]
    found = sorted(test for batch in batches if len(batch) for test in _test(data, batch, known[:, batch[0]]))
    return [IndependenceTest(*test, n_tests=len(found)) for test in found]


def _test(data: Dataset, features: Ints, known: Bools) -> list[tuple[int, float, int]]:
    """(feature, statistic, degrees of freedom) for some numbers, or for one column of categories.

    This is the quadratic form of the permutation test. For a numeric target it is (n − 1) × R²: the share of
    its variance that a line in the feature, or the categories' means, explain. Classes add up such shares.
    """
    values, y, weight = data.X[:, features][known], data.y[known], data.weight[known]
    total = float(weight.sum())
    if total <= 1 or np.ptp(y) == 0 or not (varies := values.min(axis=0) < values.max(axis=0)).any():
        return []
    if data.schema.classes:
        indicators = y[:, None] == np.unique(y)
        shares = weight @ indicators / total
        answers, freedom = (indicators - shares) / np.sqrt(shares), len(shares) - 1
    else:
        answers, freedom = standardise(y[:, None], weight / total).values, 1
    if data.schema.features[features[0]].is_categorical:
        group = np.unique(values[:, 0], return_inverse=True)[1]
        sums = np.array([np.bincount(group, weight / total * column) for column in answers.T])
        explained = (sums**2 / np.bincount(group, weight / total)).sum(keepdims=True)[0]
        freedom *= int(group.max())
    else:
        standard = standardise(values[:, varies], weight / total).values
        explained = (((standard.T * (weight / total)) @ answers) ** 2).sum(axis=1)
    statistics = zip(features[varies].tolist(), (explained * (total - 1)).tolist(), strict=True)
    return [(feature, statistic, freedom) for feature, statistic in statistics]


def _best_split(data: Dataset, feature: int, least: float) -> Split | None:
    """The two groups that differ most by the same statistic. Blanks join the heavier one."""
    known = data.select([feature]).take(~np.isnan(data.X[:, feature]))
    found = explain(known, default_criterion(data.schema), min_weight=least).features[0]
    if found is None:
        return None
    # For a number or two classes, the statistic of two groups is a multiple of CART's gain.
    scores = found.gain
    if len(data.schema.classes) > 2:
        scores = pearson(np.stack([side.value for side in found.children], axis=1))[0]
    split = found.split(int(first_best(scores, scores.max() + TOLERANCE)))
    split = replace(split, feature=feature, saw_missing=len(known) < len(data))
    if isinstance(split, ThresholdSplit):
        left = split.threshold >= known.X
        lower, upper = float(known.X[left].max()), float(known.X[~left].min())
        return replace(split, threshold=Threshold(lower, lower, upper))
    return split
