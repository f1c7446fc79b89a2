"""Several trees as one table of nodes, so that rows can go down all of them at once."""

from collections.abc import Sequence

import numpy as np

from dtcore.arrays import Ints
from dtcore.tree.split_table import SplitTable
from dtcore.tree.tree import Tree


class Grove:
    """The nodes end to end, with the fields of `Tree` that routing reads. Tree i starts at roots[i]."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        sizes = np.array([len(tree) for tree in trees])
        self.roots: Ints = sizes.cumsum() - sizes
        self.first_child = np.concatenate([tree.first_child for tree in trees]) + self.roots.repeat(sizes)
        self.n_children = np.concatenate([tree.n_children for tree in trees])
        self.is_leaf = self.n_children == 0
        self.weight = np.concatenate([tree.weight for tree in trees])
        self.output = np.concatenate([tree.output for tree in trees])
        self.split_table = SplitTable.joined([tree.split_table for tree in trees])
