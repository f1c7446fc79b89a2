"""The same rows at every angle: a slanted border costs a staircase."""

import numpy as np

from dtcore.data.dataset import Dataset
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.charts import line_trace
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, moving_partition_panel
from dtlab.figures.tree import tree_panel
from dtlab.lessons.partitions.experiment import ANGLES, MOST_LEAVES, Turns, turn_through_angles
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import ChartPanel, Cursor, Dot, Jump, PerStep, Row, Scene, Steps, Text
from dtlab.stage.live import repeating
from dtlab.stage.theme import ACCENT, MUTED
from dtlab.text import wording
from dtlab.text.translate import _


@cached
def turn(data: Dataset) -> Turns:
    return run_heavy(estimate_cost(data, len(ANGLES)), turn_through_angles, data)


@cached
def rotation_scene(data: Dataset) -> Scene:
    turns = turn(data)
    reach = max(float(np.abs(view.X).max()) for view in turns.data)
    x, y = (FeatureAxis.of(feature, np.array([-reach, reach])) for feature in turns.data[0].schema.features)
    angles = [f"{angle}°" for angle in ANGLES]
    leaves = [wording.leaves(count) for count in turns.leaves]
    easiest = Jump(_("Easiest angle"), turns.easiest[0])
    planes = [Plane(x, y)] * len(ANGLES)
    return Scene(
        _("Turning the data"),
        Row(
            moving_partition_panel(
                turns.data, turns.trees, planes, title=_("The same rows, centred and turned")
            ),
            tree_panel(PerStep(turns.trees), data, title=PerStep(leaves)),
            _chart(turns),
            shares=(4, 5, 3),
        ),
        Steps(_("Angle"), angles, play=True, jumps=[easiest], seconds=0.35),
        caption=_caption(turns, angles, leaves),
        legend=legend_of(data),
        height=430,
    )


def _caption(turns: Turns, angles: list[str], leaves: list[str]) -> Text:
    schema = turns.data[0].schema
    scores = [wording.named_score(score, schema) for score in turns.scores]
    sentence = (
        _("At {angle} the tree needs <b>{leaves}</b> for training {score}. At {best} it needs {fewest}.")
        if turns.all_fit
        else _("At {angle}: training <b>{score}</b> with {leaves}. At {best}: {most} with {fewest}.")
    )
    easiest, best = turns.easiest, turns.easiest[0]
    at_best = (
        _("{angle} is the easiest angle: <b>{leaves}</b>, with training <b>{score}</b>.")
        if len(easiest) == 1
        else _("No angle is easier than {angle}: <b>{leaves}</b>, with training <b>{score}</b>.")
    )
    return Text(
        repeating(at_best if step in easiest else sentence for step in range(len(angles))),
        angle=PerStep(angles),
        leaves=PerStep(leaves),
        score=PerStep(scores),
        best=angles[best],
        fewest=leaves[best],
        most=scores[best],
    )


def _chart(turns: Turns) -> ChartPanel:
    if turns.all_fit:
        title, heights = _("Leaves needed"), np.array(turns.leaves)
        y_axis: dict[str, object] = {"rangemode": "tozero", "dtick": 1 if heights.max() < 8 else None}
    else:
        title = _("Training score with at most {leaves}").format(leaves=wording.leaves(MOST_LEAVES))
        heights, y_axis = (
            np.array(turns.scores),
            {"tickformat": ".1%" if turns.data[0].schema.classes else ""},
        )
    x_axis = {"title": {"text": _("Angle")}, "dtick": 15, "ticksuffix": "°", "range": [-3, ANGLES[-1] + 3]}
    curve = line_trace(ANGLES, heights, ACCENT)
    return ChartPanel(
        figure={"data": [curve], "layout": {"xaxis": x_axis, "yaxis": y_axis, "margin": {"t": 6}}},
        overlays=[Cursor(PerStep(ANGLES), color=MUTED), Dot(PerStep(ANGLES), PerStep(heights))],
        title=title,
        alt=_("How hard the rows are for a tree, by the angle at which it sees them."),
    )
