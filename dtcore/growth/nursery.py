"""Where nodes are kept, generation by generation, until they become `Tree`s."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Ints
from dtcore.data.schema import Schema
from dtcore.growth.criteria import Criterion, Summary
from dtcore.growth.limits import Limits
from dtcore.growth.thresholds import Cuts, midpoints
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.split_table import NO_THRESHOLD, SplitTable
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, Split
from dtcore.tree.tree import NO_PARENT, Tree


class Stop:
    """The reasons to stop, as numbers that fit in an array."""

    NONE, PURE, MAX_DEPTH, MAX_LEAVES, TOO_FEW_ROWS, SMALL_GAIN, SMALL_CHILDREN, NO_CANDIDATE = range(8)


class Generation(NamedTuple):
    """The nodes at one depth of all the trees, from left to right."""

    tree: Ints
    parent: Ints
    summary: Summary
    stop: Ints


class Nursery:
    """Numbers the nodes of all the trees together, generation after generation."""

    def __init__(self, roots: Summary) -> None:
        trees = np.arange(len(roots.n_rows))
        self.newest = Generation(trees, np.full_like(trees, NO_PARENT), roots, np.zeros_like(trees))
        self._generations = [self.newest]
        self._n_older = 0
        self._cuts: list[tuple[Ints, Cuts]] = []
        self._subsets: dict[int, CategorySplit] = {}

    @property
    def depth(self) -> int:
        return len(self._generations) - 1

    def add_children(
        self, places: Ints, cuts: Cuts, subsets: dict[int, CategorySplit], children: Summary
    ) -> None:
        """Give two children to each of the newest nodes that has not stopped."""
        searched = self._n_older + places
        self._cuts.append((searched, cuts))
        self._subsets.update({int(searched[index]): split for index, split in subsets.items()})
        parents = np.flatnonzero(self.newest.stop == Stop.NONE).repeat(2)
        generation = Generation(
            self.newest.tree[parents], self._n_older + parents, children, np.zeros_like(parents)
        )
        self._n_older += len(self.newest.tree)
        self._generations.append(generation)
        self.newest = generation

    def trees(self, schema: Schema, criterion: Criterion, limits: Limits) -> list[Tree]:
        tree, parent, stop = (
            np.concatenate([getattr(generation, field) for generation in self._generations])
            for field in ("tree", "parent", "stop")
        )
        summary = Summary.joined([generation.summary for generation in self._generations])
        splits = self._splits(schema, parent, stop, summary)
        rows_to_split = limits.rows_to_split(self._generations[0].summary.n_rows).tolist()
        trees = []
        for nodes, needed in zip(
            np.split(tree.argsort(kind="stable"), np.bincount(tree).cumsum()[:-1]), rows_to_split, strict=True
        ):
            reasons, parents = _reasons(limits, needed), nodes.searchsorted(parent[nodes])
            parents[0] = NO_PARENT
            own_splits = splits.take(nodes)
            own_stops = [reasons[code] for code in stop[nodes].tolist()]
            trees.append(Tree(schema, criterion.name, parents, own_splits, own_stops, *summary.take(nodes)))
        return trees

    def _splits(self, schema: Schema, parent: Ints, stop: Ints, summary: Summary) -> SplitTable:
        size, subsets = len(parent), self._subsets
        others: dict[int, Split] = {node: split for node, split in subsets.items() if stop[node] == Stop.NONE}
        table = SplitTable(
            np.full(size, NO_THRESHOLD), np.zeros(size), np.zeros(size, np.intp), np.zeros(size, bool), others
        )
        if not self._cuts:
            return table
        searched = np.concatenate([nodes for nodes, _ in self._cuts])
        cuts = Cuts(*map(np.concatenate, zip(*(cuts for _, cuts in self._cuts), strict=True)))
        kinds = np.array([feature.kind for feature in schema.features])
        made = (stop[searched] == Stop.NONE) & (kinds != "category")[cuts.feature]
        nodes, cuts = searched[made], Cuts(*(field[made] for field in cuts))
        # With no blanks to learn from, they go where most of the weight went.
        left = parent.searchsorted(nodes)
        left_is_heavier = summary.weight[left] > summary.weight[left + 1] * (1 + TOLERANCE)
        table.feature[nodes], table.saw_missing[nodes] = cuts.feature, cuts.saw_blanks
        table.threshold[nodes] = midpoints(cuts.lower, cuts.upper, (kinds == "date")[cuts.feature])
        table.missing[nodes] = np.where(
            np.where(cuts.saw_blanks, cuts.blanks_left, left_is_heavier), LEFT, RIGHT
        )
        return table


def _reasons(limits: Limits, rows_to_split: int) -> dict[int, Note | None]:
    return {
        Stop.NONE: None,
        Stop.PURE: stops.PURE,
        Stop.MAX_DEPTH: stops.max_depth(limits.max_depth or 0),
        Stop.MAX_LEAVES: stops.max_leaf_nodes(limits.max_leaf_nodes or 0),
        Stop.TOO_FEW_ROWS: stops.min_samples_split(rows_to_split),
        Stop.SMALL_GAIN: stops.min_impurity_decrease(limits.min_impurity_decrease),
        Stop.SMALL_CHILDREN: stops.SMALL_CHILDREN,
        Stop.NO_CANDIDATE: stops.NO_CANDIDATE,
    }
