"""One split per feature, scored as ID3 and C4.5 score it: information gain, split information, gain ratio."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtcore.arrays import TOLERANCE, Floats, first_best
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import ClassCriterion
from dtcore.growth.impurity import entropy, gini
from dtcore.growth.levelwise.cuts import CutTable, score_cuts
from dtcore.growth.midpoints import threshold_between
from dtcore.notes import Note
from dtcore.tree.splits import CategorySplit, RangeSplit, ThresholdSplit

ColumnSplit = ThresholdSplit | CategorySplit | RangeSplit

ONE_VALUE = Note("one_value", "It has a single value here.")


@dataclass(frozen=True, eq=False)
class FeatureScore:
    """A feature divided into one branch per category, or at `edges` if it is a number.

    `counts` is branches × classes, of the rows whose value is known. The others weigh `blank_weight`.
    `objection` is the learner's reason, if it has one, for ruling the feature out.
    """

    feature: int
    edges: tuple[float, ...] | None
    counts: Floats
    blank_weight: float
    n_cuts: int = 0  # how many thresholds were tried, where C4.5 charges for them
    objection: Note | None = None

    @cached_property
    def branch_weights(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def weight(self) -> float:
        return float(self.branch_weights.sum()) + self.blank_weight

    @cached_property
    def information_gain(self) -> float:
        """known share × (entropy − Σ branch's share × branch's entropy), on the known rows."""
        return self._gain(entropy)

    @cached_property
    def gini_gain(self) -> float:
        """The same with Gini impurity in place of entropy."""
        return self._gain(gini)

    @property
    def penalty(self) -> float:
        """log₂(cuts tried) / weight: the bits per row that it takes to say which threshold was chosen."""
        return float(np.log2(self.n_cuts)) / self.weight if self.n_cuts else 0.0

    @property
    def gain(self) -> float:
        return self.information_gain - self.penalty

    @cached_property
    def split_information(self) -> float:
        """The entropy of the branches' sizes. Blanks count as one more branch."""
        return float(entropy(np.append(self.branch_weights, self.blank_weight)))

    @property
    def gain_ratio(self) -> float:
        """gain / split information, or 0 if all the rows take one branch."""
        return self.gain / self.split_information if self.split_information > 0 else 0.0

    def split(self, missing: int | None = None) -> ColumnSplit:
        """The question itself. New categories follow the heaviest branch, and so do blanks unless told."""
        heaviest = int(first_best(self.branch_weights, self.weight))
        blanks, saw_blanks = heaviest if missing is None else missing, self.blank_weight > 0
        if self.edges is None:
            groups = tuple((code,) for code in range(len(self.counts)))
            return CategorySplit(self.feature, groups, heaviest, blanks, saw_blanks)
        return split_at(self.feature, self.edges, blanks, saw_blanks)

    def ruled_out(self, objection: Note) -> "FeatureScore":
        return replace(self, objection=objection)

    def _gain(self, impurity: Callable[[Floats], Floats]) -> float:
        before = float(impurity(self.counts.sum(axis=0)))
        gain = float(self.branch_weights @ (before - impurity(self.counts))) / self.weight
        return gain if gain > TOLERANCE * before else 0.0


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """How a learner judged one node: a score for each feature, then its split or its reason to stop."""

    data: Dataset
    scores: list[FeatureScore]
    choice: ColumnSplit | Note
    average_gain: float | None = None  # C4.5 only: the gain that a feature must reach

    @property
    def winner(self) -> FeatureScore | None:
        return None if isinstance(self.choice, Note) else self.scores[self.choice.feature]


def split_at(feature: int, edges: Sequence[float], missing: int, saw_missing: bool) -> ColumnSplit:
    if len(edges) == 1:
        return ThresholdSplit(feature, edges[0], missing, saw_missing)
    return RangeSplit(feature, tuple(edges), missing, saw_missing)


def score_feature(data: Dataset, feature: int, edges: tuple[float, ...] | None = None) -> FeatureScore:
    """Count the classes in each category of a feature, or in each range between `edges`."""
    values, n_classes = data.X[:, feature], len(data.schema.classes)
    if edges is None:
        n_branches, branch = len(data.schema.features[feature].categories), values
    else:
        n_branches, branch = len(edges) + 1, np.searchsorted(edges, values).astype(np.float64)
    cell = np.where(np.isnan(values), n_branches, branch).astype(np.intp) * n_classes + data.y
    table = np.bincount(cell, data.weight, (n_branches + 1) * n_classes).reshape(-1, n_classes)
    objection = ONE_VALUE if np.count_nonzero(table[:-1].any(axis=1)) < 2 else None
    return FeatureScore(
        feature, edges, table[:-1].astype(np.float64), float(table[-1].sum()), objection=objection
    )


def cuts_on_known_rows(data: Dataset) -> Iterator[tuple[list[int], Dataset, CutTable]]:
    """Numeric features, the rows in which they are known, and the information gain of each cut of those."""
    numeric = [index for index, feature in enumerate(data.schema.features) if not feature.is_categorical]
    known = ~np.isnan(data.X)
    complete = np.asarray(known.all(axis=0))
    together = [feature for feature in numeric if complete[feature]]
    for features in [together, *([feature] for feature in numeric if not complete[feature])]:
        if features and np.count_nonzero(known[:, features[0]]) > 1:
            rows = data.select(features).take(known[:, features[0]])
            yield features, rows, score_cuts(rows, ClassCriterion("entropy", len(data.schema.classes)))


def textbook_scores(data: Dataset) -> list[FeatureScore]:
    """One branch per category, and each number cut at the midpoint that gains most, with no corrections."""
    edges: dict[int, tuple[float, ...]] = {}
    for features, _, cuts in cuts_on_known_rows(data):
        best = first_best(np.where(cuts.lower < cuts.upper, cuts.gain, -1.0))
        for lane, (feature, cut) in enumerate(zip(features, best, strict=True)):
            lower, upper = float(cuts.lower[lane, cut]), float(cuts.upper[lane, cut])
            if lower < upper:
                edges[feature] = (threshold_between(lower, upper, data.schema.features[feature].kind),)
    return [
        score_feature(data, index, None if feature.is_categorical else edges.get(index, ()))
        for index, feature in enumerate(data.schema.features)
    ]


def leader(scores: Sequence[FeatureScore], measure: Callable[[FeatureScore], float]) -> FeatureScore | None:
    """The first feature with the highest measure, unless that is 0."""
    values = np.array([measure(score) for score in scores])
    return scores[int(first_best(values, values.max()))] if values.max() > 0 else None
