"""Change the training rows a little, and the tree changes a lot."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dtcore.arrays import Bools, Floats
from dtcore.data.dataset import Dataset
from dtcore.data.resampling import bootstrap_counts, subsamples
from dtcore.learners.cart import cart_for
from dtcore.tree.routing import predict
from dtcore.tree.tree import Tree
from dtlab.lessons.ensembles.experiments.rows import jittered

Change = Literal["resample", "nudge"]

N_TREES = 8
NUDGED_SHARE = 0.05
# In standard deviations of each feature.
_NUDGE_SIZE = 0.3


@dataclass(frozen=True, eq=False)
class Variant:
    """The same rows with other weights or, where `moved`, other values, and the tree that they give."""

    data: Dataset
    moved: Bools
    tree: Tree


def variants_of(data: Dataset, change: Change, max_depth: int | None, seed: int = 0) -> list[Variant]:
    rng = np.random.default_rng(seed)
    if change == "resample":
        counts = bootstrap_counts(data, data.weight, (N_TREES, len(data)), rng).astype(np.float64)
        changed = [replace(data, weight=weight) for weight in counts]
    else:
        chosen = subsamples(data, NUDGED_SHARE, rng)
        changed = [_nudged(data, next(chosen), rng) for _tree in range(N_TREES)]
    model = cart_for(data.schema, max_depth=max_depth)
    return [Variant(each, _moved(data, each), model.fit_dataset(each).tree_) for each in changed]


def disagreement(trees: list[Tree], X: Floats) -> Floats:
    """For each row: the share of the trees that are outvoted, or their numbers' standard deviation."""
    answers = np.array([predict(tree, X) for tree in trees])
    if n_classes := len(trees[0].schema.classes):
        votes = [np.count_nonzero(answers == place, axis=0) for place in range(n_classes)]
        return np.asarray(1 - np.max(votes, axis=0) / len(trees))
    return np.asarray((answers - answers[0]).std(axis=0))


def _nudged(data: Dataset, chosen: Bools, rng: np.random.Generator) -> Dataset:
    return replace(data, X=np.where(chosen[:, None], jittered(data.X, data, _NUDGE_SIZE, rng), data.X))


def _moved(before: Dataset, after: Dataset) -> Bools:
    return np.asarray((np.abs(after.X - before.X) > 0).any(axis=1))
