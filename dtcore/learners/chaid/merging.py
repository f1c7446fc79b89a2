"""Merge a feature's categories until those that remain differ, and test what is left."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, exp, factorial, log
from typing import NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints, first_best
from dtcore.growth.nodewise.significance import log_p_value, pearson

Group = tuple[int, ...]


class Merge(NamedTuple):
    """Two groups became one: because they were alike (`p` is high), or because one was too small."""

    first: Group
    second: Group
    p: float
    too_small: bool


@dataclass(frozen=True, eq=False)
class Grouping:
    """`table` is categories × classes, with the blanks as its last row. A group holds its rows' numbers."""

    table: Floats
    steps: Floats  # one line for each merge: the first row of either group, p, and whether one was too small
    statistic: float
    freedom: int
    multiplier: int  # the ways in which the categories could have made so many groups

    @property
    def groups(self) -> list[Group]:
        return self._replayed[0]

    @property
    def merges(self) -> list[Merge]:
        return self._replayed[1]

    @cached_property
    def _replayed(self) -> tuple[list[Group], list[Merge]]:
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


def merge_categories(tables: Floats, ordered: bool, alpha: float, least: float) -> list[Grouping]:
    """Merge the most alike pair while its p exceeds `alpha`; then any group lighter than `least`.

    `tables` is features × categories × classes: the features merge side by side, one pair each at a time.
    In an `ordered` feature only neighbours may merge, but blanks may join any group.
    """
    used = np.flatnonzero(tables.any(axis=(0, 2)))
    pairs = _Pairs(tables[:, used], ordered, last_is_blank=used[-1] == tables.shape[1] - 1)
    n_categories = pairs.alive.sum(axis=1).tolist()
    merging, steps, n_steps = np.arange(len(tables)), np.zeros((len(tables), len(used), 4)), 0
    while len(merging := merging[pairs.alive[merging].sum(axis=1) > 1]):
        allowed = pairs.allowed(merging)
        pair, p = pairs.most_alike(merging, allowed)
        settled = (p <= alpha) | (pairs.alive[merging].sum(axis=1) == 2)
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
        for feature, n_groups in enumerate(pairs.alive.sum(axis=1).tolist())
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
    """The χ² of every pair of groups, in several features. A merged group lives on in its first row."""

    def __init__(self, counts: Floats, ordered: bool, last_is_blank: bool) -> None:
        self.counts, self.ordered = counts, ordered
        self.alive: Bools = np.asarray(counts.any(axis=2))
        n_groups = counts.shape[1]
        self.first, self.second = np.triu_indices(n_groups, 1)
        self._floats = (self.second == n_groups - 1) & last_is_blank
        # Row g lists the pairs that hold group g.
        holders = np.concatenate([self.first, self.second]).argsort(kind="stable")
        self._holding = (holders % max(len(self.first), 1)).reshape(n_groups, -1)
        self.statistic, self.freedom = self._test(np.arange(len(counts)), np.arange(len(self.first))[None])

    def allowed(self, features: Ints) -> Bools:
        """Features × pairs: which may merge."""
        alive = self.alive[features]
        allowed: Bools = alive.take(self.first, axis=1) & alive.take(self.second, axis=1)
        if self.ordered:
            place = alive.cumsum(axis=1)
            allowed &= (place[:, self.second] - place[:, self.first] == 1) | self._floats
        return allowed

    def with_a_group_below(self, features: Ints, weight: float) -> Bools:
        light = self.counts[features].sum(axis=2) < weight
        return np.asarray(light[:, self.first] | light[:, self.second])

    def most_alike(self, features: Ints, allowed: Bools) -> tuple[Ints, Floats]:
        """Each feature's first pair with the highest p. Among equal degrees of freedom, that is the lowest
        χ², so few p-values need working out."""
        lane, pair = np.nonzero(allowed)
        statistic, freedom = self.statistic[features][allowed], self.freedom[features][allowed]
        kind = lane * self.counts.shape[2] + freedom
        lowest = np.full(len(features) * self.counts.shape[2], np.inf)
        np.minimum.at(lowest, kind, statistic)
        tied = np.flatnonzero(statistic <= lowest[kind] + TOLERANCE)
        rivals = tied[np.unique(kind[tied], return_index=True)[1]]
        p = np.full(allowed.shape, -1.0)
        log_p = map(log_p_value, statistic[rivals].tolist(), freedom[rivals].tolist())
        p[lane[rivals], pair[rivals]] = np.exp(list(log_p))
        best = first_best(p, p.max(axis=1, keepdims=True))
        return best, p[np.arange(len(p)), best]

    def merge(self, features: Ints, pair: Ints) -> None:
        """Only the pairs that hold the merged group need a new test."""
        keep, drop = self.first[pair], self.second[pair]
        self.counts[features, keep] += self.counts[features, drop]
        self.counts[features, drop], self.alive[features, drop] = 0, False
        changed = features[:, None], self._holding[keep]
        self.statistic[changed], self.freedom[changed] = self._test(features, self._holding[keep])

    def _test(self, features: Ints, pairs: Ints) -> tuple[Floats, Ints]:
        groups = np.stack([self.first[pairs], self.second[pairs]], axis=-1)
        return pearson(self.counts[features[:, None, None], groups])
