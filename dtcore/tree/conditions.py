"""What is known about a row once it has taken a branch, and about all rows of a node."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from math import inf
from typing import Self

import numpy as np

from dtcore.arrays import Bools, Floats
from dtcore.data.schema import UNSEEN


class Missing(IntEnum):
    """Whether a row with a blank takes a branch. Along a path, the highest value applies."""

    BY_DEFAULT = 0  # it does, though no training row here had one: pictures need not mention it
    LEARNED = 1  # it does, as the training rows with blanks did
    SHARED = 2  # a part of it does, as in C4.5
    NO = 3

    @property
    def passes(self) -> bool:
        return self <= Missing.LEARNED


@dataclass(frozen=True)
class Interval:
    """low < value <= high, for a number or a date."""

    feature: int
    low: float = -inf
    high: float = inf
    missing: Missing = Missing.NO

    @property
    def only_missing(self) -> bool:
        """No value fits: this reads "is missing"."""
        return self.low >= self.high

    @property
    def any_value(self) -> bool:
        """Every value fits: this reads "is not missing"."""
        return self.low == -inf and self.high == inf

    def holds(self, X: Floats) -> Bools:
        values = X[:, self.feature]
        return np.where(np.isnan(values), self.missing.passes, (self.low < values) & (values <= self.high))

    def narrowed(self, other: Self) -> Self:
        low, high = max(self.low, other.low), min(self.high, other.high)
        return replace(self, low=low, high=high, missing=max(self.missing, other.missing))


@dataclass(frozen=True)
class Membership:
    """The category is one of `codes`.

    `seen` are the codes that training rows brought to the branch. `codes` adds those that follow them by
    default: categories absent from the node, and UNSEEN for any that is new.
    """

    feature: int
    codes: frozenset[int]
    seen: frozenset[int]
    missing: Missing = Missing.NO

    @property
    def only_missing(self) -> bool:
        return not self.codes

    @property
    def takes_unseen(self) -> bool:
        return UNSEEN in self.codes

    def holds(self, X: Floats) -> Bools:
        values = X[:, self.feature]
        return np.where(np.isnan(values), self.missing.passes, np.isin(values, list(self.codes)))

    def narrowed(self, other: Self) -> Self:
        codes, seen = self.codes & other.codes, self.seen & other.seen
        return replace(self, codes=codes, seen=seen, missing=max(self.missing, other.missing))


@dataclass(frozen=True)
class HalfSpace:
    """Σ weight × value <= threshold, or > threshold if `above`: one side of a slanted cut."""

    features: tuple[int, ...]
    weights: tuple[float, ...]
    threshold: float
    above: bool = False
    missing: Missing = Missing.NO

    @property
    def feature(self) -> int:
        """The first of its features."""
        return self.features[0]

    @property
    def only_missing(self) -> bool:
        return False

    def holds(self, X: Floats) -> Bools:
        sums = weighted_sum(X, self.features, self.weights)
        return np.where(np.isnan(sums), self.missing.passes, (sums > self.threshold) == self.above)


def weighted_sum(X: Floats, features: Iterable[int], weights: Iterable[float]) -> Floats:
    """Added term by term, so that a row's sum does not depend on which rows come with it."""
    return np.asarray(sum(weight * X[:, feature] for feature, weight in zip(features, weights, strict=True)))


Condition = Interval | Membership | HalfSpace


def merge(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """One condition per feature, in order of first mention: age > 25 and age <= 40 give 25 < age <= 40."""
    merged: dict[object, Condition] = {}
    for condition in conditions:
        match merged.get(condition.feature), condition:
            case Interval() as earlier, Interval() as later:
                merged[condition.feature] = earlier.narrowed(later)
            case Membership() as earlier_set, Membership() as later_set:
                merged[condition.feature] = earlier_set.narrowed(later_set)
            case _, HalfSpace():
                merged[condition] = condition
            case _:
                merged[condition.feature] = condition
    return tuple(merged.values())
