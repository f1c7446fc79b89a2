"""Grow CART trees, a whole level at a time.

1. Sort the rows once by each feature (`Samples`).
2. Score every candidate of every open node in one pass (`ThresholdSearch`, `CategorySearch`).
3. Pick each node's winner, and move its rows to their children without disturbing the sort (`partition`).

Several trees on the same data, such as folds or bootstrap samples, are just more roots in the same pass.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.best_first import keep_best_leaves
from dtcore.growth.categories import CategorySearch
from dtcore.growth.criteria import Criterion, Summary
from dtcore.growth.level import BLANK, DONE, Level, Samples, partition, sort_rows
from dtcore.growth.limits import Limits
from dtcore.growth.nursery import Nursery, Stop
from dtcore.growth.scoring import FORBIDDEN, scorer_for
from dtcore.growth.segments import Segments
from dtcore.growth.thresholds import Cuts, ThresholdSearch
from dtcore.tree.splits import CategorySplit
from dtcore.tree.tree import Tree

# Trees share a pass until it holds this many rows; more would fall out of the processor's cache.
_ROWS_PER_PASS = 40_000

# Told the share of the trees that have been grown so far.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Cart:
    """A criterion and limits, ready to grow trees. `rng` draws the features for `max_features`."""

    criterion: Criterion
    limits: Limits = field(default_factory=Limits)
    rng: np.random.Generator | None = None
    progress: Progress | None = None

    def grow(self, data: Dataset, sorted_rows: Ints | None = None) -> Tree:
        return self.grow_many(data, data.weight[None], sorted_rows)[0]

    def grow_many(self, data: Dataset, weights: Floats, sorted_rows: Ints | None = None) -> list[Tree]:
        """One tree for each row of `weights` (trees × rows), which stand in for the data's own."""
        sorted_rows = sort_rows(data) if sorted_rows is None else sorted_rows
        cart = replace(self, rng=self.rng or np.random.default_rng(0))
        n_passes = min(len(weights), 1 + int(np.count_nonzero(weights)) // _ROWS_PER_PASS)
        trees: list[Tree] = []
        for some in np.array_split(weights, n_passes):
            trees += _Pass(cart, Samples(data, some, sorted_rows)).run()
            if self.progress:
                self.progress(len(trees) / len(weights))
        leaves = self.limits.max_leaf_nodes
        return trees if leaves is None else [keep_best_leaves(tree, leaves) for tree in trees]


class _Winners(NamedTuple):
    """Each node's best split: one of `cuts`, unless `subsets` has it."""

    gain: Floats
    cuts: Cuts
    subsets: dict[int, CategorySplit]


class _Pass:
    """One sweep from the roots to the deepest leaf."""

    def __init__(self, cart: Cart, samples: Samples) -> None:
        self.cart, self.limits, self.samples = cart, cart.limits, samples
        roots = cart.criterion.summarise(samples.y, samples.weight, samples.tree, samples.tree[-1] + 1)
        self.roots = roots
        self.rows_to_split = self.limits.rows_to_split(roots.n_rows)
        self.min_rows = self.limits.rows_per_leaf(roots.n_rows)
        self.min_weight = self.limits.min_weight_fraction_leaf * roots.weight
        self.nursery = Nursery(roots)
        self.side: NDArray[np.int8] = np.zeros(len(samples), dtype=np.int8)

    def run(self) -> list[Tree]:
        """Of the newest nodes, `places` is the order in which their rows lie; `owner[i]` holds `rows[i]`."""
        order, rows, owner = self.samples.order, np.arange(len(self.samples)), self.samples.tree
        places = np.arange(len(self.roots.n_rows))
        while len(rows) and (is_open := self._still_open()).any():
            places = places[is_open[places]]
            self.side[rows[~is_open[owner]]] = DONE
            level = self._level(order, places, rows)
            winners = self._best_splits(level)
            places, rows, owner = self._divide(level, places, winners)
            order = level.order
        return self.nursery.trees(self.samples.schema, self.cart.criterion, self.limits)

    def _still_open(self) -> Bools:
        """Stop the newest nodes that need no search."""
        newest, depth, limits = self.nursery.newest, self.nursery.depth, self.limits
        newest.stop[newest.summary.n_rows < self.rows_to_split[newest.tree]] = Stop.TOO_FEW_ROWS
        if limits.max_leaf_nodes is not None and depth >= limits.max_leaf_nodes - 1:
            newest.stop[:] = Stop.MAX_LEAVES
        if depth == limits.max_depth:
            newest.stop[:] = Stop.MAX_DEPTH
        newest.stop[newest.summary.impurity == 0] = Stop.PURE
        return np.asarray(newest.stop == Stop.NONE)

    def _level(self, order: Ints, places: Ints, rows: Ints) -> Level:
        summary, tree = self.nursery.newest.summary.take(places), self.nursery.newest.tree[places]
        n_left, n_right, _ = np.bincount(self.side.take(rows), minlength=3).tolist()
        if n_left < order.shape[1]:
            order = partition(order, self.side, n_left, n_right)
        return Level(
            self.samples, order, Segments(summary.n_rows), summary, self.min_rows[tree], self.min_weight[tree]
        )

    def _best_splits(self, level: Level) -> _Winners:
        """Pick each node's winner, the leftmost of tied features, and set the side of each of its rows."""
        scorer, drawn = scorer_for(self.cart.criterion, level), self._draw_features(level)
        thresholds = ThresholdSearch(scorer, drawn)
        categories = CategorySearch(scorer) if len(self.samples.categorical) else None
        best = thresholds.best
        if categories:
            categories.record_best(best)
        if drawn is not None:
            best[~drawn] = FORBIDDEN
        gain = best.max(axis=0)
        feature = (best >= gain - TOLERANCE).argmax(axis=0)

        cuts = thresholds.choose(feature, gain - TOLERANCE)
        values = self.samples.values(level.nodes.spread(feature), level.rows)
        goes_right = values > level.nodes.spread(cuts.lower)
        if cuts.blanks_left.any():
            goes_right &= ~((values == BLANK) & level.nodes.spread(cuts.blanks_left))
        subsets = {}
        if categories:
            by_subset = np.isin(feature, self.samples.categorical) & (gain > FORBIDDEN)
            goes_right &= ~level.nodes.spread(by_subset)
        self.side[level.rows] = goes_right
        if categories:
            for node in np.flatnonzero(by_subset).tolist():
                subsets[node], right_rows = categories.choose(feature[node], node)
                self.side[right_rows] = 1
        return _Winners(gain, cuts, subsets)

    def _draw_features(self, level: Level) -> Bools | None:
        """`max_features` at random for each node, and one more that varies if all of those are constant."""
        n_features = len(level.order)
        n_drawn = self.limits.features_per_node(n_features)
        if n_drawn == n_features or self.cart.rng is None:
            return None
        luck = self.cart.rng.random((n_features, len(level.nodes)))
        drawn = luck <= np.sort(luck, axis=0)[n_drawn - 1]
        drawn[np.where(level.varies(), luck, 1).argmin(axis=0), np.arange(len(level.nodes))] = True
        return np.asarray(drawn)

    def _divide(self, level: Level, places: Ints, winners: _Winners) -> tuple[Ints, Ints, Ints]:
        """Make the children of every node whose winner is good enough."""
        is_split = self._accept(level, places, winners.gain)
        rows, node = level.rows, level.nodes.node
        if not is_split.all():
            moves = level.nodes.spread(is_split)
            self.side[rows[~moves]] = DONE
            rows, node = rows[moves], node[moves]
        # Children are numbered in their parents' order, whatever order the rows are in.
        left_child = 2 * (np.cumsum(self.nursery.newest.stop == Stop.NONE) - 1)[places]
        owner = left_child[node] + self.side.take(rows)
        lefts = left_child[is_split]
        y, weight = self.samples.y.take(rows), self.samples.weight.take(rows)
        children: Summary = self.cart.criterion.summarise(y, weight, owner, 2 * len(lefts))
        self.nursery.add_children(places, winners.cuts, winners.subsets, children)
        return np.concatenate([lefts, lefts + 1]), rows, owner

    def _accept(self, level: Level, places: Ints, gain: Floats) -> Bools:
        newest = self.nursery.newest
        if least := self.limits.min_impurity_decrease:
            risk = level.summary.impurity * level.summary.weight / self.roots.weight[newest.tree[places]]
            newest.stop[places[(gain + TOLERANCE) * risk < least]] = Stop.SMALL_GAIN
        if (stuck := gain == FORBIDDEN).any():
            could_split = level.varies()[:, stuck].any(axis=0)
            newest.stop[places[stuck]] = np.where(could_split, Stop.SMALL_CHILDREN, Stop.NO_CANDIDATE)
        return np.asarray(newest.stop[places] == Stop.NONE)
