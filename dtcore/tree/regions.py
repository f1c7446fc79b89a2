"""The regions of all a tree's nodes at once."""

from dtcore.tree.conditions import Condition, merge
from dtcore.tree.tree import Tree


def all_regions(tree: Tree) -> list[tuple[Condition, ...]]:
    """`tree.region(node)` for every node, in one pass: a child's region is its parent's, narrowed once."""
    regions: list[tuple[Condition, ...]] = [()]
    for node, parent in enumerate(tree.parent[1:].tolist(), start=1):
        regions.append(merge((*regions[parent], tree.condition(node))))
    return regions
