"""Points drawn by hand on a square canvas."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema

SIDE = 10.0
DECIMALS = 2
CLASSES = ("A", "B", "C", "D")
FEATURES = (Feature("x1"), Feature("x2"))
MAX_POINTS = 2000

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
