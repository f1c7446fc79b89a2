"""Drag one row away, and watch a tree of means and a tree of medians answer."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtcore.growth.candidates import node_data
from dtcore.tree.routing import leaf_of
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.figures.charts import line_trace
from dtlab.figures.staircase import staircases
from dtlab.lessons.regression.experiment import MOVING_ROW, plateaus, stump
from dtlab.shell.cache import cached
from dtlab.stage import (
    ChartPanel,
    Column,
    Cursor,
    Dot,
    Jump,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    TextPanel,
)
from dtlab.stage.theme import ACCENT, INK, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

# Step k puts the row at y = k.
HEIGHTS = range(61)
_START = 30


@dataclass(frozen=True)
class Reaction:
    """The tree of one split that a criterion grows when the row is at `height`."""

    criterion: str
    height: float

    @cached_property
    def tree(self) -> Tree:
        return stump(plateaus(self.height), self.criterion)

    @cached_property
    def leaf(self) -> int:
        return int(leaf_of(self.tree, plateaus().X)[MOVING_ROW])

    @property
    def prediction(self) -> float:
        return float(self.tree.answer[self.leaf])

    @property
    def answer(self) -> str:
        return arithmetic.short(self.prediction)

    @property
    def region(self) -> str:
        return wording.conditions(self.tree.region(self.leaf), self.tree.schema)

    @property
    def targets(self) -> list[float]:
        return sorted(node_data(self.tree, plateaus(self.height), self.leaf).y.tolist())

    @property
    def split(self) -> object:
        return self.tree.splits[ROOT]


@cached
def outlier_scene() -> Scene:
    home = int(plateaus().y[MOVING_ROW])
    means, medians = ([Reaction(name, y) for y in HEIGHTS] for name in ("squared_error", "absolute_error"))
    titles = _("Squared error: a leaf predicts its mean"), _("Absolute error: a leaf predicts its median")
    beside = Column(_leaf(titles[0], means), _leaf(titles[1], medians), _influence(means, medians))
    return Scene(
        title=_("Mean against median"),
        layout=Row(_chart(means, medians), beside, shares=[3, 2]),
        steps=Steps(
            _("The outlier's y"), list(map(str, HEIGHTS)), _START, jumps=[Jump(_("Put it back"), home)]
        ),
        caption=PerStep(
            [_caption(now, (means[home], medians[home])) for now in zip(means, medians, strict=True)]
        ),
        legend=[Swatch(_("tree of means"), WARNING, "line"), Swatch(_("tree of medians"), ACCENT, "dash")],
        height=430,
    )


def _caption(now: tuple[Reaction, Reaction], at_home: tuple[Reaction, Reaction]) -> Text:
    mean, median = now
    pulled = _("The row has even pulled the split of the tree of means away from the real step.")
    return Text(
        _("The row's leaf predicts <b>{mean}</b> by the mean, and <b>{median}</b> by the median. {remark}"),
        mean=mean.answer,
        median=median.answer,
        remark=pulled if mean.split != at_home[0].split else "",
    )


def _leaf(title: str, reactions: list[Reaction]) -> TextPanel:
    holds = Text(
        _("The row's leaf, {region}, holds {targets}."),
        region=PerStep([each.region for each in reactions]),
        targets=PerStep([", ".join(map(wording.exact, each.targets)) for each in reactions]),
    )
    centre = arithmetic.live([arithmetic.centre_line(each.criterion, each.targets) for each in reactions])
    return TextPanel(title=title, lines=[holds, centre])


def _influence(means: list[Reaction], medians: list[Reaction]) -> ChartPanel:
    """The leaf's prediction at every height of the row."""
    traces, dots = [], []
    for reactions, color, dash in ((means, WARNING, "solid"), (medians, ACCENT, "dash")):
        y = [each.prediction for each in reactions]
        traces.append(line_trace(HEIGHTS, y, color, dash))
        dots.append(Dot(PerStep(list(HEIGHTS)), PerStep(y), color=color))
    layout = {
        "xaxis": {"title": {"text": _("The outlier's y")}, "range": [-2, HEIGHTS[-1] + 2]},
        "yaxis": {"title": {"text": _("prediction")}},
        "margin": {"t": 8},
        "showlegend": False,
        "hovermode": False,
    }
    alt = _("As the row rises, the mean of its leaf keeps rising, and the median levels off.")
    return ChartPanel(alt=alt, figure={"data": traces, "layout": layout}, overlays=dots)


def _chart(means: list[Reaction], medians: list[Reaction]) -> ChartPanel:
    data, heights = plateaus(), PerStep(list(HEIGHTS))
    still, ends = data.take(np.arange(len(data)) != MOVING_ROW), (0.5, len(data) + 0.5)
    rows = {"x": still.X[:, 0], "y": still.y, "mode": "markers", "marker": {"size": 11, "color": MUTED}}
    layout = {
        "xaxis": {"title": {"text": "x"}, "range": ends, "dtick": 1, "showgrid": False},
        "yaxis": {"title": {"text": "y"}, "range": [-2, HEIGHTS[-1] + 2]},
        "hovermode": False,
    }
    return ChartPanel(
        title=_("Drag the dashed line to move the row on it"),
        alt=_("Ten rows on two levels, one of which moves, with the predictions of two trees of one split."),
        figure={"data": [rows], "layout": layout},
        overlays=[
            staircases([each.tree for each in means], ends, color=WARNING),
            replace(staircases([each.tree for each in medians], ends, color=ACCENT), style="dashed"),
            Cursor(heights, along="y", dashed=True, color=INK),
            Dot(float(data.X[MOVING_ROW, 0]), heights, PerStep([f"y = {y}" for y in HEIGHTS]), color=INK),
        ],
    )
