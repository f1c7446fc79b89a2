"""Rows in the plane of two features, over the exact regions of a tree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypedDict, Unpack

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.tree.conditions import Interval, Membership
from dtcore.tree.description import rows_in
from dtcore.tree.routing import leaf_of
from dtcore.tree.tree import Tree
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.palette import scale_of, target_swatches
from dtlab.stage.live import Live, PerStep, Words
from dtlab.stage.panels.overlays import Overlay
from dtlab.stage.panels.partition import Box, PartitionPanel, Points, Polygon, Probe, Regions
from dtlab.stage.panels.raster import Raster
from dtlab.stage.panels.tree import Mark, Nesting
from dtlab.text import wording
from dtlab.text.translate import _

Shapes = Sequence[Sequence[Box | Polygon]]

# With the golden ratio on the other axis, this spreads points evenly over a cell of two categories.
_SILVER_RATIO = 2**0.5 - 1


class PartitionOptions(TypedDict, total=False):
    """The fields of PartitionPanel that `partition_panel` passes on."""

    title: Words
    alt: Words
    height: int | None
    raster: Raster | None
    overlays: Sequence[Overlay]
    probe: Probe | None
    marks: Sequence[Mark]
    selectable: bool
    selected: int | None
    link: str


@dataclass(frozen=True)
class Plane:
    """Two columns of a dataset as the axes of a picture."""

    x: FeatureAxis
    y: FeatureAxis
    columns: tuple[int, int] = (0, 1)

    @classmethod
    def of(cls, data: Dataset, columns: tuple[int, int] = (0, 1)) -> Self:
        features = wording.shortened(data.schema).features
        x, y = (FeatureAxis.of(features[column], data.X[:, column]) for column in columns)
        return cls(x, y, columns)

    @property
    def box(self) -> Box:
        return (self.x.start, self.x.high, self.y.start, self.y.high)

    def probe_at(self, row: Floats, depth: Live[int] | None = None) -> Probe:
        """A probe that starts on an encoded row."""
        return Probe(float(row[self.columns[0]]), float(row[self.columns[1]]), depth)

    def points(self, data: Dataset) -> Points:
        swatches, swatch = target_swatches(data.schema, data.y, scale_of(data))
        return Points(*self.places(data), swatch, swatches)

    def places(self, data: Dataset) -> tuple[Floats, Floats]:
        across, up = data.X[:, list(self.columns)].T
        return self.x.place(across), self.y.place(up, _SILVER_RATIO)

    def boxes(self, tree: Tree, node: int) -> list[Box]:
        """The rectangles that make up a node's region: one, unless categories or blanks break it up."""
        return self.boxes_of(tree.region(node))

    def boxes_of(self, region: Iterable[object]) -> list[Box]:
        held = {each.feature: each for each in region if isinstance(each, Interval | Membership)}
        if not held.keys() <= set(self.columns):
            raise ValueError("The tree asks about a feature that is not on the axes.")
        across, up = self.x.spans(held.get(self.columns[0])), self.y.spans(held.get(self.columns[1]))
        return [(*width, *height) for width in across for height in up]


def partition_panel(
    data: Dataset,
    tree: Tree | PerStep[Tree] | None = None,
    *,
    nesting: Nesting | None = None,
    plane: Plane | None = None,
    **options: Unpack[PartitionOptions],
) -> PartitionPanel:
    """The rows of `data` on its first two features, or on `plane`, over the regions of a tree if given."""
    plane = plane or Plane.of(data)
    regions: Regions | PerStep[Regions] | None = None
    if isinstance(tree, PerStep):
        regions = PerStep([regions_of(each, data, plane) for each in tree.values], tree.index)
    elif tree is not None:
        regions = regions_of(tree, data, plane, nesting)
    alt = _("{rows} plotted by {x} and {y}, coloured by {target}.").format(
        rows=wording.rows(len(data)),
        x=plane.x.feature.name,
        y=plane.y.feature.name,
        target=wording.shortened(data.schema).target,
    )
    options.setdefault("alt", alt)
    return PartitionPanel(
        x=plane.x.axis, y=plane.y.axis, points=plane.points(data), regions=regions, **options
    )


def moving_partition_panel(
    views: Sequence[Dataset],
    trees: Sequence[Tree],
    planes: Sequence[Plane],
    **options: Unpack[PartitionOptions],
) -> PartitionPanel:
    """The same rows in other places at each step, each time with their own tree and plane."""
    across, up = zip(*(plane.places(view) for plane, view in zip(planes, views, strict=True)), strict=True)
    return replace(
        partition_panel(views[0], plane=planes[0], **options),
        x=PerStep([plane.x.axis for plane in planes]),
        y=PerStep([plane.y.axis for plane in planes]),
        points=replace(planes[0].points(views[0]), x=PerStep(across), y=PerStep(up)),
        regions=PerStep([regions_of(*step) for step in zip(trees, views, planes, strict=True)]),
    )


def with_points(panel: PartitionPanel, **changes: Any) -> PartitionPanel:
    return replace(panel, points=replace(panel.points, **changes))


def sizes_of(counts: Floats | Ints) -> Floats:
    """A point's area shows how often its row was drawn."""
    return np.asarray((0.8 * np.sqrt(counts)).round(1))


def regions_of(
    tree: Tree, data: Dataset, plane: Plane, nesting: Nesting | None = None, shapes: Shapes | None = None
) -> Regions:
    """Each node's region, in its answer's colour. Give `shapes` for cuts that are not parallel to an axis."""
    swatches, swatch = target_swatches(tree.schema, tree.answer, scale_of(data))
    return Regions(
        parent=tree.parent,
        shapes=[plane.boxes_of(region) for region in tree.all_regions()] if shapes is None else shapes,
        color=[swatches[place].color for place in swatch],
        opacity=_opacity(tree),
        label=[f"{wording.answer(tree, node)} · {wording.rows(n)}" for node, n in enumerate(rows_in(tree))],
        point_leaf=leaf_of(tree, data.X),
        nesting=nesting,
    )


def sureness(shares: Floats) -> Floats:
    """From 0, where the classes (last axis) are even, to 1, where one has it all."""
    even = 1 / shares.shape[-1]
    return np.asarray((shares.max(axis=-1) - even) / (1 - even or 1))


def _opacity(tree: Tree) -> Floats:
    """The purer a region, the stronger its colour."""
    if not tree.schema.classes:
        return np.full(len(tree), 0.45)
    return (0.06 + 0.2 * sureness(tree.output)).round(3)
