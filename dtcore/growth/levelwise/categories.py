"""The best subset of each categorical feature in each node of a level."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.growth.levelwise.level import BLANK, Minimum
from dtcore.growth.levelwise.scoring import FORBIDDEN, Cells, Scorer, Shares
from dtcore.growth.levelwise.subsets import MAX_EXHAUSTIVE_CELLS, AllSubsets, OrderedSubsets, Subsets
from dtcore.growth.segments import from_units
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, heavier_side

Method = Literal["exhaustive", "ordered", "heuristic"]

# Candidates scored in one go, which bounds memory.
_BATCH = 200_000


class SubsetScores(NamedTuple):
    """`gains` is pairs × candidates, for (feature, node) pairs with equally many cells."""

    subsets: Subsets
    gains: Floats
    method: Method

    def left_cells(self, pairs: Ints, candidates: Ints) -> Bools:
        """The side that holds the first category is called left."""
        members = self.subsets.members(pairs, candidates)
        return np.asarray(members == members[:, :1])


class CategorySearch:
    """Divides the rows into cells, one per (feature, node, category), and scores subsets of them."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.level = scorer, scorer.level
        features, nodes = self.level.samples.categorical, scorer.nodes
        rows = self.level.order[features]
        values = self.level.samples.values(features[:, None], rows)
        opens_cell = values != np.roll(values, 1, axis=1)
        opens_cell[:, nodes.starts] = True
        starts = np.flatnonzero(opens_cell)
        lane, position = np.divmod(starts, rows.shape[1])
        self.cells = Cells(rows.ravel(), np.diff(starts, append=rows.size), nodes.node[position])
        self.feature, self.code = features[lane], values.take(starts)
        self._units = self.cells.sums(scorer.units)
        self._goes_left = np.zeros(len(starts), dtype=bool)
        # The cells of the pair (lane, node) are the `_n_cells` that begin at `_first_cell`.
        self._first_cell = np.flatnonzero(nodes.n_left[position] == 1)
        self._n_cells = np.diff(self._first_cell, append=len(starts))

    def scores(self, *, list_all: bool = False) -> Iterator[SubsetScores]:
        """Score every pair with two cells or more. `list_all` forgoes the shortcut, for readers' sake."""
        keys, gains_of = self.scorer.over_cells(self.cells)
        exact = self.scorer.ordering_is_exact and not self.level.minimum
        for n_cells in np.unique(self._n_cells[self._n_cells > 1]).tolist():
            cells = self._first_cell[self._n_cells == n_cells, None] + np.arange(n_cells)
            exhaustive = n_cells <= MAX_EXHAUSTIVE_CELLS and (list_all or not exact)
            method: Method = "exhaustive" if exhaustive else "ordered" if exact else "heuristic"
            step = max(1, _BATCH // (2 ** (n_cells - 1) if exhaustive else n_cells * len(keys)))
            for batch in (cells[start : start + step] for start in range(0, len(cells), step)):
                subsets = AllSubsets(batch) if exhaustive else OrderedSubsets(batch, keys)
                left, right = map(from_units, _both_sides(subsets, self._units))
                gains = gains_of(subsets, Shares(left, right))
                if minimum := self.level.minimum:
                    gains[self._too_small(subsets, np.minimum(left, right), minimum)] = FORBIDDEN
                yield SubsetScores(subsets, gains, method)

    def record_best(self, best: Floats) -> None:
        """Write each pair's best gain into `best` (features × nodes), and remember its subset."""
        for scores in self.scores():
            cells, top = scores.subsets.cells, scores.gains.max(axis=1)
            best[self.feature[cells[:, 0]], self.cells.node[cells[:, 0]]] = top
            tied = scores.gains >= top[:, None] - TOLERANCE
            self._goes_left[cells] = scores.left_cells(np.arange(len(cells)), tied.argmax(axis=1))
            if scores.method != "exhaustive":
                # A line of categories meets tied subsets in its own order, not in sorted order.
                for pair in np.flatnonzero((tied.sum(axis=1) > 1) & (top > TOLERANCE)):
                    candidates = np.flatnonzero(tied[pair])
                    sides = scores.left_cells(np.full_like(candidates, pair), candidates)
                    self._goes_left[cells[pair]] = min(sides, key=lambda side: np.flatnonzero(side).tolist())

    def choose(self, feature: int, node: int) -> tuple[CategorySplit, Ints, Bools]:
        """The pair's best split, the node's rows, and which of them it sends right."""
        pair = self.level.samples.categorical.searchsorted(feature) * len(self.scorer.nodes) + node
        cells = np.arange(self._first_cell[pair], self._first_cell[pair] + self._n_cells[pair])
        left, segments = self._goes_left[cells], self.cells.segments
        rows = self.cells.rows[segments.starts[cells[0]] : segments.ends[cells[-1]] + 1]
        return self.split_of(cells, left), rows, ~left.repeat(segments.sizes[cells])

    def split_of(self, cells: Ints, left: Bools) -> CategorySplit:
        """The split that sends these cells of one pair left. What it has not seen joins the heavier child."""
        groups: tuple[list[int], list[int]] = ([], [])
        weights, missing = [0, 0], None
        for code, units, is_left in zip(
            self.code[cells].tolist(), self._units[cells].tolist(), left.tolist(), strict=True
        ):
            side = LEFT if is_left else RIGHT
            weights[side] += units
            if code == BLANK:
                missing = side
            else:
                groups[side].append(int(code))
        heavier = int(heavier_side(weights[LEFT], weights[RIGHT]))
        return CategorySplit(
            feature=int(self.feature[cells[0]]),
            groups=(tuple(groups[LEFT]), tuple(groups[RIGHT])),
            # "Is it missing?" must answer no for any value, a new one too.
            other=heavier if groups[RIGHT] else LEFT,
            missing=heavier if missing is None else missing,
            saw_missing=missing is not None,
        )

    def _too_small(self, subsets: Subsets, smaller_share: Floats, minimum: Minimum) -> Bools:
        node = self.cells.node[subsets.cells[:, :1]]
        fewer_rows = np.minimum(*_both_sides(subsets, self.cells.segments.sizes))
        return np.asarray(
            (fewer_rows < minimum.rows[node]) | (smaller_share < self.level.least_share(minimum)[node])
        )


def _both_sides(subsets: Subsets, per_cell: Ints) -> tuple[Ints, Ints]:
    left = subsets.left_sums(per_cell)
    return left, per_cell[subsets.cells].sum(axis=1, keepdims=True) - left
