"""The residuals of each round and the sum so far: as curves over one feature, or as maps over two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.tree.split_table import NO_THRESHOLD
from dtcore.tree.tree import Tree
from dtlab.figures import charts
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.heatmap import grid_rows, output_raster
from dtlab.figures.palette import NumberScale, legend_of
from dtlab.figures.partition import Plane, partition_panel, with_points
from dtlab.figures.staircase import staircases
from dtlab.lessons.ensembles.experiments.boosting_rounds import Rounds
from dtlab.stage import ChartPanel, ColorBar, Curve, Panel, PerStep, Swatch, Words
from dtlab.stage.theme import ACCENT, MUTED, WARNING
from dtlab.text.translate import _

_GRID = 56

Pictures = tuple[Panel, Panel, Sequence[Swatch | ColorBar]]


class Titles(NamedTuple):
    residuals: Words
    total: Words


def residual_data(rounds: Rounds, output: int) -> Dataset:
    """The training rows with a target that spans the residuals evenly about 0, for the colour scale."""
    train, reach = rounds.rows.train, np.abs(rounds.residuals[:, output]).max()
    schema = rounds.model.rounds_[0][0].schema
    return replace(train, schema=schema, y=np.linspace(-reach, reach, len(train)))


def along_a_line(rounds: Rounds, output: int, titles: Titles) -> Pictures:
    train, trees = rounds.rows.train, [trees[output] for trees in rounds.model.rounds_]
    x, span = train.X[:, 0], FeatureAxis.of(train.schema.features[0], train.X[:, 0])
    across = charts.feature_axis(span.axis)
    residuals = ChartPanel(
        title=titles.residuals,
        alt=_("The residuals of the training rows, with the steps of the tree that is fitted to them."),
        figure=charts.figure([], across, charts.axis("", residual_data(rounds, output).y)),
        overlays=[
            Curve([span.low, span.high], [0, 0], "dashed", 1, color=MUTED),
            Curve(x, PerStep(list(rounds.residuals[:, output])), "points", 2.5, 0.55, color=MUTED),
            staircases(trees, (span.low, span.high), WARNING),
        ],
    )
    edges = _edges(trees, span)
    sums = [stage[:, 0].repeat(2) for stage in rounds.model.staged_output(edges[1:, None])]
    total = ChartPanel(
        title=titles.total,
        alt=_("The training rows, with the sum of the trees so far as a staircase."),
        figure=charts.figure([], across, charts.axis(train.schema.target, train.y)),
        overlays=[
            Curve(x, train.y, "points", 2.5, 0.55, color=MUTED),
            Curve(edges.repeat(2)[1:-1], PerStep(sums), width=3),
        ],
    )
    return (
        residuals,
        total,
        [Swatch(_("This round's tree"), WARNING, "line"), Swatch(_("The sum"), ACCENT, "line")],
    )


def in_the_plane(rounds: Rounds, output: int, titles: Titles) -> Pictures:
    train, plane, data = rounds.rows.train, Plane.of(rounds.rows.train), residual_data(rounds, output)
    scale, left = NumberScale.of(data.y), rounds.residuals[:, output]
    residuals = with_points(
        partition_panel(
            data,
            PerStep([trees[output] for trees in rounds.model.rounds_]),
            title=titles.residuals,
            alt=_("The training rows, sized by their residuals, over the regions of this round's tree."),
        ),
        swatch=PerStep(list(scale.places(left))),
        size=PerStep(list((0.3 + 1.2 * np.abs(left) / (scale.high or 1)).round(1))),
    )
    outputs = np.array(list(rounds.model.staged_output(grid_rows(plane, _GRID))))
    total = partition_panel(
        train,
        raster=output_raster(plane, train, outputs),
        title=titles.total,
        alt=_("The training rows over the answers of all the trees so far."),
        link="sum",
    )
    return residuals, total, [*legend_of(train), scale.bar(_("residual"))]


def _edges(trees: list[Tree], span: FeatureAxis) -> Floats:
    """The ends of the axis, and every threshold between. A stretch has the answer of its right edge."""
    tables = [tree.split_table for tree in trees]
    thresholds = [table.threshold[table.feature != NO_THRESHOLD] for table in tables]
    return np.unique(np.concatenate([[span.low, span.high], *thresholds]))
