"""The work at one split of an ID3 or a C4.5 tree: each feature's counts and score."""

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.growth.nodewise.scoreboard import ONE_VALUE, FeatureScore, Scoreboard
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.c45.choice import NEAR_AVERAGE
from dtcore.learners.id3 import ID3Classifier
from dtcore.tree.splits import ThresholdSplit
from dtlab import arithmetic
from dtlab.paper import Markup, block, join, paragraph, table, tag, working
from dtlab.text import wording
from dtlab.text.translate import _, word
from dtlab.work.scoreboard.verdict import contenders, on_ties


def work(model: ID3Classifier | C45Classifier, data: Dataset, node: int) -> Markup:
    board, by_ratio = model.scoreboard(data, node), isinstance(model, C45Classifier)
    scores = [score for score in board.scores if score.objection != ONE_VALUE]
    return join(
        working([arithmetic.impurity_line("entropy", model.tree_.value[node], _("node"))]),
        *(_feature(score, wording.shortened(data.schema), by_ratio) for score in scores),
        tag("p", _conclusion(board, by_ratio), css="dt-conclusion"),
    )


def _feature(score: FeatureScore, schema: Schema, by_ratio: bool) -> Markup:
    name = schema.names[score.feature]
    objection = (
        paragraph(_("Ruled out: {reason}").format(reason=word(score.objection))) if score.objection else ""
    )
    if score.edges == ():
        return join(tag("h3", name), objection)
    branches = zip(arithmetic.branch_names(score, schema), score.counts.tolist(), strict=True)
    rows = [[branch, *map(arithmetic.short, counts)] for branch, counts in branches if any(counts)]
    blanks = _("Missing: {rows}.").format(rows=wording.rows(score.blank_weight))
    counts = block("", table([name, *schema.classes], rows), paragraph(blanks) if score.blank_weight else "")
    lines = working(arithmetic.score_lines(score, schema, ratio=by_ratio))
    return join(tag("h3", name), block("dt-beside", counts, lines), objection)


def _conclusion(board: Scoreboard, by_ratio: bool) -> str:
    if (winner := board.winner) is None:
        return ""
    feature = wording.shortened(board.data.schema).features[winner.feature]
    sentences = [
        _("The highest {measure} is {gain}, so split on {question}.").format(
            measure=_("gain ratio") if by_ratio else arithmetic.gain_name("entropy"),
            gain=arithmetic.short(winner.gain_ratio if by_ratio else winner.information_gain),
            question=feature.name,
        )
    ]
    sentences += on_ties(contenders(board, by_ratio=by_ratio), winner.feature, board.data.schema)
    if board.average_gain is not None:
        average = _(
            "To be considered, a feature needs the average gain, {gain}, less an allowance of {slack}."
        )
        sentences.insert(0, average.format(gain=arithmetic.short(board.average_gain), slack=NEAR_AVERAGE))
    if by_ratio and isinstance(board.choice, ThresholdSplit) and (board.choice.threshold,) != winner.edges:
        lowered = _("The threshold is lowered to a value that occurs in the table: {value}.")
        sentences.append(lowered.format(value=wording.cell(board.choice.threshold, feature)))
    return " ".join(sentences)
