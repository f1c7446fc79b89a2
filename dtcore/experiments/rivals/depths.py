"""A greedy tree cut at some depth is the tree that would have been grown to that depth."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.pruning.rivals import limit_depth
from dtcore.tree.scores import score_tree
from dtcore.tree.tree import Tree


def scores_by_depth(tree: Tree, data: Dataset, deepest: int) -> Floats:
    """The score on these rows at each depth from 0 to `deepest`."""
    trees = (limit_depth(tree, depth) for depth in range(deepest + 1))
    return np.array([score_tree(each, data) for each in trees])
