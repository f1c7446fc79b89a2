"""Three ways to grow a small tree on the same rows, and the tree that greedy grows when nothing stops it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.experiments.greedy.columns import Interaction
from dtcore.learners.cart import TreeClassifier
from dtcore.learners.optimal.classifier import OptimalTreeClassifier
from dtcore.tree.routing import predict
from dtcore.tree.tree import Tree

Learner = Literal["greedy", "optimal", "interaction", "unlimited"]
SAME_DEPTH: tuple[Learner, ...] = ("greedy", "optimal", "interaction")


@dataclass(frozen=True, eq=False)
class Entry:
    """A learner's tree. It takes rows without the interaction, and adds that itself if it was given one."""

    tree: Tree
    interaction: Interaction | None = None

    def widened(self, X: Floats) -> Floats:
        return np.column_stack([X, self.interaction.values(X)]) if self.interaction else X

    def wrong_rows(self, data: Dataset) -> Ints:
        return np.flatnonzero(predict(self.tree, self.widened(data.X)) != data.y)

    def accuracy(self, data: Dataset) -> float:
        return 1 - len(self.wrong_rows(data)) / len(data)


def enter(learner: Learner, data: Dataset, depth: int) -> Entry:
    if learner == "optimal":
        return Entry(OptimalTreeClassifier(depth).fit_dataset(data).tree_)
    greedy = TreeClassifier(max_depth=None if learner == "unlimited" else depth)
    if learner == "interaction":
        interaction = Interaction.of(data)
        return Entry(greedy.fit_dataset(interaction.added_to(data)).tree_, interaction)
    return Entry(greedy.fit_dataset(data).tree_)
