"""Permutation importance: how much of its score a tree loses when one column is shuffled."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.tree.inspection import used_features
from dtcore.tree.routing import predict
from dtcore.tree.scores import score_answers, score_tree
from dtcore.tree.tree import Tree


class Importance(NamedTuple):
    """Each feature's loss of accuracy or R², over the repeats."""

    mean: Floats
    sd: Floats


def permutation_importance(tree: Tree, data: Dataset, repeats: int = 5, seed: int = 0) -> Importance:
    """Measure it on rows that the tree has not seen: on its own rows, memorised noise looks important."""
    drops = shuffle_drops(tree, data, [[column] for column in range(data.X.shape[1])], repeats, seed)
    return Importance(drops.mean(axis=1), drops.std(axis=1))


def shuffle_drops(
    tree: Tree, data: Dataset, groups: Sequence[Sequence[int]], repeats: int = 5, seed: int = 0
) -> Floats:
    """Groups × repeats: the score lost when the columns of a group are shuffled together."""
    rng = np.random.default_rng(seed)
    shuffles = [rng.permutation(len(data)) for _ in range(repeats)]
    intact, X = score_tree(tree, data), data.X.copy()
    used = set(used_features(tree))
    drops = np.zeros((len(groups), repeats))
    for index, group in enumerate(groups):
        if columns := sorted(used.intersection(group)):
            values = data.X[:, columns]
            for repeat, shuffle in enumerate(shuffles):
                X[:, columns] = values[shuffle]
                drops[index, repeat] = intact - score_answers(data, predict(tree, X))
            X[:, columns] = values
    return drops
