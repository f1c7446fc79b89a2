"""Points in the plane, over the regions of a tree or a heat map."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtcore.arrays import Floats, Ints
from dtlab.stage.live import Live, Numbers
from dtlab.stage.panels.overlays import Overlay
from dtlab.stage.panels.raster import Raster
from dtlab.stage.panels.tree import Mark, Nesting
from dtlab.stage.parts import Panel, PanelChoice, Swatch
from dtlab.stage.serialize import for_drawing

# (left, right, bottom, top): it holds left < x <= right and bottom < y <= top, as a tree's tests do.
Box = tuple[float, float, float, float]
Polygon = Sequence[tuple[float, float]]

_NUMBER = r"-?\d+(\.\d+)?(e[-+]?\d+)?"


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    decimals: int | None = None  # the probe moves in steps of this many decimals, and prints its place


@dataclass(frozen=True, eq=False)
class Points:
    """`swatch` holds each point's place in `swatches`. A size is a multiple of the usual one; 0 hides."""

    x: Live[Numbers]
    y: Live[Numbers]
    swatch: Live[Ints]
    swatches: Sequence[Swatch]
    size: Live[Numbers] | None = None
    ringed: Live[Sequence[int] | Ints] = ()  # the points to circle

    def spec(self) -> dict[str, object]:
        return vars(self) | {"x": for_drawing(self.x), "y": for_drawing(self.y)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Regions:
    """One entry per node of a tree, but `point_leaf`, which has the leaf of each point."""

    parent: Ints
    shapes: Sequence[Sequence[Box | Polygon]]
    color: Sequence[str]
    opacity: Floats
    label: Sequence[str]  # for the tooltip
    point_leaf: Ints
    nesting: Nesting | None = None


@dataclass(frozen=True, eq=False)
class Probe:
    """A point to drag. It lights its path in the linked tree, down to `depth` if that is given."""

    x: float
    y: float
    depth: Live[int] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class PartitionPanel(Panel):
    """Build one with `dtlab.figures.partition.partition_panel`."""

    kind = "partition"

    x: Live[Axis]
    y: Live[Axis]
    points: Points
    regions: Live[Regions] | None = None
    raster: Raster | None = None
    overlays: Sequence[Overlay] = ()
    probe: Probe | None = None  # needs axes that do not change by step
    marks: Sequence[Mark] = ()
    selectable: bool = False  # a click reports the leaf to Python
    selected: int | None = None
    link: str = "tree"

    @property
    def choices(self) -> Sequence[PanelChoice]:
        return probe_choices(self.probe)


def probe_choices(probe: Probe | None) -> list[PanelChoice]:
    return [PanelChoice("probe", f"{_NUMBER}_{_NUMBER}")] if probe else []
