"""One node's table of every measure for every feature, with its verdict and its arithmetic."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from dtcore.arrays import TOLERANCE
from dtcore.data.dataset import Dataset
from dtcore.experiments.rivals.contest import NodeContest, contest_at
from dtcore.growth.nodewise.scoreboard import FeatureScore
from dtcore.learners.base import TreeEstimator
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.picture import show_picture
from dtlab.shell.pool import run_heavy, showing_progress
from dtlab.stage import Column, Scene, Steps, TableColumn, TablePanel, TextPanel
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _
from dtlab.work.scoreboard.verdict import schema_of, verdict
from dtlab.work.scoreboard.working import worked_features, working_panels

_STAR = "★ "


def show_scoreboard(model: TreeEstimator, data: Dataset, node: int, key: str = "scoreboard") -> None:
    """For any page that has an ID3 or a C4.5 model, its training rows, and a chosen node."""
    with showing_progress(_("Scoring every candidate")):
        scene = _remembered_scene(model, data, node)
    if scene:
        show_picture(scene, key)
    else:
        st.markdown(escape_markdown(nothing_to_compare(model.tree_, node)))


def contest_cost(tree: Tree, data: Dataset, node: int) -> int:
    """Scoring a node by every measure takes about as long as growing a whole tree on its rows."""
    return estimate_cost(data, tree.n_rows[node] / tree.n_rows[ROOT])


@cached
def _remembered_scene(model: TreeEstimator, data: Dataset, node: int) -> Scene | None:
    return run_heavy(contest_cost(model.tree_, data, node), _scoreboard_scene, model, data, node)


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
    split, worked, names = (
        contest.tree.splits[contest.node],
        worked_features(contest),
        schema_of(contest).names,
    )
    start = worked.index(split.features[0]) if split else 0
    return Steps(_("Arithmetic of"), [names[feature] for feature in worked], start=start)


def verdict_panel(contest: NodeContest) -> TextPanel:
    sentences = verdict(contest)
    if (shown := len(worked_features(contest))) < len(contest.scores):
        sentence = _("The arithmetic is written out for the {shown} leading features of {count}.")
        sentences.append(sentence.format(shown=shown, count=len(contest.scores)))
    return TextPanel(lines=[" ".join(sentences)])


def scores_table(contest: NodeContest) -> TablePanel:
    scores, split = contest.scores, contest.tree.splits[contest.node]
    steps = {feature: step for step, feature in enumerate(worked_features(contest))}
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
        row_steps=[steps.get(score.feature) for score in scores],
        strong=list(split.features) if split else [],
    )


def _feature_name(score: FeatureScore, contest: NodeContest) -> str:
    feature = schema_of(contest).features[score.feature]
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
