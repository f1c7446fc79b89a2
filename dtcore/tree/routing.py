"""Send rows down a tree. Predictions, counts, pictures and rules all start here, so they cannot disagree."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Bools, Floats, Ints
from dtcore.tree.split_table import NO_THRESHOLD, SplitTable
from dtcore.tree.splits import SHARED, ThresholdSplit
from dtcore.tree.tree import ROOT, Tree, decide

_VISITS_AT_ONCE = 20_000


class Visits(NamedTuple):
    """Row `row[i]` reaches node `node[i]` with the part `weight[i]` of itself: 1 unless a split shared it."""

    row: Ints
    node: Ints
    weight: Floats

    def where(self, chosen: Bools | Ints) -> "Visits":
        return Visits(self.row[chosen], self.node[chosen], self.weight[chosen])


def descend(tree: Tree, X: Floats) -> Iterator[Visits]:
    """Where the encoded rows are at depth 0, 1, 2, …"""
    return (here for here, _ in _walk(tree, X, _at_roots(np.array([ROOT]), len(X))))


def visits(tree: Tree, X: Floats) -> Visits:
    """Every node that each row passes through."""
    return _joined(list(descend(tree, X)))


def route(tree: Tree, X: Floats) -> Visits:
    """The leaves that each row ends in: (row, leaf, weight)."""
    return _ends(tree, X, _at_roots(np.array([ROOT]), len(X)))


def rows_at(tree: Tree, X: Floats, node: int) -> Visits:
    """The rows that reach one node."""
    passed = visits(tree, X)
    return passed.where(passed.node == node)


def leaf_of(tree: Tree, X: Floats) -> Ints:
    """Each row's leaf; for a shared row, the one that gets most of it."""
    ends = route(tree, X)
    if len(ends.row) > len(X):
        ends = ends.where(np.lexsort((-ends.weight, ends.row)))
        ends = ends.where(np.unique(ends.row, return_index=True)[1])
    leaves = np.empty(len(X), dtype=np.intp)
    leaves[ends.row] = ends.node
    return leaves


def predict_output(tree: Tree, X: Floats) -> Floats:
    """Σ weight × leaf output for each row: class probabilities, or the number as one column."""
    return _sum_outputs(tree, route(tree, X), len(X))


def predict_outputs(trees: Sequence[Tree], X: Floats) -> Iterator[Floats]:
    """`predict_output` for each of many trees, as many at a time as stay in the processor's cache."""
    step = max(1, _VISITS_AT_ONCE // max(len(X), 1))
    for first in range(0, len(trees), step):
        stacked = _StackedTrees(trees[first : first + step])
        ends, n_trees = _ends(stacked, X, _at_roots(stacked.roots, len(X))), len(stacked.roots)
        tree_of = np.arange(n_trees).repeat(np.diff(stacked.roots, append=len(stacked.is_leaf)))
        ends = ends._replace(row=(tree_of * len(X)).take(ends.node) + ends.row)
        yield from _sum_outputs(stacked, ends, n_trees * len(X)).reshape(
            n_trees, len(X), stacked.output.shape[1]
        )


def predict(tree: Tree, X: Floats) -> NDArray[Any]:
    """Each row's answer, encoded as `Dataset.y` is."""
    return decide(predict_output(tree, X), tree.schema)


class _StackedTrees:
    """Several trees as one table of nodes, so that rows can go down all of them at once.

    It has the fields of `Tree` that routing reads. Tree i starts at roots[i].
    """

    def __init__(self, trees: Sequence[Tree]) -> None:
        sizes = np.array([len(tree) for tree in trees])
        self.roots: Ints = sizes.cumsum() - sizes
        self.first_child = np.concatenate([tree.first_child for tree in trees]) + self.roots.repeat(sizes)
        self.n_children = np.concatenate([tree.n_children for tree in trees])
        self.is_leaf = self.n_children == 0
        self.weight = np.concatenate([tree.weight for tree in trees])
        self.output = np.concatenate([tree.output for tree in trees])
        self.split_table = SplitTable.joined([tree.split_table for tree in trees])


def _at_roots(roots: Ints, n_rows: int) -> Visits:
    return Visits(np.tile(np.arange(n_rows), len(roots)), roots.repeat(n_rows), np.ones(n_rows * len(roots)))


def _walk(nodes: Tree | _StackedTrees, X: Floats, here: Visits) -> Iterator[tuple[Visits, Bools]]:
    """Level by level: where the rows are, and which of them have reached a leaf."""
    X = np.ascontiguousarray(X)
    while True:
        yield here, (at_leaf := nodes.is_leaf.take(here.node))
        if (n_done := np.count_nonzero(at_leaf)) == len(at_leaf):
            return
        moving = here.where((~at_leaf).nonzero()[0]) if n_done else here
        branch = _ask(nodes.split_table, X, moving)
        here = Visits(moving.row, nodes.first_child.take(moving.node) + branch, moving.weight)
        if np.count_nonzero(shared := branch == SHARED):
            here = _joined([here.where(~shared), *_share_out(nodes, X, moving.where(shared))])


def _ends(nodes: Tree | _StackedTrees, X: Floats, start: Visits) -> Visits:
    return _joined([here.where(at_leaf.nonzero()[0]) for here, at_leaf in _walk(nodes, X, start)])


def _sum_outputs(nodes: Tree | _StackedTrees, ends: Visits, n_rows: int) -> Floats:
    columns = [
        np.bincount(ends.row, ends.weight * column.take(ends.node), n_rows) for column in nodes.output.T
    ]
    return np.column_stack(columns)


def _ask(splits: SplitTable, X: Floats, here: Visits) -> Ints:
    """The branch that each row takes. All the thresholds of a level are one comparison."""
    feature = splits.feature.take(here.node)
    values = X.take(here.row * X.shape[1] + feature)
    branch = ThresholdSplit.compare(values, splits.threshold.take(here.node), splits.missing.take(here.node))
    if splits.others:
        others = np.flatnonzero(feature == NO_THRESHOLD)
        for node, group in _by_node(here.node[others]):
            branch[others[group]] = splits.others[node].branches(X, here.row[others[group]])
    return branch


def _share_out(nodes: Tree | _StackedTrees, X: Floats, shared: Visits) -> Iterator[Visits]:
    for node, group in _by_node(shared.node):
        if split := nodes.split_table[node]:
            first = nodes.first_child[node]
            parts = split.shares(X, shared.row[group], nodes.weight[first : first + nodes.n_children[node]])
            visit, branch = np.nonzero(parts)
            whole = shared.where(group[visit])
            yield Visits(whole.row, first + branch, whole.weight * parts[visit, branch])


def _by_node(nodes: Ints) -> Iterator[tuple[int, Ints]]:
    """Each distinct node, with its positions in `nodes`."""
    order = np.argsort(nodes, kind="stable")
    distinct, starts = np.unique(nodes[order], return_index=True)
    return zip(distinct.tolist(), np.split(order, starts)[1:], strict=True)


def _joined(parts: Sequence[Visits]) -> Visits:
    return Visits(*(np.concatenate(field) for field in zip(*parts, strict=True)))
