"""The prediction as depth grows: a staircase on one feature, a heat map on two."""

from dataclasses import replace

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature
from dtlab import arithmetic
from dtlab.figures.charts import line_trace
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel, regions_of
from dtlab.figures.staircase import staircases
from dtlab.figures.tree import deepening, tree_panel
from dtlab.lessons.regression.experiment import Deepening, deepen
from dtlab.shell.cache import cached
from dtlab.stage import (
    ChartPanel,
    Column,
    Cursor,
    Dot,
    Jump,
    PartitionPanel,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
)
from dtlab.stage.theme import ACCENT, INK, WARNING
from dtlab.text import wording
from dtlab.text.translate import _
from dtlab.text.wording import is_above

MAX_DEPTH = 10


@cached
def study(data: Dataset) -> Deepening:
    return deepen(data, MAX_DEPTH)


@cached
def staircase_scene(data: Dataset) -> Scene:
    return _scene(_("A staircase of means"), _staircase(study(data)), study(data), start=2)


@cached
def heat_map_scene(data: Dataset) -> Scene:
    grown = study(data)
    tree = grown.trees[-1]
    picture = partition_panel(
        grown.train, tree, nesting=deepening(tree), title=_("Each rectangle has the colour of its mean")
    )
    return _scene(_("A heat map of means"), picture, grown, start=4)


def error_text(error: float, grown: Deepening) -> str:
    return arithmetic.short(error, arithmetic.decimals_for(float(grown.train_errors[0])))


def overfits(grown: Deepening) -> bool:
    """Whether the deepest tree does visibly worse on the held-out rows than the best."""
    errors = grown.held_out_errors
    return is_above(errors[-1], errors.min(), lambda error: error_text(error, grown))


def depth_verdict(grown: Deepening) -> str:
    if not overfits(grown):
        return _("Here that does no harm: no shallower tree beats the deepest on the held-out rows.")
    sentence = _("Here the held-out error is lowest at depth {best}, and is higher again at depth {deepest}.")
    return sentence.format(best=grown.best_depth, deepest=len(grown.trees) - 1)


def _scene(title: str, picture: PartitionPanel, grown: Deepening, start: int) -> Scene:
    tree = grown.trees[-1]
    depths = [str(depth) for depth in range(len(grown.trees))]
    beside = Column(tree_panel(tree, grown.train, nesting=deepening(tree)), _errors(grown), shares=[8, 5])
    curves = [Swatch(_("training rows"), ACCENT, "line"), Swatch(_("held-out rows"), WARNING, "dash")]
    return Scene(
        title=title,
        layout=Row(picture, beside, shares=[6, 5]),
        steps=Steps(
            _("Depth"), depths, start, play=True, jumps=[Jump(_("Best on held-out rows"), grown.best_depth)]
        ),
        caption=_caption(grown),
        legend=[*legend_of(grown.train), *curves],
        height=420,
    )


def _caption(grown: Deepening) -> Text:
    return Text(
        _(
            "The tree has <b>{leaves}</b>, and a leaf answers with the mean of its rows. "
            "The mean squared error is <b>{train}</b> on the {shown} training rows shown, "
            "and <b>{held_out}</b> on {hidden} held out."
        ),
        leaves=PerStep([wording.leaves(tree.n_leaves) for tree in grown.trees]),
        train=PerStep([error_text(error, grown) for error in grown.train_errors.tolist()]),
        held_out=PerStep([error_text(error, grown) for error in grown.held_out_errors.tolist()]),
        shown=str(len(grown.train)),
        hidden=str(grown.n_held_out),
    )


def _staircase(grown: Deepening) -> PartitionPanel:
    """A partition whose second axis is the target, so that each leaf is a strip that lights with its node."""
    train, tree = grown.train, grown.trees[-1]
    drawn = train.with_columns([Feature(train.schema.target)], train.y)
    plane = Plane.of(drawn)
    strips = replace(regions_of(tree, drawn, plane, deepening(tree)), opacity=np.full(len(tree), 0.12))
    alt = _("The rows, and the tree's prediction through them: a staircase with one step for each leaf.")
    curve = staircases(grown.trees, (plane.x.low, plane.x.high), color=INK)
    return replace(
        partition_panel(drawn, title=_("One step for each leaf"), alt=alt, overlays=[curve]), regions=strips
    )


def _errors(grown: Deepening) -> ChartPanel:
    depths = np.arange(len(grown.trees))
    curves = (
        (_("training rows"), grown.train_errors, ACCENT, "solid"),
        (_("held-out rows"), grown.held_out_errors, WARNING, "dash"),
    )
    traces = [
        line_trace(depths, errors, color, dash) | {"name": name} for name, errors, color, dash in curves
    ]
    layout = {
        "xaxis": {"title": {"text": _("Depth")}, "dtick": 1, "range": [-0.3, depths[-1] + 0.3]},
        "yaxis": {"title": {"text": _("MSE")}, "rangemode": "tozero", "nticks": 4},
        "showlegend": False,
        "margin": {"t": 10},
        "hovermode": False,
    }
    dots = [Dot(PerStep(depths), PerStep(errors), color=color) for _name, errors, color, _dash in curves]
    return ChartPanel(
        alt=_("The error at each depth. On the training rows it never rises."),
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(PerStep(depths), dashed=True), *dots],
        height=130,
    )
