"""A cloud of points: greedy, the optimal tree and greedy with an interaction, side by side."""

from dataclasses import replace

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.learners.optimal.cost import MAX_DEPTH
from dtcore.tree.routing import predict
from dtcore.tree.tree import ROOT
from dtlab.figures.heatmap import class_raster, grid_rows
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.figures.tree import tree_panel
from dtlab.lessons.xor.experiment import SAME_DEPTH, Entry, Learner, enter
from dtlab.lessons.xor.learners import name_of, score
from dtlab.shell.cache import cached
from dtlab.stage import Column, PartitionPanel, PerStep, Row, Scene, Steps, Text
from dtlab.text import wording
from dtlab.text.translate import _

DEPTHS = range(1, MAX_DEPTH + 1)
_GRID = 160


@cached
def contest_by_depth(data: Dataset) -> dict[Learner, list[Entry]]:
    return {learner: [enter(learner, data, depth) for depth in DEPTHS] for learner in SAME_DEPTH}


@cached
def cloud_scene(data: Dataset) -> Scene:
    contest = contest_by_depth(data)
    partitions = [_partition(data, learner, entries) for learner, entries in contest.items()]
    trees = [
        tree_panel(PerStep([entry.tree for entry in entries]), title=name_of(learner), link=learner)
        for learner, entries in contest.items()
    ]
    return Scene(
        title=_("Greedy beside the optimal tree"),
        layout=Column(Row(*partitions), Row(*trees)),
        steps=Steps(_("Maximum depth"), [str(depth) for depth in DEPTHS], start=DEPTHS.index(2)),
        caption=PerStep(
            [_caption(data, *pair) for pair in zip(contest["greedy"], contest["optimal"], strict=True)]
        ),
        legend=legend_of(data),
        height=470,
    )


def _partition(data: Dataset, learner: Learner, entries: list[Entry]) -> PartitionPanel:
    scores = PerStep([score(entry.accuracy(data)) for entry in entries])
    title = Text(_("{learner}: {score} right"), learner=name_of(learner), score=scores)
    if learner != "interaction":
        return partition_panel(data, PerStep([entry.tree for entry in entries]), title=title, link=learner)
    # A threshold on a product is a hyperbola in this plane, so these regions are sampled on a grid.
    plane = Plane.of(data)
    grid, one_hot = grid_rows(plane, _GRID), np.eye(len(data.schema.classes))
    answers = np.array([predict(entry.tree, entry.widened(grid)) for entry in entries])
    raster = class_raster(plane, one_hot[answers])
    raster = replace(raster, palette=[(color, 0.6 * opacity) for color, opacity in raster.palette])
    return partition_panel(data, title=title, raster=raster)


def _caption(data: Dataset, greedy: Entry, optimal: Entry) -> Text:
    errors = {"greedy": str(len(greedy.wrong_rows(data))), "optimal": str(len(optimal.wrong_rows(data)))}
    first, best = greedy.tree.splits[ROOT], optimal.tree.splits[ROOT]
    if errors["greedy"] == errors["optimal"] or first is None or best is None:
        sentence = _("Errors in {rows}: greedy {greedy}, and the best tree of this depth {optimal}.")
        return Text(sentence, rows=wording.rows(len(data)), **errors)
    return Text(
        _(
            "Greedy starts with <b>{first}</b> and gets {greedy} of {rows} wrong. "
            "The optimal tree starts with <b>{best}</b> and gets {optimal} wrong."
        ),
        first=wording.question(first, data.schema),
        best=wording.question(best, data.schema),
        rows=wording.rows(len(data)),
        **errors,
    )
