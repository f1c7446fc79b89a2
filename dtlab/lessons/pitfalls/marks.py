"""Point at the questions that a tree should not be asking."""

from collections.abc import Sequence

from dtcore.tree.tree import Tree
from dtlab.stage import Mark, PerStep


def warn_at(trees: Sequence[Tree], feature: int) -> list[Mark]:
    """With one tree for each step, a warning ring on every node that asks about the feature."""
    asking = [
        {node for node, split in enumerate(t.splits) if split and feature in split.features} for t in trees
    ]
    return [
        Mark(PerStep([node if node in nodes else None for nodes in asking]), "warning")
        for node in sorted(set[int]().union(*asking))
    ]
