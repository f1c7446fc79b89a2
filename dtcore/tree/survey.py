"""What a tree's splits do, taken together."""

from dtcore.tree.splits import SHARED
from dtcore.tree.tree import Tree


def used_features(tree: Tree) -> list[int]:
    """The columns that some split reads, in order."""
    return sorted({feature for split in tree.splits if split is not None for feature in split.features})


def blends(tree: Tree) -> bool:
    """Whether a blank or a new category can send a row down several branches, as in C4.5."""
    return any(getattr(split, way, None) == SHARED for split in tree.splits for way in ("missing", "other"))
