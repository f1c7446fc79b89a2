"""Grow a tree from each node's most significant grouping."""

from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from math import inf

import numpy as np

from dtcore.arrays import first_best
from dtcore.checks import check_number, check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import default_criterion
from dtcore.growth.levelwise.level import blocks
from dtcore.growth.nodewise import grow_within
from dtcore.growth.nodewise.bins import bin_edges
from dtcore.growth.nodewise.scoreboard import count_classes, split_at
from dtcore.growth.nodewise.significance import not_significant
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.learners.chaid.merging import Grouping, merge_categories
from dtcore.notes import InputError, Note
from dtcore.tree import stops
from dtcore.tree.splits import CategorySplit, Split
from dtcore.tree.tree import ROOT, Tree

# Merging compares all pairs again and again, so its work grows with the cube of this.
MOST_CATEGORIES = 200


@dataclass(eq=False, repr=False)
class CHAIDClassifier(TreeEstimator, Classifier):
    """Groups merge while their p exceeds `alpha_merge`; a node splits if an adjusted p is at most `alpha`.

    A number is first put into `bins` ordered ranges, kept in `edges_`. Blanks are a category of their own.
    `root_groupings_` holds each feature's merges and test at the root.
    """

    _: KW_ONLY
    alpha: float = 0.05
    alpha_merge: float = 0.05
    bins: int = 10
    min_samples_split: int = 20
    min_samples_leaf: int = 7
    max_depth: int | None = None

    def groupings(self, data: Dataset, node: int = ROOT) -> list[Grouping]:
        """Each feature's merges and test at a node of `tree_`, given the rows that it was fitted on."""
        return self._groupings(node_data(self.tree_, data.as_counts(), node))

    def _grow(self, data: Dataset) -> Tree:
        for name in ("alpha", "alpha_merge"):
            check_number(name, getattr(self, name), 0, 1)
        for name, least in (("bins", 2), ("min_samples_split", 2), ("min_samples_leaf", 1)):
            check_whole(name, getattr(self, name), least)
        self.edges_: dict[int, tuple[float, ...]] = {}
        for index, feature in enumerate(data.schema.features):
            if not feature.is_categorical:
                self.edges_[index] = bin_edges(data, index, self.bins)
            if max(len(feature.categories), len(self.edges_.get(index, ())) + 1) > MOST_CATEGORIES:
                raise InputError(
                    Note(
                        "chaid_categories",
                        "CHAID merges at most {most} categories, and “{column}” has more.",
                        most=MOST_CATEGORIES,
                        column=feature.name,
                    )
                )
        data = data.as_counts()
        self.root_groupings_ = self._groupings(data)
        return grow_within(
            data,
            default_criterion(data.schema),
            lambda rows: self._choose(rows, len(rows) == len(data)),
            self.max_depth,
        )

    def _choose(self, data: Dataset, is_root: bool) -> Split | Note:
        if data.weight.sum() < self.min_samples_split:
            return stops.min_samples_split(self.min_samples_split)
        groupings = self.root_groupings_ if is_root else self._groupings(data)
        surprise = np.array([-each.log_p_adjusted if each.freedom else -inf for each in groupings])
        feature = int(first_best(surprise, max(surprise.max(), 1)))
        if not groupings[feature].freedom or groupings[feature].p_adjusted > self.alpha:
            return not_significant(self.alpha)
        return self._split(feature, groupings[feature])

    def _groupings(self, data: Dataset) -> list[Grouping]:
        """Features of one kind with equally many categories are merged together."""
        counts, starts = count_classes(data, self.edges_)
        alike: dict[tuple[int, bool], list[int]] = {}
        for feature, height in enumerate(np.diff(starts, append=len(counts)).tolist()):
            alike.setdefault((height, feature in self.edges_), []).append(feature)
        found: dict[int, Grouping] = {}
        for (height, ordered), features in alike.items():
            for block in blocks(len(features), height**2):
                tables = counts[starts[features[block], None] + np.arange(height)]
                groupings = merge_categories(tables, ordered, self.alpha_merge, self.min_samples_leaf)
                found |= zip(features[block], groupings, strict=True)
        return [found[feature] for feature in range(len(starts))]

    def _split(self, feature: int, grouping: Grouping) -> Split:
        """What the node has not seen follows its heaviest branch."""
        blanks = len(grouping.table) - 1
        groups = [tuple(row for row in group if row != blanks) for group in grouping.groups]
        weights = np.array([grouping.table[list(group)].sum() for group in groups])
        heaviest = int(first_best(weights, weights.sum()))
        with_blanks = [branch for branch, group in enumerate(grouping.groups) if blanks in group]
        missing = with_blanks[0] if with_blanks else heaviest
        if feature not in self.edges_:
            return CategorySplit(feature, tuple(groups), heaviest, missing, bool(with_blanks))
        # Blanks that stay alone are the last branch, beyond an edge at infinity.
        edges = [
            self.edges_[feature][group[-1]] if following else inf for group, following in pairwise(groups)
        ]
        return split_at(feature, edges, missing, bool(with_blanks))
