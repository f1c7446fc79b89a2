"""Merge one feature's categories until those that remain differ, and test what is left."""

from dataclasses import dataclass
from functools import lru_cache
from math import comb, exp, factorial, log
from typing import NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Floats, Ints, first_best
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
    """`table` is categories × classes, with the blanks as its last row. `groups` hold its rows' numbers."""

    table: Floats
    groups: list[Group]
    merges: list[Merge]
    statistic: float
    freedom: int
    multiplier: int  # the ways in which the categories could have made so many groups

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


def merge_categories(table: Floats, ordered: bool, alpha: float, least: float) -> Grouping:
    """Merge the most alike pair while its p exceeds `alpha`; then any group lighter than `least`.

    In an `ordered` feature only neighbours may merge, but blanks may join any group.
    """
    groups: list[Group] = [(row,) for row in np.flatnonzero(table.any(axis=1)).tolist()]
    n_categories, blanks = len(groups), (len(table) - 1,)
    floating = ordered and blanks in groups
    counts, merges = table[table.any(axis=1)], []
    while len(groups) > 1:
        first, second = _pairs(len(groups), ordered, groups[-1] == blanks)
        pair, p = _most_alike(counts, first, second)
        if too_small := p <= alpha or len(groups) == 2:
            small = counts.sum(axis=1) < least * (1 - TOLERANCE)
            if not small.any():
                break
            first, second = (side[small[first] | small[second]] for side in (first, second))
            pair, p = _most_alike(counts, first, second)
        keep, drop = int(first[pair]), int(second[pair])
        merges.append(Merge(groups[keep], groups[drop], p, too_small))
        groups[keep] = tuple(sorted(groups[keep] + groups.pop(drop)))
        counts[keep] += counts[drop]
        counts = np.delete(counts, drop, axis=0)
    statistic, freedom = pearson(counts)
    multiplier = count_groupings(n_categories, len(groups), ordered, floating)
    return Grouping(table, groups, merges, float(statistic), int(freedom), multiplier)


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


@lru_cache(maxsize=256)
def _pairs(n_groups: int, ordered: bool, last_floats: bool) -> tuple[Ints, Ints]:
    gap = np.arange(n_groups) - np.arange(n_groups)[:, None]
    allowed = gap == 1 if ordered else gap > 0
    allowed[:-1, -1] |= last_floats
    first, second = np.nonzero(allowed)
    return first, second


def _most_alike(counts: Floats, first: Ints, second: Ints) -> tuple[int, float]:
    """The first pair with the highest p. Among equal degrees of freedom, that is the lowest χ²."""
    statistic, freedom = pearson(np.stack([counts[first], counts[second]], axis=1))
    lowest = sorted(
        int(first_best(np.where(freedom == degrees, -statistic, -np.inf)))
        for degrees in set(freedom.tolist())
    )
    p = np.exp([log_p_value(float(statistic[pair]), int(freedom[pair])) for pair in lowest])
    best = int(first_best(p, p.max()))
    return lowest[best], float(p[best])
