"""One node scored by every measure at once, and why its learner asks what it asks there."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtcore.arrays import TOLERANCE
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.growth.candidates import Explanation, explain, node_data
from dtcore.growth.criteria import default_criterion
from dtcore.learners.base import TreeEstimator
from dtcore.learners.c45 import BELOW_AVERAGE, C45Classifier
from dtcore.learners.id3 import ID3Classifier
from dtcore.learners.scoreboard import FeatureScore, Scoreboard, best_by, textbook_scores
from dtcore.tree.splits import ThresholdSplit
from dtcore.tree.tree import Tree
from dtlab import arithmetic
from dtlab.text import wording
from dtlab.text.translate import N_, _, word


@dataclass(frozen=True, eq=False)
class NodeScores:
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
        return best_by(self.scores, lambda score: score.gain_ratio)


def scores_at(model: TreeEstimator, data: Dataset, node: int) -> NodeScores | None:
    """For a model fitted on `data`. A node that is empty or pure has nothing to compare."""
    tree = model.tree_
    if tree.impurity[node] == 0:
        return None
    rows = node_data(tree, data, node)
    id3 = model.scoreboard(data, node) if isinstance(model, ID3Classifier) else None
    c45 = model.scoreboard(data, node) if isinstance(model, C45Classifier) else None
    scores = id3.scores if id3 else textbook_scores(rows)
    return NodeScores(tree, node, scores, explain(rows, default_criterion(data.schema)), id3, c45)


# The verdict, in words


# By the code of the objection that each correction raises.
_CORRECTIONS = {
    "small_branches": N_("minimum branch size"),
    "no_cut": N_("minimum branch size"),
    "penalty_too_high": N_("threshold charge (MDL)"),
    "below_average": N_("average-gain filter"),
}


def verdict(scored: NodeScores) -> list[str]:
    """In plain sentences: why the node asks what it asks, and which of C4.5's corrections mattered."""
    tree, node = scored.tree, scored.node
    stop = [_("This node is a leaf."), wording.stop_reason(tree, node)] if tree.is_leaf[node] else []
    if scored.c45:
        return [*_c45_verdict(scored, scored.c45), *stop]
    if not (split := tree.splits[node]):
        return stop
    if scored.id3:
        ties = tie_sentences(ranking_scores(scored.id3, by_ratio=False), split.features[0], tree.schema)
        return [_id3_verdict(scored, scored.id3), *ties]
    offered = zip(scored.two_way_gains, scored.two_way.features, strict=True)
    gains = [gain if found else -1.0 for gain, found in offered]
    return [_cart_verdict(scored), *tie_sentences(gains, split.features[0], tree.schema)]


def schema_of(scored: NodeScores) -> Schema:
    """With its names as they are shown."""
    return wording.shortened(scored.tree.schema)


def tie_sentences(values: Sequence[float], winner: int, schema: Schema) -> list[str]:
    """Names the other features whose value is as high as the winner's, if there are any."""
    names, enough = wording.shortened(schema).names, values[winner] * (1 - TOLERANCE)
    tied = [f"“{names[place]}”" for place, value in enumerate(values) if value >= enough and place != winner]
    sentence = _("It ties with {features}, and the earlier column wins.")
    return [sentence.format(features=wording.listing(tied))] if tied else []


def ranking_scores(board: Scoreboard, *, by_ratio: bool) -> list[float]:
    """The figure by which each feature competes. One that is ruled out cannot tie with anything."""
    return [
        -1.0 if score.objection else score.gain_ratio if by_ratio else score.information_gain
        for score in board.scores
    ]


def objection_to(score: FeatureScore, scored: NodeScores) -> str:
    """Why C4.5 rules a feature out, if it does."""
    if score.objection != BELOW_AVERAGE or not scored.c45 or scored.c45.average_gain is None:
        return word(score.objection) if score.objection else ""
    sentence = (
        _("After the threshold charge (MDL) its gain is {gain}, below the average of {average}.")
        if score.penalty
        else _("Its gain of {gain} is below the average of {average}.")
    )
    return sentence.format(
        gain=arithmetic.figure(score.gain), average=arithmetic.figure(scored.c45.average_gain)
    )


def _name(score: FeatureScore, scored: NodeScores) -> str:
    return schema_of(scored).names[score.feature]


def _id3_verdict(scored: NodeScores, board: Scoreboard) -> str:
    winner = board.winner or board.scores[0]
    return _("ID3 takes the highest information gain: “{feature}”, with {gain}.").format(
        feature=_name(winner, scored), gain=arithmetic.figure(winner.information_gain)
    )


def _cart_verdict(scored: NodeScores) -> str:
    return _("CART takes the highest Gini gain with two branches: “{question}”, with {gain}.").format(
        question=wording.question_at(scored.tree, scored.node),
        gain=arithmetic.figure(scored.two_way.best_gain),
    )


def _c45_verdict(scored: NodeScores, board: Scoreboard) -> list[str]:
    textbook, winner = scored.by_ratio, board.winner
    sentences = []
    if textbook and (winner is None or winner.feature != textbook.feature):
        sentences += _overruled(textbook, board.scores[textbook.feature], scored, outscored=bool(winner))
    if winner is None:
        return sentences
    split = scored.tree.splits[scored.node]
    stands = split is not None and split.features == (winner.feature,)
    if isinstance(split, ThresholdSplit) and isinstance(board.choice, ThresholdSplit):
        stands &= split.threshold == board.choice.threshold
    sentence = (
        _("C4.5 takes “{feature}”, with a gain ratio of {ratio}.")
        if stands
        else _("While growing, C4.5 would take “{feature}” for these rows, with a gain ratio of {ratio}.")
    )
    sentences.append(
        sentence.format(feature=_name(winner, scored), ratio=arithmetic.figure(winner.gain_ratio))
    )
    sentences += tie_sentences(ranking_scores(board, by_ratio=True), winner.feature, scored.tree.schema)
    if stands and textbook and winner.feature == textbook.feature:
        sentences.append(_("No correction changes which feature wins."))
    if split and not stands:
        sentences.append(
            _("The question that stands here was chosen for other rows, before a subtree was raised.")
        )
    return sentences + (_threshold_sentences(winner, scored) if stands else [])


def _overruled(
    textbook: FeatureScore, corrected: FeatureScore, scored: NodeScores, *, outscored: bool
) -> list[str]:
    fields = {"feature": _name(textbook, scored), "ratio": arithmetic.figure(textbook.gain_ratio)}
    if corrected.objection and corrected.objection.code in _CORRECTIONS:
        sentence = _("Gain ratio alone would take “{feature}” ({ratio}), but the {correction} rules it out.")
        name = _(_CORRECTIONS[corrected.objection.code])
        return [sentence.format(correction=name, **fields), objection_to(corrected, scored)]
    if not outscored:
        return []
    if corrected.gain_ratio >= textbook.gain_ratio * (1 - TOLERANCE):
        sentence = _(
            "Gain ratio alone would take “{feature}” ({ratio}), but the "
            "minimum branch size moves a rival's cut."
        )
    elif corrected.edges == textbook.edges:
        sentence = _(
            "Gain ratio alone would take “{feature}” ({ratio}), but the threshold charge (MDL) leaves {left}."
        )
    else:
        sentence = _(
            "Gain ratio alone would take “{feature}” ({ratio}), but the minimum branch "
            "size and the threshold charge leave {left}."
        )
    return [sentence.format(left=arithmetic.figure(corrected.gain_ratio), **fields)]


def _threshold_sentences(winner: FeatureScore, scored: NodeScores) -> list[str]:
    split, uncorrected = scored.tree.splits[scored.node], scored.scores[winner.feature].edges
    if not (isinstance(split, ThresholdSplit) and winner.edges and uncorrected):
        return []
    feature = scored.tree.schema.features[winner.feature]
    best, midpoint = (wording.cell(cut, feature) for cut in (*uncorrected, *winner.edges))
    sentences = []
    if best != midpoint:
        sentence = _("The minimum branch size moves its cut from {best} to {midpoint}.")
        sentences.append(sentence.format(best=best, midpoint=midpoint))
    if (split.threshold,) != winner.edges:
        used = wording.exact_threshold(split.threshold, feature)
        midpoint = wording.exact_threshold(winner.edges[0], feature)
        sentence = _("The midpoint {midpoint} is lowered to {used}, a value that occurs in the table.")
        sentences.append(sentence.format(midpoint=midpoint, used=used))
    return sentences
