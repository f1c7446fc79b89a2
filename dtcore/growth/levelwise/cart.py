"""Grow CART trees. The work is done a level at a time, in `sweep`.

Several trees on the same data, such as folds or bootstrap samples, are just more roots in the same sweep.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.best_first import keep_best_leaves
from dtcore.growth.criteria import Criterion
from dtcore.growth.levelwise.level import Samples, sort_rows
from dtcore.growth.levelwise.sweep import Sweeper
from dtcore.growth.limits import Limits
from dtcore.tree.tree import Tree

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
