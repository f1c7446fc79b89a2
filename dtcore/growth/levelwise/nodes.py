"""Where nodes are kept, level by level, until they become `Tree`s."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Ints
from dtcore.data.schema import Schema
from dtcore.growth.criteria import Criterion, Summary
from dtcore.growth.levelwise.thresholds import Cuts
from dtcore.growth.limits import Limits
from dtcore.growth.thresholds import midpoints
from dtcore.tree import stops
from dtcore.tree.split_table import NO_THRESHOLD, SplitTable
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, Split, heavier_side
from dtcore.tree.tree import NO_PARENT, Tree


class Stop:
    """The reasons to stop, as numbers that fit in an array."""

    NONE, PURE, MAX_DEPTH, MAX_LEAVES, TOO_FEW_ROWS, SMALL_GAIN, SMALL_CHILDREN, NO_CANDIDATE = range(8)


class _NodeLevel(NamedTuple):
    """The nodes at one depth of all the trees that grow together, from left to right."""

    tree: Ints
    summary: Summary
    stop: Ints


class NodeArrays:
    """Numbers the nodes of all the trees together, level after level."""

    newest: _NodeLevel

    def __init__(self) -> None:
        self.depth = 0
        self.first_of_newest = 0  # counting from the latest roots
        self._levels: list[_NodeLevel] = []
        self._n_nodes = 0
        self._roots: list[int] = []
        self._cuts: list[tuple[Ints, Cuts]] = []
        self._subsets: dict[int, CategorySplit] = {}

    def add_roots(self, roots: Summary) -> None:
        """Start more trees."""
        self.depth = self.first_of_newest = 0
        self._roots += range(self._n_nodes, self._n_nodes + len(roots.n_rows))
        self._add(np.arange(len(roots.n_rows)), roots)

    def record_splits(self, nodes: Ints, cuts: Cuts, subsets: dict[int, CategorySplit]) -> None:
        """The best split of each of these newest nodes."""
        searched = nodes + (self._n_nodes - len(self.newest.tree))
        self._cuts.append((searched, cuts))
        for index, split in subsets.items():
            self._subsets[int(searched[index])] = split

    def add_children(self, parents: Ints, children: Summary) -> None:
        """Give two children to each of the newest nodes that has not stopped."""
        self.depth += 1
        self.first_of_newest += len(self.newest.tree)
        self._add(self.newest.tree[parents].repeat(2), children)

    def trees(self, schema: Schema, criterion: Criterion, limits: Limits) -> list[Tree]:
        stop = np.concatenate([level.stop for level in self._levels])
        summary = Summary.joined([level.summary for level in self._levels])
        # Apart from the roots, the nodes are the children of the split nodes, pair by pair.
        parent, left = np.zeros((2, len(stop)), dtype=np.intp)
        parent[self._roots] = NO_PARENT
        children, parents = (parent == 0).nonzero()[0], (stop == Stop.NONE).nonzero()[0]
        parent[children], left[parents] = parents.repeat(2), children[::2]
        splits = self._splits(schema, left, stop, summary)
        if len(self._roots) == 1:
            notes = _reasons(limits, int(limits.rows_to_split(summary.n_rows[:1])[0]))
            return [Tree(schema, criterion.name, parent, splits, notes[stop].tolist(), *summary)]

        # Gather each tree's nodes, so that a tree is a slice of every array, and renumber them from its root.
        order, sizes = self._order_by_tree()
        starts, number = sizes.cumsum() - sizes, np.empty_like(order)
        number[order] = np.arange(len(order)) - starts.repeat(sizes)
        parent, stop, summary = number[parent[order]], stop[order], summary.take(order)
        parent[starts] = NO_PARENT
        rows_to_split = limits.rows_to_split(summary.n_rows[starts]).tolist()
        reasons = {needed: _reasons(limits, needed) for needed in set(rows_to_split)}
        spans = [slice(start, end) for start, end in pairwise([*starts.tolist(), len(order)])]
        return [
            Tree(
                schema,
                criterion.name,
                parent[span],
                own,
                reasons[needed][stop[span]].tolist(),
                *summary.take(span),
            )
            for span, own, needed in zip(spans, splits.take(order).divided(spans), rows_to_split, strict=True)
        ]

    def _add(self, tree: Ints, summary: Summary) -> None:
        self.newest = _NodeLevel(tree, summary, np.zeros(len(tree), dtype=np.intp))
        self._levels.append(self.newest)
        self._n_nodes += len(tree)

    def _order_by_tree(self) -> tuple[Ints, Ints]:
        """The nodes tree by tree, and how many each tree has.

        `_NodeLevel.tree` counts from 0 after each `add_roots`, so the earlier trees are added to it.
        """
        tree = np.concatenate([level.tree for level in self._levels])
        firsts = np.flatnonzero(tree[self._roots] == 0)
        tree += firsts.repeat(np.diff(np.take(self._roots, firsts), append=len(tree)))
        return tree.argsort(kind="stable"), np.bincount(tree)

    def _splits(self, schema: Schema, left_child: Ints, stop: Ints, summary: Summary) -> SplitTable:
        size, subsets = len(stop), self._subsets
        others: dict[int, Split] = {node: split for node, split in subsets.items() if stop[node] == Stop.NONE}
        threshold, lower, upper = np.zeros((3, size))
        missing, saw_missing = np.zeros(size, np.intp), np.zeros(size, bool)
        table = SplitTable(np.full(size, NO_THRESHOLD), threshold, missing, saw_missing, lower, upper, others)
        if not self._cuts:
            return table
        searched = np.concatenate([nodes for nodes, _ in self._cuts])
        cuts = Cuts(*map(np.concatenate, zip(*(cuts for _, cuts in self._cuts), strict=True)))
        kinds = np.array([feature.kind for feature in schema.features])
        made = (stop[searched] == Stop.NONE) & (kinds != "category")[cuts.feature]
        nodes, cuts = searched[made], Cuts(*(field[made] for field in cuts))
        # With no blanks to learn from, they go where most of the weight went.
        left = left_child[nodes]
        heavier = heavier_side(summary.weight[left], summary.weight[left + 1])
        table.feature[nodes], table.saw_missing[nodes] = cuts.feature, cuts.saw_blanks
        table.threshold[nodes] = midpoints(cuts.lower, cuts.upper, (kinds == "date")[cuts.feature])
        table.lower[nodes], table.upper[nodes] = cuts.lower, cuts.upper
        table.missing[nodes] = np.where(cuts.saw_blanks, np.where(cuts.blanks_left, LEFT, RIGHT), heavier)
        return table


def _reasons(limits: Limits, rows_to_split: int) -> NDArray[np.object_]:
    """The note for each `Stop`."""
    notes = {
        Stop.NONE: None,
        Stop.PURE: stops.PURE,
        Stop.MAX_DEPTH: stops.max_depth(limits.max_depth or 0),
        Stop.MAX_LEAVES: stops.max_leaf_nodes(limits.max_leaf_nodes or 0),
        Stop.TOO_FEW_ROWS: stops.min_samples_split(rows_to_split),
        Stop.SMALL_GAIN: stops.min_impurity_decrease(limits.min_impurity_decrease),
        Stop.SMALL_CHILDREN: stops.SMALL_CHILDREN,
        Stop.NO_CANDIDATE: stops.NO_CANDIDATE,
    }
    return np.array([notes[code] for code in range(len(notes))], dtype=object)
