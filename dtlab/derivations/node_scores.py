"""One node by every measure at once: the textbook's, CART's, and C4.5's with its corrections."""

from dataclasses import dataclass

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import Explanation, explain, node_data
from dtcore.growth.criteria import default_criterion
from dtcore.learners.base import TreeEstimator
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.id3 import ID3Classifier
from dtcore.learners.scoreboard import FeatureScore, Scoreboard, leader, textbook_scores
from dtcore.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class NodeContest:
    """`scores` cut each number in two, except in ID3's tree, where they use its ranges."""

    tree: Tree
    node: int
    scores: list[FeatureScore]
    two_way: Explanation
    id3: Scoreboard | None = None
    c45: Scoreboard | None = None

    @property
    def two_way_gains(self) -> list[float]:
        """Each feature's best Gini gain with two branches."""
        return [float(found.gain.max()) if found else 0.0 for found in self.two_way.features]

    @property
    def by_ratio(self) -> FeatureScore | None:
        return leader(self.scores, lambda score: score.gain_ratio)


def contest_at(model: TreeEstimator, data: Dataset, node: int) -> NodeContest | None:
    """For a model fitted on `data`. A node that is empty or pure has nothing to compare."""
    tree = model.tree_
    if tree.impurity[node] == 0:
        return None
    rows = node_data(tree, data, node)
    id3 = model.scoreboard(data, node) if isinstance(model, ID3Classifier) else None
    c45 = model.scoreboard(data, node) if isinstance(model, C45Classifier) else None
    scores = id3.scores if id3 else textbook_scores(rows)
    return NodeContest(tree, node, scores, explain(rows, default_criterion(data.schema)), id3, c45)
