"""Eight trees from nearly the same rows, and a map of where they disagree."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.axes import shares_along
from dtlab.figures.charts import Json, figure
from dtlab.figures.heatmap import grid_rows, strength_raster
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel, regions_of, sizes_of, with_points
from dtlab.figures.tree import tree_panel
from dtlab.lessons.ensembles.experiments.instability import Change, Variant, disagreement
from dtlab.stage import (
    ChartPanel,
    Column,
    Cursor,
    Curve,
    PartitionPanel,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
)
from dtlab.stage.panels.partition import Regions
from dtlab.stage.theme import ACCENT, CARD, INK
from dtlab.text import wording
from dtlab.text.translate import _

_GRID = 128
# The share of its slot in the strip that a small partition fills.
_TILE = 0.92


def instability_scene(data: Dataset, variants: list[Variant], change: Change) -> Scene:
    trees = [variant.tree for variant in variants]
    plane = Plane.of(replace(data, X=np.vstack([variant.data.X for variant in variants])))
    regions = [regions_of(variant.tree, variant.data, plane) for variant in variants]
    numbers = [str(number) for number in range(1, len(trees) + 1)]
    top = Row(
        tree_panel(PerStep(trees), data, title=Text(_("Tree {number}"), number=PerStep(numbers))),
        replace(_rows_panel(data, variants, plane, change), regions=PerStep(regions)),
        _disagreement_panel(data, trees, plane),
        shares=[2, 1, 1],
    )
    return Scene(
        _("Eight trees from nearly the same rows"),
        Column(top, _strip(trees, regions, plane), shares=[2, 1]),
        Steps(_("Tree"), numbers, play=True),
        _caption(data, trees),
        [*legend_of(data), Swatch(_("disagreement"), ACCENT, "area")],
        height=440,
    )


def _facts(data: Dataset, trees: list[Tree]) -> dict[str, str]:
    spread = disagreement(trees, data.X)
    return {
        "roots": str(len({wording.question_at(tree, ROOT) for tree in trees})),
        "share": wording.percent(float((spread > 0).mean())),
        "spread": wording.number(float(spread.mean()), 3),
    }


def _caption(data: Dataset, trees: list[Tree]) -> Text:
    if data.schema.classes:
        template = _(
            "Different first questions among the eight trees: <b>{roots}</b>. "
            "They disagree on <b>{share}</b> of the very rows that they came from."
        )
    else:
        template = _(
            "Different first questions among the eight trees: <b>{roots}</b>. "
            "At the average row, their answers have a standard deviation of <b>{spread}</b>."
        )
    return Text(template, **_facts(data, trees))


def _rows_panel(data: Dataset, variants: list[Variant], plane: Plane, change: Change) -> PartitionPanel:
    if change == "resample":
        panel = partition_panel(data, plane=plane, title=_("Its rows: larger if drawn more often"))
        return with_points(panel, size=PerStep([sizes_of(variant.data.weight) for variant in variants]))
    points = [plane.points(variant.data) for variant in variants]
    return with_points(
        partition_panel(data, plane=plane, title=_("Its rows: the ringed ones were moved")),
        x=PerStep([each.x for each in points]),
        y=PerStep([each.y for each in points]),
        ringed=PerStep([np.flatnonzero(variant.moved) for variant in variants]),
    )


def _disagreement_panel(data: Dataset, trees: list[Tree], plane: Plane) -> PartitionPanel:
    spread = disagreement(trees, grid_rows(plane, _GRID))
    # An even vote is as strong as it gets. Numbers have no such limit.
    strongest = 0.5 if data.schema.classes else float(spread.max()) or 1.0
    panel = partition_panel(
        data,
        plane=plane,
        raster=replace(strength_raster(plane, spread / strongest, ACCENT), smooth=False),
        title=_("Where the eight disagree"),
        alt=_("A map that is coloured where the eight trees give different answers."),
        link="map",
    )
    return with_points(panel, size=np.full(len(data), 0.5))


def _strip(trees: list[Tree], regions: list[Regions], plane: Plane) -> ChartPanel:
    """All the partitions side by side, each squeezed into its own unit of the x axis."""
    left, right, bottom, top = plane.box
    outlines: dict[str, list[Floats]] = defaultdict(list)
    for place, (tree, own) in enumerate(zip(trees, regions, strict=True)):
        for leaf in tree.leaves.tolist():
            for box in plane.boxes(tree, leaf):
                x = place + _TILE * shares_along(np.array(box[:2]), left, right)
                outlines[own.color[leaf]].append(_outline(x, shares_along(np.array(box[2:]), bottom, top)))
    frames = [_outline(np.array([place, place + _TILE]), np.array([0.0, 1.0])) for place in range(len(trees))]
    traces = [_filled(np.hstack(boxes), color) for color, boxes in outlines.items()]
    hidden = {"visible": False}
    return ChartPanel(
        alt=_("The partitions of all eight trees, side by side."),
        height=80,
        figure=figure(
            traces,
            hidden | {"range": [-0.02, len(trees) - 0.06]},
            hidden | {"range": [-0.03, 1.03], "scaleanchor": "x", "scaleratio": 0.8},
        ),
        overlays=[
            Curve(PerStep([x for x, _y in frames]), frames[0][1], width=3, color=INK),
            # An unseen cursor lets a click or a drag choose a partition.
            Cursor(PerStep(np.arange(len(trees)) + _TILE / 2), color="transparent"),
        ],
    )


def _outline(x: Floats, y: Floats) -> Floats:
    """A closed rectangle as 2 × points, ending in a gap."""
    return np.array([[*x[[0, 1, 1, 0, 0]], np.nan], [*y[[0, 0, 1, 1, 0]], np.nan]]).round(4)


def _filled(outlines: Floats, color: str) -> Json:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": outlines[0],
        "y": outlines[1],
        "fill": "toself",
        "fillcolor": color,
        "opacity": 0.55,
        "line": {"color": CARD, "width": 1},
        "hoverinfo": "skip",
    }
