"""One rule for each leaf."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.notes import Note
from dtcore.rules.rule import Rule, RuleSet, Support
from dtcore.tree.routing import route
from dtcore.tree.scores import row_losses
from dtcore.tree.survey import blends, plain_splits
from dtcore.tree.tree import Tree

BLENDING = Note(
    "rules_cannot_blend",
    "Where a value is missing, this tree blends several branches, which rules cannot do. "
    "No rule covers such a row, though each counts its share of it.",
)


def rules_of(tree: Tree, train: Dataset | None = None, held_out: Dataset | None = None) -> RuleSet:
    """The rules in reading order. Without `train`, their support comes from the tree's own counts."""
    plain_splits(tree)
    trained = _own_supports(tree) if train is None else _supports(tree, train)
    tested = {} if held_out is None else _supports(tree, held_out)
    rules = tuple(
        Rule(region, tree.answer[leaf].item(), leaf, trained[leaf], tested.get(leaf))
        for leaf, region in tree.leaf_regions().items()
    )
    return RuleSet(tree.schema, rules, notes=(BLENDING,) if blends(tree) else ())


def _supports(tree: Tree, data: Dataset) -> dict[int, Support]:
    ends = route(tree, data.X)
    weight = ends.weight * data.weight[ends.row]
    loss = weight * row_losses(data.y[ends.row], tree.answer[ends.node], data)
    return _by_leaf(tree, *(np.bincount(ends.node, each, len(tree)).astype(float) for each in (weight, loss)))


def _own_supports(tree: Tree) -> dict[int, Support]:
    if tree.schema.classes:
        return _by_leaf(tree, tree.weight, tree.weight - tree.value.max(axis=1))
    mean_squared_error = tree.impurity if tree.criterion == "squared_error" else np.nan
    return _by_leaf(tree, tree.weight, tree.weight * mean_squared_error)


def _by_leaf(tree: Tree, weight: Floats, loss: Floats) -> dict[int, Support]:
    total = weight[tree.leaves].sum()
    return {leaf: Support.of(weight[leaf], loss[leaf], total) for leaf in tree.leaves.tolist()}
