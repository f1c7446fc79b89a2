"""The best subset of each categorical feature in each node of a level. A feature and a node make a pair."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.growth.levelwise.level import BLANK, Level, Minimum
from dtcore.growth.levelwise.scoring import FORBIDDEN, Scorer, Shares
from dtcore.growth.levelwise.subsets import MAX_EXHAUSTIVE_CELLS, AllSubsets, Cells, OrderedSubsets, Subsets
from dtcore.growth.segments import from_units
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, heavier_side

Method = Literal["exhaustive", "ordered", "heuristic"]

# Candidates scored in one go, which bounds memory.
_BATCH = 200_000


class SubsetScores(NamedTuple):
    """`gains` is pairs × candidates, for pairs with equally many cells."""

    subsets: Subsets
    gains: Floats
    method: Method

    def left_cells(self, pairs: Ints, candidates: Ints) -> Bools:
        """The side that holds the first category is called left."""
        members = self.subsets.members(pairs, candidates)
        return np.asarray(members == members[:, :1])


def score_subsets(scorer: Scorer, cells: Cells, *, list_all: bool = False) -> Iterator[SubsetScores]:
    """Score every pair with two cells or more. `list_all` tries every subset even where a few would do."""
    level, (keys, gains_of) = scorer.level, scorer.over_cells(cells)
    exact = scorer.ordering_is_exact and not level.minimum
    for n_cells in np.unique(cells.n_in_pair[cells.n_in_pair > 1]).tolist():
        pairs = cells.first_of_pair[cells.n_in_pair == n_cells, None] + np.arange(n_cells)
        exhaustive = n_cells <= MAX_EXHAUSTIVE_CELLS and (list_all or not exact)
        method: Method = "exhaustive" if exhaustive else "ordered" if exact else "heuristic"
        step = max(1, _BATCH // (2 ** (n_cells - 1) if exhaustive else n_cells * len(keys)))
        for batch in (pairs[start : start + step] for start in range(0, len(pairs), step)):
            subsets = AllSubsets(batch) if exhaustive else OrderedSubsets.by(keys, batch)
            left, right = map(from_units, _both_sides(subsets, cells.units))
            gains = gains_of(subsets, Shares(left, right))
            if minimum := level.minimum:
                gains[_too_small(level, minimum, cells, subsets, np.minimum(left, right))] = FORBIDDEN
            yield SubsetScores(subsets, gains, method)


class BestSubsets(NamedTuple):
    """`best_gain` is categorical features × nodes. `goes_left` marks the cells of each best subset."""

    level: Level
    cells: Cells
    best_gain: Floats
    goes_left: Bools

    def choose(self, feature: int, node: int) -> tuple[CategorySplit, Ints, Bools]:
        """The pair's best split, the node's rows, and which of them it sends right."""
        pair = self.level.samples.categorical.searchsorted(feature) * len(self.level.nodes) + node
        first, segments = self.cells.first_of_pair[pair], self.cells.segments
        own = np.arange(first, first + self.cells.n_in_pair[pair])
        left = self.goes_left[own]
        rows = self.cells.rows[segments.starts[own[0]] : segments.ends[own[-1]] + 1]
        return subset_split(self.cells, own, left), rows, ~left.repeat(segments.sizes[own])


def best_subsets(scorer: Scorer) -> BestSubsets:
    """Each pair's subset with the most gain. Of several that tie, the first in sorted order."""
    level = scorer.level
    cells = Cells.of(level, scorer.units)
    best_gain = np.full(len(cells.first_of_pair), FORBIDDEN)
    goes_left = np.zeros(len(cells.node), dtype=bool)
    for scores in score_subsets(scorer, cells):
        own, top = scores.subsets.cells, scores.gains.max(axis=1)
        best_gain[cells.first_of_pair.searchsorted(own[:, 0])] = top
        tied = scores.gains >= top[:, None] - TOLERANCE
        goes_left[own] = scores.left_cells(np.arange(len(own)), tied.argmax(axis=1))
        if scores.method != "exhaustive":
            # `OrderedSubsets` meets tied subsets in its own order, not in sorted order.
            for pair in np.flatnonzero((tied.sum(axis=1) > 1) & (top > TOLERANCE)):
                candidates = np.flatnonzero(tied[pair])
                sides = scores.left_cells(np.full_like(candidates, pair), candidates)
                goes_left[own[pair]] = min(sides, key=lambda side: np.flatnonzero(side).tolist())
    return BestSubsets(level, cells, best_gain.reshape(-1, len(level.nodes)), goes_left)


def subset_split(cells: Cells, own: Ints, left: Bools) -> CategorySplit:
    """The split that sends `left` of one pair's `own` cells. What it has not seen joins the heavier child."""
    groups: tuple[list[int], list[int]] = ([], [])
    weights, missing = [0, 0], None
    for code, units, is_left in zip(
        cells.code[own].tolist(), cells.units[own].tolist(), left.tolist(), strict=True
    ):
        side = LEFT if is_left else RIGHT
        weights[side] += units
        if code == BLANK:
            missing = side
        else:
            groups[side].append(int(code))
    heavier = int(heavier_side(weights[LEFT], weights[RIGHT]))
    return CategorySplit(
        feature=int(cells.feature[own[0]]),
        groups=(tuple(groups[LEFT]), tuple(groups[RIGHT])),
        # "Is it missing?" must answer no for any value, a new one too.
        other=heavier if groups[RIGHT] else LEFT,
        missing=heavier if missing is None else missing,
        saw_missing=missing is not None,
    )


def _too_small(
    level: Level, minimum: Minimum, cells: Cells, subsets: Subsets, smaller_share: Floats
) -> Bools:
    node = cells.node[subsets.cells[:, :1]]
    fewer_rows = np.minimum(*_both_sides(subsets, cells.segments.sizes))
    return np.asarray((fewer_rows < minimum.rows[node]) | (smaller_share < level.least_share(minimum)[node]))


def _both_sides(subsets: Subsets, per_cell: Ints) -> tuple[Ints, Ints]:
    left = subsets.left_sums(per_cell)
    return left, per_cell[subsets.cells].sum(axis=1, keepdims=True) - left
