"""ID3: one branch per value of the feature with the most information gain, until nothing gains."""

from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from dtcore.checks import check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import grow_within
from dtcore.growth.thresholds import bin_edges
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.learners.scoreboard import ColumnSplit, FeatureScore, Scoreboard, best_by, score_features
from dtcore.notes import InputError, Note
from dtcore.tree import stops
from dtcore.tree.splits import CategorySplit
from dtcore.tree.tree import ROOT, Tree

NOTHING_GAINS = Note("nothing_gains", "No feature has any information gain here.")
# A column of a thousand categories would give each small node a thousand leaves.
MOST_EMPTY_BRANCHES = 20


@dataclass(eq=False, repr=False)
class ID3Classifier(TreeEstimator, Classifier):
    """ID3 knows only categories, so each number is first put into `bins` ranges of equally many rows.

    `bins=None` refuses numbers. A blank follows the commonest value at its node. After `fit`, `edges_` holds
    the bins of each numeric feature and `notes_` says what was assumed.
    """

    _: KW_ONLY
    bins: int | None = 3
    max_depth: int | None = None

    def scoreboard(self, data: Dataset, node: int = ROOT) -> Scoreboard:
        """Every feature's score at a node of `tree_`, given the rows that it was fitted on."""
        return self._score_node(node_data(self.tree_, data.take(data.weight > 0), node))

    def _grow(self, data: Dataset) -> Tree:
        self.edges_ = self._edges(data)
        criterion = criterion_named("entropy", data.schema)
        tree = grow_within(data, criterion, lambda rows: self._score_node(rows).choice, self.max_depth)
        self.notes_ = (*self._binning_notes(data), *_pooling_notes(tree))
        return tree

    def _score_node(self, data: Dataset) -> Scoreboard:
        if not len(data):
            return Scoreboard(data, [], stops.EMPTY)
        scores = score_features(data, self.edges_)
        best = best_by(scores, lambda score: score.information_gain)
        return Scoreboard(data, scores, _bounded_split(best) if best else NOTHING_GAINS)

    def _binning_notes(self, data: Dataset) -> list[Note]:
        return [
            Note(
                "binned",
                "ID3 knows only categories, so “{column}” was put into {bins} ranges.",
                column=data.schema.features[feature].name,
                bins=len(edges) + 1,
            )
            for feature, edges in self.edges_.items()
            if edges
        ]

    def _edges(self, data: Dataset) -> dict[int, tuple[float, ...]]:
        numeric = [index for index, feature in enumerate(data.schema.features) if not feature.is_categorical]
        if self.bins is not None:
            check_whole("bins", self.bins, 2)
            return {feature: bin_edges(data, feature, self.bins) for feature in numeric}
        if numeric:
            raise InputError(
                Note(
                    "id3_needs_categories",
                    "ID3 knows only categories, and “{column}” holds numbers. Set bins to group them.",
                    column=data.schema.features[numeric[0]].name,
                )
            )
        return {}


def _bounded_split(score: FeatureScore) -> ColumnSplit:
    """Empty branches all answer as their parent does, so very many of them become one, the last."""
    split, filled = score.split(), np.flatnonzero(score.branch_weights).tolist()
    if not isinstance(split, CategorySplit) or split.n_branches - len(filled) <= MOST_EMPTY_BRANCHES:
        return split
    groups = (*((code,) for code in filled), ())
    return replace(split, groups=groups, other=len(filled), missing=filled.index(split.missing))


def _pooling_notes(tree: Tree) -> list[Note]:
    pooled = {s.feature for s in tree.splits if isinstance(s, CategorySplit) and not s.groups[s.other]}
    return [
        Note(
            "empty_branches_pooled",
            "Where more than {most} categories of “{column}” have no rows at a node, they share one branch.",
            most=MOST_EMPTY_BRANCHES,
            column=tree.schema.features[feature].name,
        )
        for feature in sorted(pooled)
    ]
