"""A partition to draw on."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtlab.stage.panels.partition import PartitionPanel
from dtlab.stage.parts import Swatch
from dtlab.text.translate import _


@dataclass(frozen=True, eq=False, kw_only=True)
class SketchPanel(PartitionPanel):
    """After each stroke it sends the event "strokes", with every stroke numbered above `received`.

    A stroke is {"number": n, "pen": a place in `pens`, or None to erase, "places": [[x, y], ...]}. Sending
    them again until Python has them means that quick strokes are not lost while the page reruns.
    """

    kind = "sketch"

    pens: Sequence[Swatch]
    received: int
    most_points: int

    def spec(self) -> dict[str, object]:
        words = {
            "pens": _("Class to draw"),
            "tools": _("Tool"),
            "point": _("Point"),
            "spray": _("Spray"),
            "erase": _("Erase"),
            "canvas": _("Canvas. Arrow keys move the pen, Space uses it, and 1 to 4 choose the class."),
        }
        return super().spec() | {"words": words}
