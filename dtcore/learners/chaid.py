"""CHAID (Kass): merge the categories that answer alike, then split on the most significant feature."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import comb, exp, factorial, inf, log
from typing import NamedTuple, Self

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints, first_best
from dtcore.checks import check_number, check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import default_criterion
from dtcore.growth.levelwise.level import blocks
from dtcore.growth.nodewise import grow_within
from dtcore.growth.thresholds import bin_edges
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.learners.scoreboard import count_classes, split_at
from dtcore.learners.significance import log_p_value, not_significant, pearson
from dtcore.notes import InputError, Note
from dtcore.tree import stops
from dtcore.tree.splits import CategorySplit, Split
from dtcore.tree.tree import ROOT, PicklesFieldsOnly, Tree

# Merging compares all pairs again and again, so its work grows with the cube of this.
MOST_CATEGORIES = 200

Group = tuple[int, ...]


class Merge(NamedTuple):
    """Two groups became one: because they were alike (`p` is high), or because one was too small."""

    first: Group
    second: Group
    p: float
    too_small: bool


@dataclass(frozen=True, eq=False)
class Grouping(PicklesFieldsOnly):
    """`table` is categories × classes, with the blanks as its last row. A group holds its rows' numbers."""

    table: Floats
    steps: Floats  # one line for each merge: the first row of either group, p, and whether one was too small
    statistic: float
    freedom: int
    multiplier: int  # the ways in which the categories could have made so many groups

    @property
    def groups(self) -> list[Group]:
        return self._groups_and_merges[0]

    @property
    def merges(self) -> list[Merge]:
        return self._groups_and_merges[1]

    @cached_property
    def _groups_and_merges(self) -> tuple[list[Group], list[Merge]]:
        """Growing reads the groups of one feature in hundreds, so they are listed only when asked for."""
        groups: dict[int, Group] = {row: (row,) for row in np.flatnonzero(self.table.any(axis=1)).tolist()}
        merges = []
        for keep, drop, p, too_small in self.steps.tolist():
            merges.append(merge := Merge(groups[int(keep)], groups.pop(int(drop)), p, bool(too_small)))
            groups[int(keep)] = tuple(sorted(merge.first + merge.second))
        return list(groups.values()), merges

    @property
    def log_p(self) -> float:
        return log_p_value(self.statistic, self.freedom)

    @property
    def log_p_adjusted(self) -> float:
        """Bonferroni: the grouping was chosen to look significant, so p is multiplied by the choices."""
        return self.log_p + log(self.multiplier)

    @property
    def p_adjusted(self) -> float:
        return exp(min(0.0, self.log_p_adjusted))


@dataclass(eq=False, repr=False)
class CHAIDClassifier(TreeEstimator, Classifier):
    """Groups merge while their p exceeds `alpha_merge`; a node splits if an adjusted p is at most `alpha`.

    A number is first put into `bins` ordered ranges, kept in `edges_`. Blanks are a category of their own.
    `root_groupings_` holds each feature's merges and test at the root.
    """

    _: KW_ONLY
    alpha: float = 0.05
    alpha_merge: float = 0.05
    bins: int = 10
    min_samples_split: int = 20
    min_samples_leaf: int = 7
    max_depth: int | None = None

    def groupings(self, data: Dataset, node: int = ROOT) -> list[Grouping]:
        """Each feature's merges and test at a node of `tree_`, given the rows that it was fitted on."""
        return self._groupings(node_data(self.tree_, data.as_counts(), node))

    def _grow(self, data: Dataset) -> Tree:
        for name in ("alpha", "alpha_merge"):
            check_number(name, getattr(self, name), 0, 1)
        for name, least in (("bins", 2), ("min_samples_split", 2), ("min_samples_leaf", 1)):
            check_whole(name, getattr(self, name), least)
        self.edges_: dict[int, tuple[float, ...]] = {}
        for index, feature in enumerate(data.schema.features):
            if not feature.is_categorical:
                self.edges_[index] = bin_edges(data, index, self.bins)
            if max(len(feature.categories), len(self.edges_.get(index, ())) + 1) > MOST_CATEGORIES:
                raise InputError(
                    Note(
                        "chaid_categories",
                        "CHAID merges at most {most} categories, and “{column}” has more.",
                        most=MOST_CATEGORIES,
                        column=feature.name,
                    )
                )
        data = data.as_counts()
        self.root_groupings_ = self._groupings(data)
        return grow_within(
            data,
            default_criterion(data.schema),
            lambda rows: self._choose(rows, len(rows) == len(data)),
            self.max_depth,
        )

    def _choose(self, data: Dataset, is_root: bool) -> Split | Note:
        if data.weight.sum() < self.min_samples_split:
            return stops.min_samples_split(self.min_samples_split)
        groupings = self.root_groupings_ if is_root else self._groupings(data)
        significance = np.array([-each.log_p_adjusted if each.freedom else -inf for each in groupings])
        feature = int(first_best(significance, max(significance.max(), 1)))
        if not groupings[feature].freedom or groupings[feature].p_adjusted > self.alpha:
            return not_significant(self.alpha)
        return self._split(feature, groupings[feature])

    def _groupings(self, data: Dataset) -> list[Grouping]:
        """Features of one kind with equally many categories are merged together."""
        counts, starts = count_classes(data, self.edges_)
        alike: dict[tuple[int, bool], list[int]] = {}
        for feature, height in enumerate(np.diff(starts, append=len(counts)).tolist()):
            alike.setdefault((height, feature in self.edges_), []).append(feature)
        found: dict[int, Grouping] = {}
        for (height, ordered), features in alike.items():
            for block in blocks(len(features), height**2):
                tables = counts[starts[features[block], None] + np.arange(height)]
                groupings = merge_categories(tables, ordered, self.alpha_merge, self.min_samples_leaf)
                found |= zip(features[block], groupings, strict=True)
        return [found[feature] for feature in range(len(starts))]

    def _split(self, feature: int, grouping: Grouping) -> Split:
        """What the node has not seen follows its heaviest branch."""
        blanks = len(grouping.table) - 1
        groups = [tuple(row for row in group if row != blanks) for group in grouping.groups]
        weights = np.array([grouping.table[list(group)].sum() for group in groups])
        heaviest = int(first_best(weights, weights.sum()))
        with_blanks = [branch for branch, group in enumerate(grouping.groups) if blanks in group]
        missing = with_blanks[0] if with_blanks else heaviest
        if feature not in self.edges_:
            return CategorySplit(feature, tuple(groups), heaviest, missing, bool(with_blanks))
        # Blanks that stay alone are the last branch, beyond an edge at infinity.
        edges = [
            self.edges_[feature][group[-1]] if following else inf for group, following in pairwise(groups)
        ]
        return split_at(feature, edges, missing, bool(with_blanks))


# Merging a feature's categories until those that remain differ


def merge_categories(tables: Floats, ordered: bool, alpha: float, least: float) -> list[Grouping]:
    """Merge the most alike pair while its p exceeds `alpha`; then any group lighter than `least`.

    `tables` is features × categories × classes: the features merge side by side, one pair each at a time.
    In an `ordered` feature only neighbours may merge, but blanks may join any group.
    """
    used = np.flatnonzero(tables.any(axis=(0, 2)))
    pairs = _Pairs.tested(tables[:, used], ordered, last_is_blank=used[-1] == tables.shape[1] - 1)
    n_categories = pairs.in_use.sum(axis=1).tolist()
    merging, steps, n_steps = np.arange(len(tables)), np.zeros((len(tables), len(used), 4)), 0
    while len(merging := merging[pairs.in_use[merging].sum(axis=1) > 1]):
        allowed = pairs.allowed(merging)
        pair, p = pairs.most_alike(merging, allowed)
        settled = (p <= alpha) | (pairs.in_use[merging].sum(axis=1) == 2)
        if settled.any():
            allowed &= pairs.with_a_group_below(merging, least * (1 - TOLERANCE))
            forced = settled & allowed.any(axis=1)
            pair[forced], p[forced] = pairs.most_alike(merging[forced], allowed[forced])
            merging, pair, p, settled = (each[forced | ~settled] for each in (merging, pair, p, settled))
        keep, drop = used[pairs.first[pair]], used[pairs.second[pair]]
        steps[merging, n_steps] = np.column_stack([keep, drop, p, settled])
        n_steps += 1
        pairs.merge(merging, pair)
    statistics, freedoms = (each.tolist() for each in pearson(pairs.counts))
    floating = np.logical_and(tables[:, -1].any(axis=1), ordered).tolist()
    return [
        Grouping(
            tables[feature],
            steps[feature, : n_categories[feature] - n_groups],
            statistics[feature],
            freedoms[feature],
            count_groupings(n_categories[feature], n_groups, ordered, floating[feature]),
        )
        for feature, n_groups in enumerate(pairs.in_use.sum(axis=1).tolist())
    ]


def groups_by_step(grouping: Grouping) -> list[list[Group]]:
    """The groups before each merge and after the last, each listing its categories in order of joining."""
    members: dict[Group, Group] = {
        (row,): (row,) for row in np.flatnonzero(grouping.table.any(axis=1)).tolist()
    }
    steps = [list(members.values())]
    for merge in grouping.merges:
        joined = members.pop(merge.first) + members.pop(merge.second)
        members[tuple(sorted(joined))] = joined
        steps.append(sorted(members.values()))
    return steps


@lru_cache(maxsize=1024)
def count_groupings(categories: int, groups: int, ordered: bool, floating: bool = False) -> int:
    """Kass's multipliers. One `floating` category, the blanks, stands outside the order."""
    if groups == 1:
        return 1
    if floating:
        return comb(categories - 2, groups - 2) + groups * comb(categories - 2, groups - 1)
    if ordered:
        return comb(categories - 1, groups - 1)
    onto = sum(
        (-1) ** empty * comb(groups, empty) * (groups - empty) ** categories for empty in range(groups)
    )
    return int(onto) // factorial(groups)


class _Pairs:
    """The χ² of every pair of groups, in several features. A merged group keeps its first row."""

    def __init__(self, counts: Floats, ordered: bool, last_is_blank: bool) -> None:
        self.counts, self.ordered = counts, ordered
        self.in_use: Bools = np.asarray(counts.any(axis=2))
        n_groups = counts.shape[1]
        self.first, self.second = np.triu_indices(n_groups, 1)
        self._with_blanks = (self.second == n_groups - 1) & last_is_blank
        # Row g lists the pairs that hold group g.
        holders = np.concatenate([self.first, self.second]).argsort(kind="stable")
        self._holding = (holders % max(len(self.first), 1)).reshape(n_groups, -1)
        self.statistic: Floats
        self.freedom: Ints

    @classmethod
    def tested(cls, counts: Floats, ordered: bool, last_is_blank: bool) -> Self:
        """With every pair's first test made."""
        pairs = cls(counts, ordered, last_is_blank)
        every_pair = np.arange(len(pairs.first))[None]
        pairs.statistic, pairs.freedom = pairs._test(np.arange(len(counts)), every_pair)
        return pairs

    def allowed(self, features: Ints) -> Bools:
        """Features × pairs: which may merge."""
        in_use = self.in_use[features]
        allowed: Bools = in_use.take(self.first, axis=1) & in_use.take(self.second, axis=1)
        if self.ordered:
            place = in_use.cumsum(axis=1)
            allowed &= (place[:, self.second] - place[:, self.first] == 1) | self._with_blanks
        return allowed

    def with_a_group_below(self, features: Ints, weight: float) -> Bools:
        light = self.counts[features].sum(axis=2) < weight
        return np.asarray(light[:, self.first] | light[:, self.second])

    def most_alike(self, features: Ints, allowed: Bools) -> tuple[Ints, Floats]:
        """Each feature's first pair with the highest p. Among equal degrees of freedom, that is the lowest
        χ², so few p-values need working out."""
        feature, pair = np.nonzero(allowed)
        statistic, freedom = self.statistic[features][allowed], self.freedom[features][allowed]
        kind = feature * self.counts.shape[2] + freedom
        lowest = np.full(len(features) * self.counts.shape[2], np.inf)
        np.minimum.at(lowest, kind, statistic)
        tied = np.flatnonzero(statistic <= lowest[kind] + TOLERANCE)
        candidates = tied[np.unique(kind[tied], return_index=True)[1]]
        p = np.full(allowed.shape, -1.0)
        log_p = map(log_p_value, statistic[candidates].tolist(), freedom[candidates].tolist())
        p[feature[candidates], pair[candidates]] = np.exp(list(log_p))
        best = first_best(p, p.max(axis=1, keepdims=True))
        return best, p[np.arange(len(p)), best]

    def merge(self, features: Ints, pair: Ints) -> None:
        """Only the pairs that hold the merged group need a new test."""
        keep, drop = self.first[pair], self.second[pair]
        self.counts[features, keep] += self.counts[features, drop]
        self.counts[features, drop], self.in_use[features, drop] = 0, False
        changed = features[:, None], self._holding[keep]
        self.statistic[changed], self.freedom[changed] = self._test(features, self._holding[keep])

    def _test(self, features: Ints, pairs: Ints) -> tuple[Floats, Ints]:
        groups = np.stack([self.first[pairs], self.second[pairs]], axis=-1)
        return pearson(self.counts[features[:, None, None], groups])
