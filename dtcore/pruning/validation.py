"""Choose a tree's size on validation rows: a depth limit, pre-pruning or reduced-error pruning.

Each gives a subtree of the same full tree.
"""

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats
from dtcore.data.dataset import Dataset
from dtcore.notes import Note
from dtcore.tree import stops
from dtcore.tree.scores import node_losses, score_tree
from dtcore.tree.tree import Tree

_NO_BETTER_NOW = Note("no_validation_gain", "Its split does not improve the validation score.")
_NO_BETTER_BELOW = Note("reduced_error", "Its branches did no better on the validation rows than a leaf.")


def limit_depth(tree: Tree, depth: int) -> Tree:
    """The tree that `max_depth` would have grown: a greedy split does not depend on the limit."""
    return tree.collapse(tree.depth >= depth, stops.max_depth(depth))


def depth_scores(tree: Tree, data: Dataset) -> Floats:
    """The score on these rows at each depth limit 0, 1, 2, …, for a tree that sends each row one way."""
    losses = node_losses(tree, data)
    return np.array([losses.score_of(tree.is_leaf_within(depth)) for depth in range(len(tree.levels))])


def scores_by_depth(tree: Tree, data: Dataset, deepest: int) -> Floats:
    """The score on these rows at each depth from 0 to `deepest`. Slower, but right for any tree."""
    trees = (limit_depth(tree, depth) for depth in range(deepest + 1))
    return np.array([score_tree(each, data) for each in trees])


def stop_early(tree: Tree, validation: Dataset) -> Tree:
    """Pre-pruning: from the root down, make a split only if it improves the validation score at once."""
    as_leaf = node_losses(tree, validation).as_leaf
    as_split = tree.child_sums(as_leaf)
    return tree.collapse(_no_better(as_split, as_leaf), _NO_BETTER_NOW)


def reduced_error_prune(tree: Tree, validation: Dataset) -> Tree:
    """Post-pruning: from the leaves up, keep a branch only if it beats a leaf on the validation rows.

    The result is the smallest of the subtrees with the best validation score.
    """
    as_leaf = node_losses(tree, validation).as_leaf
    as_branch = np.where(tree.is_leaf, as_leaf, 0.0)
    for level in reversed(tree.levels[1:]):
        np.add.at(as_branch, tree.parent[level], np.minimum(as_leaf[level], as_branch[level]))
    return tree.collapse(_no_better(as_branch, as_leaf), _NO_BETTER_BELOW)


def _no_better(loss: Floats, than: Floats) -> Bools:
    return loss >= than * (1 - TOLERANCE)
