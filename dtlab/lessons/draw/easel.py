"""One visitor's sketch, as the strokes that can still be undone on top of all that came before them."""

from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from dtcore.data.sketch import Place, Sketch, first_sketch
from dtlab.shell.settings import Kept

MOST_UNDONE = 50
# In all the strokes that can be undone, which the visitor's browser has to hold.
MOST_PLACES = 10_000


class Stroke(NamedTuple):
    """`pen` is a class, or None for the eraser."""

    pen: int | None
    places: list[Place]


@dataclass
class Easel:
    """`received` is the number of the last stroke that the canvas sent."""

    start: Sketch = field(default_factory=first_sketch)
    strokes: list[Stroke] = field(default_factory=list)
    received: int = 0

    @property
    def sketch(self) -> Sketch:
        return reduce(_drawn, self.strokes, self.start)

    def draw(self, stroke: Stroke) -> None:
        if _drawn(sketch := self.sketch, stroke) != sketch:
            self.strokes.append(stroke)
        while len(self.strokes) > MOST_UNDONE or sum(len(each.places) for each in self.strokes) > MOST_PLACES:
            self.start = _drawn(self.start, self.strokes.pop(0))

    def clear(self) -> None:
        self.draw(Stroke(None, [point[:2] for point in self.sketch.points]))

    def undo(self) -> None:
        del self.strokes[-1:]

    def receive(self, strokes: list[dict[str, Any]]) -> None:
        """The canvas repeats a stroke until it is confirmed, so each counts only the first time."""
        for stroke in strokes:
            if (number := int(stroke["number"])) > self.received:
                self.draw(_stroke(stroke["pen"], stroke["places"]))
                self.received = number


def _drawn(sketch: Sketch, stroke: Stroke) -> Sketch:
    if stroke.pen is None:
        return sketch.without(stroke.places)
    return sketch.with_points(stroke.places, stroke.pen)


def _stroke(pen: int | None, places: list[list[float]]) -> Stroke:
    return Stroke(pen, [(float(x), float(y)) for x, y in places])


def _read(kept: dict[str, Any]) -> Easel:
    start = Sketch(tuple((float(x), float(y), int(label)) for x, y, label in kept["start"]))
    return Easel(start, [_stroke(*stroke) for stroke in kept["strokes"]], int(kept["received"]))


EASEL = Kept(
    "draw.sketch",
    default=Easel(),
    read=_read,
    write=lambda easel: {"start": easel.start.points, "strokes": easel.strokes, "received": easel.received},
)
