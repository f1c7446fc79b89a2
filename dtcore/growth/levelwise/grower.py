"""Grow CART trees a whole level at a time, from the roots to the deepest leaf."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.best_first import keep_best_leaves
from dtcore.growth.criteria import Criterion
from dtcore.growth.levelwise.categories import CategorySearch
from dtcore.growth.levelwise.level import DONE, Level, Minimum, Samples, partition, sort_rows
from dtcore.growth.levelwise.nodes import NodeArrays, Stop
from dtcore.growth.levelwise.scoring import FORBIDDEN, scorer_for
from dtcore.growth.levelwise.thresholds import Cuts, ThresholdSearch
from dtcore.growth.limits import Limits
from dtcore.growth.segments import Segments
from dtcore.tree.splits import CategorySplit
from dtcore.tree.tree import Tree

# One sweep from the roots to the deepest leaf, a whole level at a time.
#
# 1. The rows have been sorted once by each feature (`Samples`).
# 2. Score every candidate of every open node in one pass (`ThresholdSearch`, `CategorySearch`).
# 3. Pick each node's winner, and move its rows to their children without disturbing the sort (`partition`).
#
# On small data the cost lies in the number of NumPy calls, not in the rows, so a step that has nothing to do
# is skipped.


class _Front(NamedTuple):
    """The newest nodes. `places` is the order in which their rows lie; node `owner[i]` holds `rows[i]`."""

    places: Ints
    rows: Ints
    owner: Ints


class _Winners(NamedTuple):
    """Each node's best split: one of `cuts`, unless `subsets` has it. `rows` lie node by node."""

    gain: Floats
    cuts: Cuts
    subsets: dict[int, CategorySplit]
    rows: Ints
    goes_right: Bools


class Sweeper:
    """Each `sweep` grows the trees of `samples`. `rng` draws the features for `max_features`."""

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
        self.side: NDArray[np.int8] = np.zeros(len(samples), dtype=np.int8)
        self.leaf: Ints = np.zeros(len(samples), dtype=np.intp)
        # Every level's order lies here. Fresh memory for each would cost a quarter of the time.
        self._memory = np.empty(samples.order.size, dtype=np.intp)

    def sweep(self) -> Ints:
        """Return each sample's leaf, counting the nodes of this sweep level by level."""
        samples, order, n_trees = self.samples, self.samples.order, len(self.roots)
        self.grown.plant(self.criterion.summarise(samples.y, samples.weight, samples.tree, n_trees))
        self.side.fill(0)
        front = _Front(np.arange(n_trees), self.roots.position, samples.tree)
        while len(places := self._still_open(front)):
            level = self._level(order, places)
            front, order = self._divide(level, places, self._best_splits(level)), level.order
        return self.leaf

    def trees(self) -> list[Tree]:
        """The trees of all the sweeps so far."""
        return self.grown.trees(self.samples.schema, self.criterion, self.limits)

    def _still_open(self, front: _Front) -> Ints:
        """Stop the newest nodes that need no search, and return the places of the rest."""
        newest, depth, limits = self.grown.newest, self.grown.depth, self.limits
        if depth == limits.max_depth:
            newest.stop.fill(Stop.MAX_DEPTH)
        elif limits.max_leaf_nodes is not None and depth >= limits.max_leaf_nodes - 1:
            newest.stop.fill(Stop.MAX_LEAVES)
        elif limits.min_samples_split != 2:  # One row is pure anyway.
            newest.stop[newest.summary.n_rows < self.rows_to_split[newest.tree]] = Stop.TOO_FEW_ROWS
        newest.stop[newest.summary.impurity == 0] = Stop.PURE
        is_open = newest.stop == Stop.NONE
        places: Ints = front.places[is_open[front.places]]
        if not len(places):
            self.leaf[front.rows] = self.grown.first_of_newest + front.owner
        elif len(places) < len(front.places):
            done = (~is_open)[front.owner].nonzero()[0]
            self._retire(front.rows[done], front.owner[done])
        return places

    def _retire(self, rows: Ints, places: Ints) -> None:
        """These rows have reached their leaves, which are among the newest nodes."""
        self.side[rows] = DONE
        self.leaf[rows] = self.grown.first_of_newest + places

    def _level(self, order: Ints, places: Ints) -> Level:
        summary, tree = self.grown.newest.summary, self.grown.newest.tree
        if self.grown.depth == 0 and len(places) == len(tree):
            return Level(self.samples, order, self.roots, summary, self.minimum)
        summary, minimum = summary.take(places), self.minimum
        if minimum:
            minimum = Minimum(minimum.rows[tree[places]], minimum.weight[tree[places]])
        nodes = Segments(summary.n_rows)
        parted = self._memory[: len(order) * len(nodes.position)].reshape(len(order), -1)
        partition(order, self.side, parted)
        return Level(self.samples, parted, nodes, summary, minimum)

    def _best_splits(self, level: Level) -> _Winners:
        """Pick each node's winner, the leftmost of tied features, and the side of each of its rows."""
        scorer, drawn = scorer_for(self.criterion, level), self._draw_features(level)
        thresholds = ThresholdSearch(scorer, drawn)
        categories = CategorySearch(scorer) if len(self.samples.categorical) else None
        best = thresholds.best
        if categories:
            categories.record_best(best)
        if drawn is not None:
            best[~drawn] = FORBIDDEN
        gain = np.maximum.reduce(best)
        enough = gain - TOLERANCE
        feature = (best >= enough).argmax(axis=0)

        cuts, rows, goes_right = thresholds.choose(feature, enough)
        subsets = {}
        if categories:
            by_subset = np.isin(feature, self.samples.categorical) & (gain > FORBIDDEN)
            for node in np.flatnonzero(by_subset).tolist():
                span = slice(level.nodes.starts[node], level.nodes.ends[node] + 1)
                subsets[node], rows[span], goes_right[span] = categories.choose(feature[node], node)
        return _Winners(gain, cuts, subsets, rows, goes_right)

    def _draw_features(self, level: Level) -> Bools | None:
        """`max_features` at random for each node, and one more that varies if all of those are constant."""
        if self.rng is None or self.n_drawn == len(level.order):
            return None
        luck = self.rng.random((len(level.order), len(level.nodes)))
        drawn = luck <= (luck.min(axis=0) if self.n_drawn == 1 else np.sort(luck, axis=0)[self.n_drawn - 1])
        if self.samples.any_ties:  # Without ties, every feature varies in every node.
            drawn[np.where(level.varies(), luck, 1).argmin(axis=0), np.arange(len(level.nodes))] = True
        return np.asarray(drawn)

    def _divide(self, level: Level, places: Ints, winners: _Winners) -> _Front:
        """Make the children of every node whose winner is good enough."""
        self._refuse_poor_splits(level, places, winners.gain)
        is_split = self.grown.newest.stop == Stop.NONE
        parents, rows = is_split.nonzero()[0], winners.rows
        # Children are numbered in their parents' order, whatever order the rows are in.
        lefts = 2 * parents.searchsorted(places)
        owner = level.nodes.spread(lefts) + winners.goes_right
        self.side[rows] = winners.goes_right.view(np.int8)
        if len(parents) < len(places):
            moves = level.nodes.spread(is_split[places])
            self._retire(rows[~moves], level.nodes.spread(places)[~moves])
            rows, owner, lefts = rows[moves], owner[moves], lefts[is_split[places]]
        y, weight = self.samples.y.take(rows), self.samples.weight.take(rows)
        self.grown.record_splits(places, winners.cuts, winners.subsets)
        self.grown.add_children(parents, self.criterion.summarise(y, weight, owner, 2 * len(lefts)))
        return _Front(np.concatenate((lefts, lefts + 1)), rows, owner)

    def _refuse_poor_splits(self, level: Level, places: Ints, gain: Floats) -> None:
        newest = self.grown.newest
        if least := self.limits.min_impurity_decrease:
            risk = level.summary.impurity * level.summary.weight / self.root_weight[newest.tree[places]]
            newest.stop[places[(gain + TOLERANCE) * risk < least]] = Stop.SMALL_GAIN
        if len(stuck := (gain == FORBIDDEN).nonzero()[0]):
            could_split = level.varies()[:, stuck].any(axis=0)
            newest.stop[places[stuck]] = np.where(could_split, Stop.SMALL_CHILDREN, Stop.NO_CANDIDATE)


# Grow CART trees. The work is done a level at a time, in `sweep`.
#
# Several trees on the same data, such as folds or bootstrap samples, are just more roots in the same sweep.

# Trees share a sweep until it holds this many rows; more would fall out of the processor's cache.
_ROWS_PER_SWEEP = 40_000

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
        rng = self.rng or (None if self.limits.max_features is None else np.random.default_rng(0))
        n_sweeps = min(len(weights), 1 + int(np.count_nonzero(weights)) // _ROWS_PER_SWEEP)
        trees: list[Tree] = []
        for some in np.array_split(weights, n_sweeps) if n_sweeps > 1 else [weights]:
            sweeper = Sweeper(self.criterion, self.limits, Samples(data, some, sorted_rows), rng)
            sweeper.sweep()
            trees += sweeper.trees()
            if self.progress:
                self.progress(len(trees) / len(weights))
        leaves = self.limits.max_leaf_nodes
        return trees if leaves is None else [keep_best_leaves(tree, leaves) for tree in trees]
