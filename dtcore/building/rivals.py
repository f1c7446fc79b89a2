"""The rows that a hand-built tree is judged on, and the trees that it is judged against."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import hold_out
from dtcore.evaluation.honest import MIN_ROWS
from dtcore.learners.cart import cart_for
from dtcore.learners.optimal.classifier import OptimalTreeClassifier
from dtcore.tree.scores import score_tree
from dtcore.tree.tree import Tree


class Standing(NamedTuple):
    """Accuracy for classes, R² for numbers."""

    training: float
    validation: float | None
    leaves: int
    depth: int


@dataclass(frozen=True, eq=False)
class Arena:
    """Every tree is built on `training`. A table too small to spare any rows has no `validation`."""

    training: Dataset
    validation: Dataset | None

    @classmethod
    def of(cls, data: Dataset) -> Self:
        rows = hold_out(data)
        if len(data) < MIN_ROWS or not len(rows.held_out):
            return cls(data, None)
        return cls(*rows.divide(data))

    def standing(self, tree: Tree) -> Standing:
        validation = None if self.validation is None else score_tree(tree, self.validation)
        return Standing(score_tree(tree, self.training), validation, tree.n_leaves, tree.max_depth)


def greedy_tree(data: Dataset, criterion: str, depth: int) -> Tree:
    return cart_for(data.schema, criterion=criterion, max_depth=depth).fit_dataset(data).tree_


def optimal_tree(data: Dataset, depth: int) -> Tree:
    return OptimalTreeClassifier(depth).fit_dataset(data).tree_
