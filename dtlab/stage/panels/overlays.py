"""Cheap shapes, in data coordinates, that move over a chart or a partition at every step.

`axes` names the Plotly subplot, such as ("x", "y2"). On a date axis, give milliseconds since 1970.
NaN or None hides a shape.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from dtlab.stage.live import Live, Numbers, Words
from dtlab.stage.serialize import for_drawing
from dtlab.stage.theme import ACCENT


@dataclass(frozen=True, eq=False, kw_only=True)
class Overlay:
    kind: ClassVar[str]

    color: Live[str] = ACCENT
    axes: tuple[str, str] = ("x", "y")

    def spec(self) -> dict[str, object]:
        return {"kind": self.kind} | vars(self)


@dataclass(frozen=True, eq=False)
class Cursor(Overlay):
    """A line across every subplot. If `at` is a PerStep, dragging on the picture goes to the nearest step."""

    kind = "cursor"

    at: Live[float | None]
    label: Words = ""
    along: Literal["x", "y"] = "x"
    drag: bool = True
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Dot(Overlay):
    kind = "dot"

    x: Live[float | None]
    y: Live[float | None]
    label: Words = ""


@dataclass(frozen=True, eq=False)
class Band(Overlay):
    """Shades low < x < high in one subplot. Here None means the edge of the picture."""

    kind = "band"

    low: Live[float | None]
    high: Live[float | None]
    along: Literal["x", "y"] = "x"
    opacity: float = 0.1


@dataclass(frozen=True, eq=False)
class Curve(Overlay):
    """A line through points, broken at each NaN; or the points alone, or the area that they enclose."""

    kind = "curve"

    x: Live[Numbers]
    y: Live[Numbers]
    style: Literal["line", "dashed", "points", "area"] = "line"
    width: float = 2.5
    opacity: float = 1.0

    def spec(self) -> dict[str, object]:
        return super().spec() | {"x": for_drawing(self.x), "y": for_drawing(self.y)}
