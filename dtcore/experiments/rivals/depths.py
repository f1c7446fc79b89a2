"""A greedy tree cut at some depth is the tree that would have been grown to that depth."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.tree import stops
from dtcore.tree.scores import score_tree
from dtcore.tree.tree import Tree


def cut_at_depth(tree: Tree, depth: int) -> Tree:
    return tree.collapse(tree.depth >= depth, stops.max_depth(depth))


def scores_by_depth(tree: Tree, data: Dataset, deepest: int) -> Floats:
    """The score on these rows at each depth from 0 to `deepest`."""
    trees = (cut_at_depth(tree, depth) for depth in range(deepest + 1))
    return np.array([score_tree(each, data) for each in trees])
