"""Rows as dots that keep their identity, and travel from one scene to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dtcore.arrays import Floats, Ints
from dtlab.stage.live import Live, Numbers, PerStep, Words
from dtlab.stage.panels.partition import Axis, Points, Probe, Regions, probe_choices
from dtlab.stage.panels.tree import Drawing
from dtlab.stage.parts import Panel, PanelChoice, Swatch


@dataclass(frozen=True, eq=False)
class CutLine:
    """A line across `span` of the other axis. Dragging it changes the step."""

    along: Literal["x", "y"]
    at: PerStep[float]
    span: tuple[float, float]
    label: Words
    sides: Sequence[Words] = ()  # what is answered below the cut, and above it


@dataclass(frozen=True, eq=False)
class EarlierCut:
    """Where the visitor left the cut of another chapter, with an entry for each of that chapter's steps."""

    chapter: str
    at: Floats
    labels: Sequence[str]


@dataclass(frozen=True, eq=False)
class Curves:
    """Lines over the same `places`, marked at the entry `at` and drawn only as far as `reach`."""

    x: Axis
    y: Axis
    places: Numbers
    heights: Sequence[Numbers]
    swatches: Sequence[Swatch]
    at: PerStep[int]
    reach: Live[int]


@dataclass(frozen=True, eq=False, kw_only=True)
class DotsPanel(Panel):
    """The dots in `present` lie in their `home`: a heap for each class, a strip, a plane or a tree's leaves.

    The next scene's panel moves the same dots, if it has the same `points`. Its tree, if it has one beside a
    plane, shares its nodes with the regions.
    """

    kind = "dots"

    home: Literal["heaps", "strip", "plane", "tree"]
    x: Axis
    y: Axis
    points: Points
    present: Sequence[int] | Ints
    heap_labels: Sequence[Words] = ()
    regions: Live[Regions] | None = None
    cut: CutLine | None = None
    earlier_cut: EarlierCut | None = None
    curves: Curves | None = None
    drawing: Drawing | None = None
    point_leaf: Ints | None = None  # in `drawing`
    terms: Sequence[str] = ()  # names for the root, a branch and a leaf
    sent: PerStep[int] | None = None  # so many have gone to their home; the rest wait above it, covered
    cover: Literal["plain", "melon"] = "plain"
    pointing: bool = False  # step k lights the dot `present[k]`, and pointing at a dot goes to its step
    probe: Probe | None = None

    @property
    def choices(self) -> Sequence[PanelChoice]:
        return probe_choices(self.probe)
