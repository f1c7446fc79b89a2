"""Grow a tree one split at a time, always making the split that removes most impurity."""

import heapq

import numpy as np

from dtcore.tree import stops
from dtcore.tree.tree import ROOT, Tree


def growth_order(tree: Tree, n_splits: int | None = None) -> list[int]:
    """The split nodes in best-first order. Of equals, the shallower and then the left one goes first."""
    # Ten significant digits, so that rounding does not decide between equals.
    decreases = [float(f"{decrease:.9e}") for decrease in tree.risk_decrease.tolist()]
    order: list[int] = []
    waiting = [] if tree.is_leaf[ROOT] else [(-decreases[ROOT], ROOT)]
    while waiting and len(order) != n_splits:
        order.append(heapq.heappop(waiting)[1])
        for child in tree.children(order[-1]):
            if not tree.is_leaf[child]:
                heapq.heappush(waiting, (-decreases[child], child))
    return order


def keep_best_leaves(tree: Tree, n_leaves: int) -> Tree:
    """The binary tree as it stood when best-first growth reached `n_leaves`.

    A node's best split does not depend on when it is made, so growing first and choosing afterwards gives
    the same tree.
    """
    cut = np.ones(len(tree), dtype=bool)
    cut[growth_order(tree, n_leaves - 1)] = False
    return tree.collapse(cut, stops.max_leaf_nodes(n_leaves))
