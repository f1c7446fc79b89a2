"""Click any node of a tree, and see every measure there."""

from dataclasses import replace

from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import Algorithm
from dtcore.learners.base import TreeEstimator
from dtlab.derivations.node_scores import scores_at
from dtlab.derivations.scoreboard import (
    feature_steps,
    nothing_to_compare,
    scoreboard_title,
    scores_table,
    scoring_cost,
    verdict_panel,
    working_panels,
)
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.algorithms.trees import fitted
from dtlab.shell.cache import cached
from dtlab.shell.pool import run_heavy
from dtlab.stage import Column, Invitation, Row, Scene, TextPanel
from dtlab.text.translate import _


@cached
def node_scene(data: Dataset, algorithm: Algorithm, node: int) -> Scene:
    model = fitted(data, algorithm)
    return run_heavy(scoring_cost(model.tree_, data, node), _scene, model, data, node)


def _scene(model: TreeEstimator, data: Dataset, node: int) -> Scene:
    title = Invitation(_("Click any node"), _("The node in its tree"))
    tree = tree_panel(model.tree_, title=title, selectable=True, selected=node, height=300)
    scored = scores_at(model, data, node)
    if scored is None:
        reason = TextPanel(lines=[nothing_to_compare(model.tree_, node)])
        return Scene(scoreboard_title(), Row(tree, reason, shares=[5, 6]), legend=legend_of(data), height=300)
    verdict = verdict_panel(scored)
    verdict = replace(
        verdict, lines=[*verdict.lines, _("Click a feature in the table to see its arithmetic below.")]
    )
    top = Row(tree, Column(scores_table(scored), verdict), shares=[3, 5] if scored.c45 else [5, 6])
    return Scene(
        scoreboard_title(),
        Column(top, working_panels(scored)),
        feature_steps(scored),
        legend=legend_of(data),
        height=300,
    )
