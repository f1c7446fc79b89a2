"""What a tree's splits do, taken together."""

import numpy as np

from dtcore.tree.splits import SHARED
from dtcore.tree.tree import Tree


def used_features(tree: Tree) -> list[int]:
    """The columns that some split reads, in order."""
    return sorted({feature for split in tree.splits if split is not None for feature in split.features})


def blends(tree: Tree) -> bool:
    """Whether a blank or a new category can send a row down several branches, as in C4.5."""
    return any(getattr(split, way, None) == SHARED for split in tree.splits for way in ("missing", "other"))


def depth_within(tree: Tree, most_leaves: int) -> int:
    """The greatest depth at which the tree, cut there, has at most so many leaves; but at least 1."""
    leaves_above = np.cumsum([0, *(tree.is_leaf[level].sum() for level in tree.levels[:-1])])
    return max(1, int(np.flatnonzero(leaves_above + np.bincount(tree.depth) <= most_leaves)[-1]))
