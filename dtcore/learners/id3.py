"""ID3: one branch per value of the feature with the most information gain, until nothing gains."""

from dataclasses import KW_ONLY, dataclass

from dtcore.checks import check_whole
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import grow_within
from dtcore.growth.nodewise.bins import bin_edges
from dtcore.growth.nodewise.scoreboard import Scoreboard, leader, score_feature
from dtcore.learners.base import Classifier, TreeEstimator
from dtcore.notes import InputError, Note
from dtcore.tree import stops
from dtcore.tree.tree import ROOT, Tree

NOTHING_GAINS = Note("nothing_gains", "No feature has any information gain here.")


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
        return self._judge(node_data(self.tree_, data.take(data.weight > 0), node))

    def _grow(self, data: Dataset) -> Tree:
        self.edges_ = self._edges(data)
        self.notes_ = tuple(
            Note(
                "binned",
                "ID3 knows only categories, so “{column}” was put into {bins} ranges.",
                column=data.schema.features[feature].name,
                bins=len(edges) + 1,
            )
            for feature, edges in self.edges_.items()
            if edges
        )
        criterion = criterion_named("entropy", data.schema)
        return grow_within(data, criterion, lambda rows: self._judge(rows).choice, self.max_depth)

    def _judge(self, data: Dataset) -> Scoreboard:
        if not len(data):
            return Scoreboard(data, [], stops.EMPTY)
        scores = [score_feature(data, index, self.edges_.get(index)) for index in range(data.X.shape[1])]
        best = leader(scores, lambda score: score.information_gain)
        return Scoreboard(data, scores, best.split() if best else NOTHING_GAINS)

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
