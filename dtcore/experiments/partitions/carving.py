"""How a tree's partition of the plane grows, one split at a time."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.growth.best_first import growth_order
from dtcore.growth.limits import Limits
from dtcore.learners.cart import cart_for
from dtcore.tree.scores import node_losses
from dtcore.tree.tree import ROOT, Tree


@dataclass(frozen=True, eq=False)
class Growth:
    """Step k of the playback has made the splits order[:k], and scores scores[k] on the training rows."""

    tree: Tree
    order: list[int]
    scores: Floats


def grow_best_first(data: Dataset, criterion: str, limits: Limits) -> Growth:
    tree = cart_for(data.schema, criterion=criterion, **asdict(limits)).fit_dataset(data).grown_tree_
    order = growth_order(tree)
    return Growth(tree, order, growth_scores(tree, data, order))


def growth_scores(tree: Tree, data: Dataset, order: Sequence[int]) -> Floats:
    """The accuracy, or R², on `data` before any split and after each of the splits in `order`."""
    losses = node_losses(tree, data)
    in_children = tree.child_sums(losses.as_leaf)
    saved = (losses.as_leaf - in_children)[list(order)]
    return losses.score(losses.as_leaf[ROOT] - np.append(0, saved.cumsum()))


def grow_to(data: Dataset, max_leaves: int) -> Tree:
    return cart_for(data.schema, max_leaf_nodes=max_leaves).fit_dataset(data).tree_
