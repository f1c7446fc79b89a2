"""The predictions of a tree on one feature, which make a staircase."""

import numpy as np

from dtcore.tree.splits import ThresholdSplit
from dtcore.tree.tree import Tree
from dtlab.stage import Curve, PerStep


def staircases(trees: list[Tree], ends: tuple[float, float], color: str) -> Curve:
    """One tree's prediction at each step."""
    x, y = zip(*(_corners(tree, *ends) for tree in trees), strict=True)
    return Curve(PerStep(x), PerStep(y), color=color)


def _corners(tree: Tree, low: float, high: float) -> tuple[list[float], list[float]]:
    """The corners of the tree's prediction from x = low to x = high."""
    edges = [
        low,
        *sorted(split.threshold for split in tree.splits if isinstance(split, ThresholdSplit)),
        high,
    ]
    answers = [float(tree.answer[node]) for node in tree.leaves_in_order()]
    return np.repeat(edges, 2)[1:-1].tolist(), np.repeat(answers, 2).tolist()
