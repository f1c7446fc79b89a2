"""One feature in other units: the thresholds change, and the partition of the rows does not."""

from dataclasses import dataclass

from dtcore.data.dataset import Dataset
from dtcore.tree.inspection import used_features
from dtcore.tree.tree import Tree
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, moving_partition_panel, partition_panel
from dtlab.figures.tree import tree_panel
from dtlab.lessons.partitions.experiment import (
    Rescaled,
    change_of_units,
    check_rescalable,
    grow_to,
    logarithm,
    new_points,
    regrow,
)
from dtlab.shell.cache import cached
from dtlab.stage import Column, Curve, Jump, PerStep, Row, Scene, Steps, Swatch, Tile, TilesPanel
from dtlab.stage.theme import GOOD, WARNING
from dtlab.text.translate import _

MOST_LEAVES = 6
NEW_POINTS = 20_000
TIMES_100, FAHRENHEIT, LOG = range(3)


@dataclass(frozen=True, eq=False)
class Comparison:
    tree: Tree
    rescaled: list[Rescaled]


@cached
def compare(data: Dataset) -> Comparison:
    check_rescalable(data)
    tree, values, points = grow_to(data, MOST_LEAVES), data.X[:, 0], new_points(data, NEW_POINTS)
    rescalings = [change_of_units(values, 100), change_of_units(values, 1.8, 32), logarithm(values)]
    return Comparison(tree, [regrow(data, tree, each, points, MOST_LEAVES) for each in rescalings])


@cached
def units_scene(data: Dataset) -> Scene:
    comparison = compare(data)
    rescaled = comparison.rescaled
    views, trees = [each.data for each in rescaled], [each.tree for each in rescaled]
    across, up = (PerStep([each.changed_points[:, column] for each in rescaled]) for column in (0, 1))
    changed = Curve(across, up, "points", width=2.6, color=WARNING)
    pictures = Row(
        partition_panel(data, comparison.tree, overlays=[changed], title=_("As measured")),
        moving_partition_panel(views, trees, [Plane.of(view) for view in views], title=_("Rescaled")),
        tree_panel(PerStep(trees), data, title=_("The tree, grown again")),
    )
    names = [_("Metres to centimetres"), _("Celsius to Fahrenheit"), _("Logarithm")]
    return Scene(
        _("Changing a feature's units"),
        Column(pictures, _tiles(rescaled, len(data))),
        Steps(
            _("Horizontal axis"),
            [view.schema.names[0] for view in views],
            jumps=[Jump(name, step) for step, name in enumerate(names)],
        ),
        caption=PerStep([_verdict(each) for each in rescaled]),
        legend=[*legend_of(data), Swatch(_("answer changed"), WARNING)],
        height=430,
    )


def _tiles(rescaled: list[Rescaled], n_rows: int) -> TilesPanel:
    def tile(label: str, counts: list[int], total: int) -> Tile:
        values = [_("{count} of {total}").format(count=f"{count:,}", total=f"{total:,}") for count in counts]
        return Tile(label, PerStep(values), color=PerStep([WARNING if count else GOOD for count in counts]))

    moved, changed = [each.moved_rows for each in rescaled], [len(each.changed_points) for each in rescaled]
    return TilesPanel(
        tiles=[
            tile(_("Training rows that changed leaf"), moved, n_rows),
            tile(_("Random new points that changed answer"), changed, NEW_POINTS),
        ]
    )


def _verdict(rescaled: Rescaled) -> str:
    if rescaled.moved_rows:
        return _("Some values are too close to stay apart after rescaling, so some rows changed leaf.")
    if 0 not in used_features(rescaled.tree):
        return _("The tree never asks about this feature, so its units change nothing.")
    if len(rescaled.changed_points):
        return _(
            "The rows keep their order, and so their leaves. But midpoints move within the gaps between rows."
        )
    return _("The thresholds are new, but no row changed leaf and none of the new points changed answer.")
