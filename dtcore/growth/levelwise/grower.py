"""The loop over levels: stop some nodes, find the best split of the others, and make their children."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.best_first import keep_best_leaves
from dtcore.growth.criteria import Criterion
from dtcore.growth.levelwise.categories import best_subsets
from dtcore.growth.levelwise.level import IN_LEAF, Level, Minimum, Samples, partition, sort_rows
from dtcore.growth.levelwise.nodes import NodeArrays, Stop
from dtcore.growth.levelwise.scoring import FORBIDDEN, scorer_for
from dtcore.growth.levelwise.thresholds import Cuts, score_thresholds
from dtcore.growth.limits import Limits
from dtcore.growth.segments import Segments
from dtcore.tree.splits import CategorySplit
from dtcore.tree.tree import Tree

# Trees are grown together until they hold this many rows; more would fall out of the processor's cache.
_ROWS_PER_BATCH = 40_000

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
        """One tree for each row of `weights` (trees × rows), which stand in for the data's own.

        Several trees, such as those of folds or bootstrap samples, are just more nodes in each level.
        """
        sorted_rows = sort_rows(data) if sorted_rows is None else sorted_rows
        rng = self.rng or (None if self.limits.max_features is None else np.random.default_rng(0))
        n_batches = min(len(weights), 1 + int(np.count_nonzero(weights)) // _ROWS_PER_BATCH)
        trees: list[Tree] = []
        for batch in np.array_split(weights, n_batches) if n_batches > 1 else [weights]:
            grower = LevelGrower(self.criterion, self.limits, Samples.of(data, batch, sorted_rows), rng)
            grower.grow()
            trees += grower.trees()
            if self.progress:
                self.progress(len(trees) / len(weights))
        leaves = self.limits.max_leaf_nodes
        return trees if leaves is None else [keep_best_leaves(tree, leaves) for tree in trees]


class _NewNodes(NamedTuple):
    """The newest nodes, listed in the order in which their rows lie. `rows[i]` is in `node_of_row[i]`."""

    nodes: Ints
    rows: Ints
    node_of_row: Ints


class _BestSplits(NamedTuple):
    """Each node's best split: one of `cuts`, unless `subsets` has it. `rows` lie node by node."""

    gain: Floats
    cuts: Cuts
    subsets: dict[int, CategorySplit]
    rows: Ints
    goes_right: Bools


class LevelGrower:
    """Grows the trees of `samples` side by side. Here a node's number is its index in `grown.newest`."""

    def __init__(
        self, criterion: Criterion, limits: Limits, samples: Samples, rng: np.random.Generator | None
    ) -> None:
        self.criterion, self.limits, self.samples, self.rng = criterion, limits, samples, rng
        self.roots = Segments(np.bincount(samples.tree))
        self.root_weight = self.roots.sums(samples.weight)
        self.rows_to_split = limits.rows_to_split(self.roots.sizes)
        self.minimum = Minimum.if_any(
            limits.rows_per_leaf(self.roots.sizes), limits.min_weight_fraction_leaf * self.root_weight
        )
        self.n_drawn = limits.features_per_node(len(samples.order))
        self.grown = NodeArrays()
        self.side: NDArray[np.int8] = np.zeros(len(samples), dtype=np.int8)  # LEFT, RIGHT or IN_LEAF
        self.leaf: Ints = np.zeros(len(samples), dtype=np.intp)
        # Every level's order lies here. Fresh memory for each would cost a quarter of the time.
        self._memory = np.empty(samples.order.size, dtype=np.intp)

    def grow(self) -> Ints:
        """Grow from the roots to the deepest leaf. Return each sample's leaf, numbered level by level."""
        samples, order, n_trees = self.samples, self.samples.order, len(self.roots)
        self.grown.add_roots(self.criterion.summarise(samples.y, samples.weight, samples.tree, n_trees))
        self.side.fill(0)
        new = _NewNodes(np.arange(n_trees), self.roots.position, samples.tree)
        while len(open_nodes := self._open_nodes(new)):
            level = self._level(order, open_nodes)
            best = self._best_splits(level)
            self._stop_poor_splits(level, open_nodes, best.gain)
            new, order = self._divide(level, open_nodes, best), level.order
        return self.leaf

    def trees(self) -> list[Tree]:
        """The trees of every call of `grow` so far."""
        return self.grown.trees(self.samples.schema, self.criterion, self.limits)

    # The best split

    def _best_splits(self, level: Level) -> _BestSplits:
        """Each node's split with the most gain. Of features that tie, the first."""
        scorer, drawn = scorer_for(self.criterion, level), self._draw_features(level)
        thresholds = score_thresholds(scorer, drawn)
        categories = best_subsets(scorer) if len(self.samples.categorical) else None
        gains = thresholds.best_gain  # features × nodes
        if categories is not None:
            gains[self.samples.categorical] = categories.best_gain
        if drawn is not None:
            gains[~drawn] = FORBIDDEN
        gain = np.maximum.reduce(gains)
        enough = gain - TOLERANCE
        feature = (gains >= enough).argmax(axis=0)

        cuts, rows, goes_right = thresholds.choose(feature, enough)
        subsets = {}
        if categories is not None:
            by_subset = np.isin(feature, self.samples.categorical) & (gain > FORBIDDEN)
            for node in np.flatnonzero(by_subset).tolist():
                span = slice(level.nodes.starts[node], level.nodes.ends[node] + 1)
                subsets[node], rows[span], goes_right[span] = categories.choose(feature[node], node)
        return _BestSplits(gain, cuts, subsets, rows, goes_right)

    def _draw_features(self, level: Level) -> Bools | None:
        """`max_features` at random for each node, and one more that varies if all of those are constant."""
        if self.rng is None or self.n_drawn == len(level.order):
            return None
        # The features with the lowest random keys are drawn.
        keys = self.rng.random((len(level.order), len(level.nodes)))
        drawn = keys <= (keys.min(axis=0) if self.n_drawn == 1 else np.sort(keys, axis=0)[self.n_drawn - 1])
        if self.samples.any_ties:  # Without ties, every feature varies in every node.
            drawn[np.where(level.varies(), keys, 1).argmin(axis=0), np.arange(len(level.nodes))] = True
        return np.asarray(drawn)

    # Stopping

    def _open_nodes(self, new: _NewNodes) -> Ints:
        """Stop the newest nodes that need no search, and return the rest."""
        newest, depth, limits = self.grown.newest, self.grown.depth, self.limits
        if depth == limits.max_depth:
            newest.stop.fill(Stop.MAX_DEPTH)
        elif limits.max_leaf_nodes is not None and depth >= limits.max_leaf_nodes - 1:
            newest.stop.fill(Stop.MAX_LEAVES)
        elif limits.min_samples_split != 2:  # One row is pure anyway.
            newest.stop[newest.summary.n_rows < self.rows_to_split[newest.tree]] = Stop.TOO_FEW_ROWS
        newest.stop[newest.summary.impurity == 0] = Stop.PURE
        is_open = newest.stop == Stop.NONE
        open_nodes: Ints = new.nodes[is_open[new.nodes]]
        if not len(open_nodes):
            self.leaf[new.rows] = self.grown.first_of_newest + new.node_of_row
        elif len(open_nodes) < len(new.nodes):
            in_leaf = (~is_open)[new.node_of_row].nonzero()[0]
            self._record_leaves(new.rows[in_leaf], new.node_of_row[in_leaf])
        return open_nodes

    def _stop_poor_splits(self, level: Level, open_nodes: Ints, gain: Floats) -> None:
        """Stop the nodes whose best split gains too little, and those that have none."""
        newest = self.grown.newest
        if least := self.limits.min_impurity_decrease:
            risk = level.summary.impurity * level.summary.weight / self.root_weight[newest.tree[open_nodes]]
            newest.stop[open_nodes[(gain + TOLERANCE) * risk < least]] = Stop.SMALL_GAIN
        if len(no_split := (gain == FORBIDDEN).nonzero()[0]):
            could_split = level.varies()[:, no_split].any(axis=0)
            newest.stop[open_nodes[no_split]] = np.where(could_split, Stop.SMALL_CHILDREN, Stop.NO_CANDIDATE)

    def _record_leaves(self, rows: Ints, node_of_row: Ints) -> None:
        """These rows have reached their leaves, and take no part in later levels."""
        self.side[rows] = IN_LEAF
        self.leaf[rows] = self.grown.first_of_newest + node_of_row

    # From one level to the next

    def _divide(self, level: Level, open_nodes: Ints, best: _BestSplits) -> _NewNodes:
        """Make the children of every node that has not stopped, and mark each row's `side`."""
        is_split = self.grown.newest.stop == Stop.NONE
        parents, rows = is_split.nonzero()[0], best.rows
        # Children are numbered in their parents' order, whatever order the rows are in.
        lefts = 2 * parents.searchsorted(open_nodes)
        child = level.nodes.repeat(lefts) + best.goes_right
        self.side[rows] = best.goes_right.view(np.int8)
        if len(parents) < len(open_nodes):
            moves = level.nodes.repeat(is_split[open_nodes])
            self._record_leaves(rows[~moves], level.nodes.repeat(open_nodes)[~moves])
            rows, child, lefts = rows[moves], child[moves], lefts[is_split[open_nodes]]
        y, weight = self.samples.y.take(rows), self.samples.weight.take(rows)
        self.grown.record_splits(open_nodes, best.cuts, best.subsets)
        self.grown.add_children(parents, self.criterion.summarise(y, weight, child, 2 * len(lefts)))
        return _NewNodes(np.concatenate((lefts, lefts + 1)), rows, child)

    def _level(self, parents_order: Ints, open_nodes: Ints) -> Level:
        """The rows of the open nodes, taken in sorted order from the level above."""
        summary, tree = self.grown.newest.summary, self.grown.newest.tree
        if self.grown.depth == 0 and len(open_nodes) == len(tree):
            return Level(self.samples, parents_order, self.roots, summary, self.minimum)
        summary, minimum = summary.take(open_nodes), self.minimum
        if minimum:
            minimum = Minimum(minimum.rows[tree[open_nodes]], minimum.weight[tree[open_nodes]])
        nodes, n_features = Segments(summary.n_rows), len(parents_order)
        order = self._memory[: n_features * len(nodes.position)].reshape(n_features, -1)
        partition(parents_order, self.side, order)
        return Level(self.samples, order, nodes, summary, minimum)
