"""Grow a tree one node at a time, for learners with their own way of choosing a split."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtcore.checks import check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import Criterion, Summary
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.splits import SHARED, Split
from dtcore.tree.tree import NO_PARENT, ROOT, Tree

# The branches taken from the root. Unlike a node's number, it does not change when the tree does.
Address = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class OpenNode:
    """A node awaiting its split. `data` holds its rows, weighted by how much of each has arrived."""

    address: Address
    data: Dataset
    summary: Summary

    @property
    def depth(self) -> int:
        return len(self.address)

    @property
    def is_pure(self) -> bool:
        return bool(self.summary.impurity[0] == 0)


def grow_nodewise(data: Dataset, criterion: Criterion, choose: Callable[[OpenNode], Split | Note]) -> Tree:
    """`choose` gives each node that has rows its split, or the reason why it is a leaf."""
    parents: list[int] = []
    choices: list[Split | Note] = []
    summaries: list[Summary] = []
    waiting: deque[tuple[int, Address, Dataset]] = deque([(NO_PARENT, (), data.take(data.weight > 0))])
    nothing = criterion.summarise_all(data.y[:0], data.weight[:0])
    while waiting:
        parent, address, rows = waiting.popleft()
        summary = criterion.summarise_all(rows.y, rows.weight) if len(rows) else nothing
        choice = choose(OpenNode(address, rows, summary)) if len(rows) else stops.EMPTY
        if isinstance(choice, Split):
            waiting.extend(
                (len(parents), (*address, branch), child) for branch, child in enumerate(divide(rows, choice))
            )
        parents.append(parent)
        choices.append(choice)
        summaries.append(summary)
    splits = [choice if isinstance(choice, Split) else None for choice in choices]
    reasons = [choice if isinstance(choice, Note) else None for choice in choices]
    return Tree(data.schema, criterion.name, np.array(parents), splits, reasons, *Summary.joined(summaries))


def grow_within(
    data: Dataset, criterion: Criterion, choose: Callable[[Dataset], Split | Note], max_depth: int | None
) -> Tree:
    """`choose` is asked only about the rows of impure nodes above the depth limit."""
    if max_depth is not None:
        check_whole("max_depth", max_depth, 0)

    def choose_or_stop(node: OpenNode) -> Split | Note:
        if node.is_pure:
            return stops.PURE
        return stops.max_depth(node.depth) if node.depth == max_depth else choose(node.data)

    return grow_nodewise(data, criterion, choose_or_stop)


def divide(data: Dataset, split: Split) -> list[Dataset]:
    """The rows on each branch. A SHARED row is on several, with a part of its weight."""
    branch = split.branches(data.X, np.arange(len(data)))
    shared = np.flatnonzero(branch == SHARED)
    known_weights = np.bincount(branch - SHARED, data.weight, split.n_branches + 1)[1:].astype(np.float64)
    children = [data.take(shared[:0])] * split.n_branches
    if not len(shared):
        for each in np.unique(branch).tolist():
            children[each] = data.take(np.flatnonzero(branch == each))
        return children
    shares = split.shares(data.X, shared, known_weights)
    for each in np.union1d(branch[branch != SHARED], np.flatnonzero(shares.any(axis=0))).tolist():
        part = (branch == each).astype(np.float64)
        part[shared] = shares[:, each]
        children[each] = replace(data, weight=data.weight * part).take(np.flatnonzero(part))
    return children


def tree_from_plan(data: Dataset, criterion: Criterion, plan: Mapping[Address, Split], leaf: Note) -> Tree:
    """The tree that has these splits. Its impure leaves give `leaf` as their reason."""
    return grow_nodewise(
        data, criterion, lambda node: plan.get(node.address, stops.PURE if node.is_pure else leaf)
    )


def address_of(tree: Tree, node: int) -> Address:
    return tuple(tree.branch(step) for step in tree.path(node)[1:])


def node_at(tree: Tree, address: Address) -> int:
    """An address that leads past a leaf stops there."""
    node = ROOT
    for branch in address:
        node = node if tree.is_leaf[node] else tree.children(node)[branch]
    return node


def plan_of(tree: Tree) -> dict[Address, Split]:
    return {address_of(tree, node): split for node, split in enumerate(tree.splits) if split is not None}
