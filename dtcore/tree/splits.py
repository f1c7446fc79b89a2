"""The kinds of question that a node can ask. Each owns its test and its description."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import chain
from math import inf

import numpy as np

from dtcore.arrays import TOLERANCE, Floats, Ints
from dtcore.data.schema import UNSEEN, Schema
from dtcore.tree.conditions import Condition, Interval, Membership, Missing

LEFT, RIGHT = 0, 1
# In place of a branch: the row goes down all of them, its weight shared out.
SHARED = -1


class Split(ABC):
    """A question about a row, whose answers are the branches 0, 1, …"""

    __slots__ = ()

    @property
    def n_branches(self) -> int:
        return 2

    @property
    @abstractmethod
    def features(self) -> tuple[int, ...]:
        """The columns that the question reads."""

    @abstractmethod
    def branches(self, X: Floats, rows: Ints) -> Ints:
        """The branch that each of these rows of X takes, or SHARED."""

    @abstractmethod
    def condition(self, branch: int, schema: Schema) -> Condition:
        """What holds for the rows that take a branch."""

    def shares(self, X: Floats, rows: Ints, branch_weights: Floats) -> Floats:
        """How SHARED rows divide (rows × branches): in proportion to the branches' training weights."""
        return np.tile(branch_weights / branch_weights.sum(), (len(rows), 1))


@dataclass(slots=True, unsafe_hash=True)
class ThresholdSplit(Split):
    """Is value <= threshold? Yes goes LEFT. An infinite threshold asks only whether the value is there.

    Blanks take the branch `missing`; `saw_missing` tells whether training rows taught it that.
    """

    feature: int
    threshold: float
    missing: int = RIGHT
    saw_missing: bool = False

    @property
    def features(self) -> tuple[int, ...]:
        return (self.feature,)

    @property
    def asks_if_missing(self) -> bool:
        return self.threshold == inf

    @staticmethod
    def compare(values: Floats, thresholds: Floats | float, missing: Ints | int) -> Ints:
        """The test itself, for one split or for many at once."""
        return np.where(np.isnan(values), missing, values > thresholds)

    def branches(self, X: Floats, rows: Ints) -> Ints:
        return self.compare(X[rows, self.feature], self.threshold, self.missing)

    def condition(self, branch: int, schema: Schema) -> Interval:
        low, high = (-inf, self.threshold) if branch == LEFT else (self.threshold, inf)
        return Interval(self.feature, low, high, _missing_on(branch, self))


@dataclass(slots=True, unsafe_hash=True)
class CategorySplit(Split):
    """Which group is the category in? Two groups make CART's subset split, more a multiway split.

    Blanks take the branch `missing`, and categories in no group the branch `other`. A group may be empty,
    when its branch is only for blanks or for those others.
    """

    feature: int
    groups: tuple[tuple[int, ...], ...]
    other: int = RIGHT
    missing: int = RIGHT
    saw_missing: bool = False

    @property
    def n_branches(self) -> int:
        return len(self.groups)

    @property
    def features(self) -> tuple[int, ...]:
        return (self.feature,)

    @property
    def asks_if_missing(self) -> bool:
        return self.n_branches == 2 and not all(self.groups)

    def branches(self, X: Floats, rows: Ints) -> Ints:
        values = X[rows, self.feature]
        blank = np.isnan(values)
        codes = np.where(blank, UNSEEN, values).astype(np.intp)
        # One spare place at the end, where UNSEEN (-1) looks.
        listed = list(chain.from_iterable(self.groups))
        branch_of = np.full(max(codes.max(initial=0), max(listed, default=0)) + 2, self.other)
        branch_of[listed] = np.arange(self.n_branches).repeat(list(map(len, self.groups)))
        return np.where(blank, self.missing, branch_of[codes])

    def condition(self, branch: int, schema: Schema) -> Membership:
        seen = codes = frozenset(self.groups[branch])
        if branch == self.other:
            every = frozenset(range(UNSEEN, len(schema.features[self.feature].categories)))
            codes = seen | every.difference(*self.groups)
        return Membership(self.feature, codes, seen, _missing_on(branch, self))


@dataclass(slots=True, unsafe_hash=True)
class RangeSplit(Split):
    """Which range is the value in? Branch b holds edges[b − 1] < value <= edges[b].

    Blanks take the branch `missing`. A last edge of infinity makes a branch for blanks alone.
    """

    feature: int
    edges: tuple[float, ...]
    missing: int = RIGHT
    saw_missing: bool = False

    @property
    def n_branches(self) -> int:
        return len(self.edges) + 1

    @property
    def features(self) -> tuple[int, ...]:
        return (self.feature,)

    def branches(self, X: Floats, rows: Ints) -> Ints:
        values = X[rows, self.feature]
        return np.where(np.isnan(values), self.missing, np.searchsorted(self.edges, values))

    def condition(self, branch: int, schema: Schema) -> Interval:
        low, high = (-inf, *self.edges, inf)[branch : branch + 2]
        return Interval(self.feature, low, high, _missing_on(branch, self))


def heavier_side(left: Floats | float, right: Floats | float) -> Ints:
    """Where a two-way split sends what training never showed it: LEFT only if that child weighs more."""
    return np.where(left > right * (1 + TOLERANCE), LEFT, RIGHT)


def _missing_on(branch: int, split: ThresholdSplit | CategorySplit | RangeSplit) -> Missing:
    if split.missing == SHARED:
        return Missing.SHARED
    if split.missing != branch:
        return Missing.NO
    return Missing.LEARNED if split.saw_missing else Missing.BY_DEFAULT
