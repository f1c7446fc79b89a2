"""The learner: it asks the search for each node's question."""

from dataclasses import dataclass

import numpy as np

from dtcore.checks import check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import default_criterion
from dtcore.growth.nodewise import OpenNode, grow_nodewise
from dtcore.growth.thresholds import split_sending_left
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.learners.optimal.cost import refusal
from dtcore.learners.optimal.problem import Problem
from dtcore.learners.optimal.search import solve_depth_one, solve_depth_three, solve_depth_two
from dtcore.notes import InputError, Note
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import Tree

NO_FEWER_ERRORS = Note("optimal_leaf", "No split within the depth limit would leave fewer errors.")
_SOLVERS = {1: solve_depth_one, 2: solve_depth_two, 3: solve_depth_three}


@dataclass(eq=False, repr=False)
class OptimalTreeClassifier(TreeEstimator, Classifier):
    """Of all trees no deeper than `max_depth` (1 to 3): the fewest training errors, then the fewest leaves.

    It may ask whatever CART may: a threshold or a subset of categories, with blanks on either side. Errors
    count by weight. It never approximates: `fit` raises InputError where `cost.refusal` gives a reason.
    """

    max_depth: int = 2

    def _grow(self, data: Dataset) -> Tree:
        check_whole("max_depth", self.max_depth, 1)
        if reason := refusal(data, self.max_depth):
            raise InputError(reason)
        return grow_nodewise(data, default_criterion(data.schema), self._choose)

    def _choose(self, node: OpenNode) -> Split | Note:
        """Every subtree of an optimal tree is optimal for the rows and the depth that are left to it."""
        depth = self.max_depth - node.depth
        if node.is_pure:
            return stops.PURE
        if depth == 0:
            return stops.max_depth(self.max_depth)
        _, feature, left = _SOLVERS[depth](Problem.of(node.data, depth))
        if feature is None or left is None:
            return NO_FEWER_ERRORS
        # As in CART, the side with the lowest value is called left.
        return split_sending_left(node.data, feature, left == left[np.nanargmin(node.data.X[:, feature])])
