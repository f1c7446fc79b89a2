"""Send rows down a tree. Predictions, counts, pictures and rules all start here, so they cannot disagree."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Bools, Floats, Ints
from dtcore.tree.split_table import NO_THRESHOLD, SplitTable
from dtcore.tree.splits import SHARED, ThresholdSplit
from dtcore.tree.tree import ROOT, Tree, decide


class Visits(NamedTuple):
    """Row `row[i]` reaches node `node[i]` with the part `weight[i]` of itself: 1 unless a split shared it."""

    row: Ints
    node: Ints
    weight: Floats

    def where(self, chosen: Bools | Ints) -> "Visits":
        return Visits(self.row[chosen], self.node[chosen], self.weight[chosen])


def descend(tree: Tree, X: Floats) -> Iterator[Visits]:
    """Where the encoded rows are at depth 0, 1, 2, …"""
    here = Visits(np.arange(len(X)), np.full(len(X), ROOT), np.ones(len(X)))
    while True:
        yield here
        at_leaf = tree.is_leaf[here.node]
        if at_leaf.all():
            return
        moving = here.where(np.flatnonzero(~at_leaf)) if at_leaf.any() else here
        branch = _ask(tree.split_table, X, moving)
        here = Visits(moving.row, tree.first_child[moving.node] + branch, moving.weight)
        if (shared := branch == SHARED).any():
            here = _joined([here.where(~shared), *_share_out(tree, X, moving.where(shared))])


def visits(tree: Tree, X: Floats) -> Visits:
    """Every node that each row passes through."""
    return _joined(list(descend(tree, X)))


def route(tree: Tree, X: Floats) -> Visits:
    """The leaves that each row ends in: (row, leaf, weight)."""
    return _joined([here.where(np.flatnonzero(tree.is_leaf[here.node])) for here in descend(tree, X)])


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
    ends = route(tree, X)
    columns = [np.bincount(ends.row, ends.weight * column[ends.node], len(X)) for column in tree.output.T]
    return np.column_stack(columns)


def predict(tree: Tree, X: Floats) -> NDArray[Any]:
    """Each row's answer, encoded as `Dataset.y` is."""
    return decide(predict_output(tree, X), tree.schema)


def _ask(splits: SplitTable, X: Floats, here: Visits) -> Ints:
    """The branch that each row takes. All the thresholds of a level are one comparison."""
    feature = splits.feature[here.node]
    branch = ThresholdSplit.compare(
        X[here.row, feature], splits.threshold[here.node], splits.missing[here.node]
    )
    if splits.others:
        others = np.flatnonzero(feature == NO_THRESHOLD)
        for node, group in _by_node(here.node[others]):
            branch[others[group]] = splits.others[node].branches(X, here.row[others[group]])
    return branch


def _share_out(tree: Tree, X: Floats, shared: Visits) -> Iterator[Visits]:
    for node, group in _by_node(shared.node):
        if split := tree.splits[node]:
            parts = split.shares(X, shared.row[group], tree.weight[tree.children(node)])
            visit, branch = np.nonzero(parts)
            whole = shared.where(group[visit])
            yield Visits(whole.row, tree.first_child[node] + branch, whole.weight * parts[visit, branch])


def _by_node(nodes: Ints) -> Iterator[tuple[int, Ints]]:
    """Each distinct node, with its positions in `nodes`."""
    order = np.argsort(nodes, kind="stable")
    distinct, starts = np.unique(nodes[order], return_index=True)
    return zip(distinct.tolist(), np.split(order, starts)[1:], strict=True)


def _joined(parts: Sequence[Visits]) -> Visits:
    return Visits(*(np.concatenate(field) for field in zip(*parts, strict=True)))
