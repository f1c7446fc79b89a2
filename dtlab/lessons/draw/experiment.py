"""Points drawn by hand on a square canvas, and the strokes that made them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema

SIDE = 10.0
DECIMALS = 2
CLASSES = ("A", "B", "C", "D")
FEATURES = (Feature("x1"), Feature("x2"))
MAX_POINTS = 2000
MOST_UNDONE = 50
# In all the strokes that can be undone, which the visitor's browser has to hold.
_MOST_PLACES = 10_000

Place = tuple[float, float]


@dataclass(frozen=True)
class Sketch:
    """Each point is (x1, x2, its place in CLASSES). Every change gives a new sketch."""

    points: tuple[tuple[float, float, int], ...] = ()

    def __len__(self) -> int:
        return len(self.points)

    def with_points(self, places: Iterable[Place], label: int) -> Self:
        """Places off the canvas, and those past MAX_POINTS, are left out."""
        if label not in range(len(CLASSES)):
            raise ValueError(f"There is no class {label}.")
        added = [(*_rounded(place), label) for place in places if all(0 <= value <= SIDE for value in place)]
        return type(self)((*self.points, *added)[:MAX_POINTS])

    def without(self, places: Iterable[Place]) -> Self:
        erased = set(map(_rounded, places))
        return type(self)(tuple(point for point in self.points if point[:2] not in erased))

    def dataset(self) -> Dataset:
        """The classes run up to the last one used, gaps included, so each keeps its colour everywhere."""
        table = np.array(self.points, dtype=np.float64).reshape(-1, 3)
        y = table[:, 2].astype(np.intp)
        schema = Schema(FEATURES, "class", CLASSES[: y.max(initial=0) + 1])
        return Dataset(schema, table[:, :2].copy(), y, np.ones(len(y)))


def first_sketch() -> Sketch:
    """Two small clusters, so that the canvas opens with a tree on it."""
    rng, sketch = np.random.default_rng(0), Sketch()
    for label, centre in enumerate([(3, 6.5), (7, 3.5)]):
        sketch = sketch.with_points(map(tuple, rng.normal(centre, 0.9, (15, 2)).tolist()), label)
    return sketch


def _rounded(place: Place) -> Place:
    across, up = place
    return round(across, DECIMALS) + 0.0, round(up, DECIMALS) + 0.0


class Stroke(NamedTuple):
    """`pen` is a class, or None for the eraser."""

    pen: int | None
    places: list[Place]


@dataclass
class Drawing:
    """A sketch, as the strokes that can still be undone on top of all that came before them.

    Whole earlier sketches would be too large for the browser to hold. `received` is the number of the last
    stroke that the canvas sent.
    """

    start: Sketch = field(default_factory=first_sketch)
    strokes: list[Stroke] = field(default_factory=list)
    received: int = 0

    @property
    def sketch(self) -> Sketch:
        return reduce(_drawn, self.strokes, self.start)

    def draw(self, stroke: Stroke) -> None:
        if _drawn(sketch := self.sketch, stroke) != sketch:
            self.strokes.append(stroke)
        while (
            len(self.strokes) > MOST_UNDONE or sum(len(each.places) for each in self.strokes) > _MOST_PLACES
        ):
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

    def to_json(self) -> dict[str, Any]:
        return {"start": self.start.points, "strokes": self.strokes, "received": self.received}

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> Self:
        start = Sketch(tuple((float(x), float(y), int(label)) for x, y, label in kept["start"]))
        return cls(start, [_stroke(*stroke) for stroke in kept["strokes"]], int(kept["received"]))


def _drawn(sketch: Sketch, stroke: Stroke) -> Sketch:
    if stroke.pen is None:
        return sketch.without(stroke.places)
    return sketch.with_points(stroke.places, stroke.pen)


def _stroke(pen: int | None, places: list[list[float]]) -> Stroke:
    return Stroke(pen, [(float(x), float(y)) for x, y in places])
