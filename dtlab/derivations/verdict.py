"""Why a node asks what it asks, and which of C4.5's corrections made a difference."""

from collections.abc import Sequence

from dtcore.arrays import TOLERANCE
from dtcore.data.schema import Schema
from dtcore.learners.c45 import BELOW_AVERAGE
from dtcore.learners.scoreboard import FeatureScore, Scoreboard
from dtcore.tree.splits import ThresholdSplit
from dtlab import arithmetic
from dtlab.derivations.node_scores import NodeContest
from dtlab.text import wording
from dtlab.text.translate import N_, _, word

# By the code of the objection that each correction raises.
CORRECTIONS = {
    "small_branches": N_("minimum branch size"),
    "no_cut": N_("minimum branch size"),
    "penalty_too_high": N_("threshold charge (MDL)"),
    "below_average": N_("average-gain filter"),
}


def verdict(contest: NodeContest) -> list[str]:
    """Plain sentences."""
    tree, node = contest.tree, contest.node
    stop = [_("This node is a leaf."), wording.stop_reason(tree, node)] if tree.is_leaf[node] else []
    if contest.c45:
        return [*_c45(contest, contest.c45), *stop]
    if not (split := tree.splits[node]):
        return stop
    if contest.id3:
        ties = on_ties(contenders(contest.id3, by_ratio=False), split.features[0], tree.schema)
        return [_id3(contest, contest.id3), *ties]
    offered = zip(contest.two_way_gains, contest.two_way.features, strict=True)
    gains = [gain if found else -1.0 for gain, found in offered]
    return [_cart(contest), *on_ties(gains, split.features[0], tree.schema)]


def schema_of(contest: NodeContest) -> Schema:
    """With its names as they are shown."""
    return wording.shortened(contest.tree.schema)


def on_ties(values: Sequence[float], winner: int, schema: Schema) -> list[str]:
    """Names the other features whose value is as high as the winner's, if there are any."""
    names, enough = wording.shortened(schema).names, values[winner] * (1 - TOLERANCE)
    tied = [f"“{names[place]}”" for place, value in enumerate(values) if value >= enough and place != winner]
    sentence = _("It ties with {features}, and the earlier column wins.")
    return [sentence.format(features=wording.listing(tied))] if tied else []


def contenders(board: Scoreboard, *, by_ratio: bool) -> list[float]:
    """The figure by which each feature competes. One that is ruled out cannot tie with anything."""
    return [
        -1.0 if score.objection else score.gain_ratio if by_ratio else score.information_gain
        for score in board.scores
    ]


def objection_to(score: FeatureScore, contest: NodeContest) -> str:
    """Why C4.5 rules a feature out, if it does."""
    if score.objection != BELOW_AVERAGE or not contest.c45 or contest.c45.average_gain is None:
        return word(score.objection) if score.objection else ""
    sentence = (
        _("After the threshold charge (MDL) its gain is {gain}, below the average of {average}.")
        if score.penalty
        else _("Its gain of {gain} is below the average of {average}.")
    )
    return sentence.format(
        gain=arithmetic.figure(score.gain), average=arithmetic.figure(contest.c45.average_gain)
    )


def _name(score: FeatureScore, contest: NodeContest) -> str:
    return schema_of(contest).names[score.feature]


def _id3(contest: NodeContest, board: Scoreboard) -> str:
    winner = board.winner or board.scores[0]
    return _("ID3 takes the highest information gain: “{feature}”, with {gain}.").format(
        feature=_name(winner, contest), gain=arithmetic.figure(winner.information_gain)
    )


def _cart(contest: NodeContest) -> str:
    return _("CART takes the highest Gini gain with two branches: “{question}”, with {gain}.").format(
        question=wording.question_at(contest.tree, contest.node),
        gain=arithmetic.figure(contest.two_way.best_gain),
    )


def _c45(contest: NodeContest, board: Scoreboard) -> list[str]:
    textbook, winner = contest.by_ratio, board.winner
    sentences = []
    if textbook and (winner is None or winner.feature != textbook.feature):
        sentences += _overruled(textbook, board.scores[textbook.feature], contest, outscored=bool(winner))
    if winner is None:
        return sentences
    split = contest.tree.splits[contest.node]
    stands = split is not None and split.features == (winner.feature,)
    if isinstance(split, ThresholdSplit) and isinstance(board.choice, ThresholdSplit):
        stands &= split.threshold == board.choice.threshold
    sentence = (
        _("C4.5 takes “{feature}”, with a gain ratio of {ratio}.")
        if stands
        else _("While growing, C4.5 would take “{feature}” for these rows, with a gain ratio of {ratio}.")
    )
    sentences.append(
        sentence.format(feature=_name(winner, contest), ratio=arithmetic.figure(winner.gain_ratio))
    )
    sentences += on_ties(contenders(board, by_ratio=True), winner.feature, contest.tree.schema)
    if stands and textbook and winner.feature == textbook.feature:
        sentences.append(_("No correction changes which feature wins."))
    if split and not stands:
        sentences.append(
            _("The question that stands here was chosen for other rows, before a subtree was raised.")
        )
    return sentences + (_on_threshold(winner, contest) if stands else [])


def _overruled(
    textbook: FeatureScore, corrected: FeatureScore, contest: NodeContest, *, outscored: bool
) -> list[str]:
    fields = {"feature": _name(textbook, contest), "ratio": arithmetic.figure(textbook.gain_ratio)}
    if corrected.objection and corrected.objection.code in CORRECTIONS:
        sentence = _("Gain ratio alone would take “{feature}” ({ratio}), but the {correction} rules it out.")
        name = _(CORRECTIONS[corrected.objection.code])
        return [sentence.format(correction=name, **fields), objection_to(corrected, contest)]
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


def _on_threshold(winner: FeatureScore, contest: NodeContest) -> list[str]:
    split, uncorrected = contest.tree.splits[contest.node], contest.scores[winner.feature].edges
    if not (isinstance(split, ThresholdSplit) and winner.edges and uncorrected):
        return []
    feature = contest.tree.schema.features[winner.feature]
    best, midpoint, used = (
        wording.cell(cut, feature) for cut in (*uncorrected, *winner.edges, split.threshold)
    )
    sentences = []
    if best != midpoint:
        sentence = _("The minimum branch size moves its cut from {best} to {midpoint}.")
        sentences.append(sentence.format(best=best, midpoint=midpoint))
    if used != midpoint:
        sentence = _("The midpoint {midpoint} is lowered to {used}, a value that occurs in the table.")
        sentences.append(sentence.format(midpoint=midpoint, used=used))
    return sentences
