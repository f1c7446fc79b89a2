"""One node's table of every measure for every feature, with its verdict and its arithmetic."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from dtcore.arrays import TOLERANCE
from dtcore.data.dataset import Dataset
from dtcore.experiments.rivals.contest import NodeContest, contest_at
from dtcore.growth.nodewise.scoreboard import FeatureScore
from dtcore.learners.base import TreeEstimator
from dtcore.tree.tree import Tree
from dtlab import arithmetic
from dtlab.shell.cache import cached
from dtlab.shell.picture import show_picture
from dtlab.stage import Column, Scene, Steps, TableColumn, TablePanel, TextPanel
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _
from dtlab.work.scoreboard.verdict import verdict
from dtlab.work.scoreboard.working import working_panels

_STAR = "★ "


def show_scoreboard(model: TreeEstimator, data: Dataset, node: int, key: str = "scoreboard") -> None:
    """For any page that has an ID3 or a C4.5 model, its training rows, and a chosen node."""
    if scene := _scoreboard_scene(model, data, node):
        show_picture(scene, key)
    else:
        st.markdown(escape_markdown(nothing_to_compare(model.tree_, node)))


@cached
def _scoreboard_scene(model: TreeEstimator, data: Dataset, node: int) -> Scene | None:
    contest = contest_at(model, data, node)
    if contest is None:
        return None
    layout = Column(scores_table(contest), verdict_panel(contest), working_panels(contest))
    return Scene(scoreboard_title(), layout, feature_steps(contest), height=300)


def scoreboard_title() -> str:
    return _("Every measure at one node")


def nothing_to_compare(tree: Tree, node: int) -> str:
    return _("There is nothing to compare at this leaf. {reason}").format(
        reason=wording.stop_reason(tree, node)
    )


def feature_steps(contest: NodeContest) -> Steps:
    split = contest.tree.splits[contest.node]
    return Steps(_("Arithmetic of"), contest.tree.schema.names, start=split.features[0] if split else 0)


def verdict_panel(contest: NodeContest) -> TextPanel:
    return TextPanel(lines=[" ".join(verdict(contest))])


def scores_table(contest: NodeContest) -> TablePanel:
    scores, split = contest.scores, contest.tree.splits[contest.node]
    columns = [
        TableColumn(_("Feature"), [_feature_name(score, contest) for score in scores]),
        _column(_("Information gain"), [score.information_gain for score in scores]),
        _column(_("Split information"), [score.split_information for score in scores], star=False),
        _column(_("Gain ratio"), [score.gain_ratio for score in scores]),
        _column(_("Gini gain"), [score.gini_gain for score in scores]),
        _column(_("Two-way Gini gain"), contest.two_way_gains),
    ]
    if contest.c45:
        ratios = [None if score.objection else score.gain_ratio for score in contest.c45.scores]
        columns.insert(4, _column(_("C4.5's ratio"), ratios))
    return TablePanel(
        title=_("The {rows} at this node. A star marks each measure's best.").format(
            rows=wording.rows(float(contest.tree.weight[contest.node]))
        ),
        columns=columns,
        row_steps=range(len(scores)),
        strong=list(split.features) if split else [],
    )


def _feature_name(score: FeatureScore, contest: NodeContest) -> str:
    feature = contest.tree.schema.features[score.feature]
    if not score.edges:
        return feature.name
    if len(score.edges) == 1:
        return f"{feature.name} ≤ {wording.cell(score.edges[0], feature)}"
    return _("{feature} ({count} ranges)").format(feature=feature.name, count=len(score.edges) + 1)


def _column(title: str, values: Sequence[float | None], *, star: bool = True) -> TableColumn:
    order = np.array([-1.0 if value is None else value for value in values])
    best = star & (order > 0) & (order >= order.max() * (1 - TOLERANCE))
    cells = [
        _("ruled out") if value is None else _STAR * bool(is_best) + arithmetic.figure(value)
        for value, is_best in zip(values, best, strict=True)
    ]
    return TableColumn(title, cells, order)
