"""Grow, drop the subtrees that correct no training error, then prune."""

from dataclasses import KW_ONLY, dataclass

from dtcore.checks import check_number, check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import grow_within
from dtcore.growth.nodewise.scoreboard import Scoreboard
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.learners.c45.choice import Judge
from dtcore.notes import Note
from dtcore.pruning.pessimistic import PessimisticPruning, leaf_errors, prune_pessimistically
from dtcore.tree.tree import ROOT, Tree

NO_FEWER_ERRORS = Note("no_fewer_errors", "Its branches made no fewer training errors than it does alone.")


@dataclass(eq=False, repr=False)
class C45Classifier(TreeEstimator, Classifier):
    """A lower `confidence` prunes more. At least two branches of a split get `min_samples_leaf` of weight.

    After `fit`, `grown_tree_` is the tree before pruning, and `pruning_` holds each decision, if any.
    """

    prune: bool = True
    _: KW_ONLY
    confidence: float = 0.25
    min_samples_leaf: int = 2
    max_depth: int | None = None

    def scoreboard(self, data: Dataset, node: int = ROOT) -> Scoreboard:
        """Every feature's score at a node of `tree_`, given the rows that it was fitted on.

        Its choice is what growing would do with those rows. Pruning may have removed that split, or raised
        another into its place.
        """
        data = data.as_counts()
        return Judge(data, self.min_samples_leaf)(node_data(self.tree_, data, node))

    def _grow(self, data: Dataset) -> Tree:
        check_whole("min_samples_leaf", self.min_samples_leaf, 1)
        check_number("confidence", self.confidence, 0.0001, 0.5)
        data = data.as_counts()
        judge, criterion = Judge(data, self.min_samples_leaf), criterion_named("entropy", data.schema)
        self.grown_tree_ = _without_idle_subtrees(grow_within(data, criterion, judge.choose, self.max_depth))
        self.pruning_: PessimisticPruning | None = None
        if not self.prune:
            return self.grown_tree_
        self.pruning_ = prune_pessimistically(self.grown_tree_, data, self.confidence)
        return self.pruning_.tree


def _without_idle_subtrees(tree: Tree) -> Tree:
    errors = leaf_errors(tree.value)
    return tree.collapse(tree.subtree_sums(errors * tree.is_leaf) >= errors - 1e-3, NO_FEWER_ERRORS)
