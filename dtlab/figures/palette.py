"""A class keeps one colour and one marker shape everywhere; a number gets its place on one colour scale."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from dtcore.arrays import Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtlab.figures.axes import shares_along
from dtlab.stage.parts import ColorBar, Shape, Swatch
from dtlab.stage.theme import class_color
from dtlab.text import wording

# Each shape with Plotly's name for it. Seven shapes and ten colours make seventy different markers.
_SHAPES: dict[Shape, str] = {
    "circle": "circle",
    "triangle": "triangle-up",
    "square": "square",
    "diamond": "diamond",
    "cross": "cross",
    "wedge": "triangle-down",
    "star": "star",
}
# Blue through purple to amber: it grows lighter all the way, and shows on white and on black.
_SCALE_STOPS = np.array([(44, 82, 190), (125, 84, 190), (200, 86, 146), (240, 128, 84), (244, 190, 50)])
_SCALE_LEVELS = 48

SCALE_COLORS = [
    "#" + "".join(f"{round(np.interp(place, range(len(part)), part)):02x}" for part in _SCALE_STOPS.T)
    for place in np.linspace(0, len(_SCALE_STOPS) - 1, _SCALE_LEVELS)
]


def class_shape(place: int) -> Shape:
    return list(_SHAPES)[place % len(_SHAPES)]


def class_marker(place: int) -> dict[str, object]:
    """A class's `marker` for a Plotly scatter trace."""
    return {"color": class_color(place), "symbol": _SHAPES[class_shape(place)], "size": 7, "opacity": 0.85}


def class_swatches(schema: Schema) -> list[Swatch]:
    names = wording.description(schema).class_names
    return [Swatch(name, class_color(i), class_shape(i)) for i, name in enumerate(names)]


@dataclass(frozen=True)
class NumberScale:
    """Colours for the numbers from `low` to `high`."""

    low: float
    high: float

    @classmethod
    def of(cls, values: ArrayLike) -> Self:
        return cls(float(np.min(values)), float(np.max(values)))

    @property
    def swatches(self) -> list[Swatch]:
        return [Swatch("", shade) for shade in SCALE_COLORS]

    def places(self, values: ArrayLike) -> Ints:
        """Each value's place in `swatches`."""
        share = shares_along(values, self.low, self.high)
        return np.asarray(np.rint(share.clip(0, 1) * (_SCALE_LEVELS - 1)), dtype=np.intp)

    def bar(self, label: str) -> ColorBar:
        return ColorBar(label, SCALE_COLORS[::4], wording.number(self.low), wording.number(self.high))


def target_swatches(
    schema: Schema, answers: ArrayLike, scale: NumberScale | None
) -> tuple[list[Swatch], Ints]:
    """The swatches for a target, and the place of each answer among them."""
    if schema.classes:
        return class_swatches(schema), np.asarray(answers, dtype=np.intp)
    scale = scale or NumberScale.of(answers)
    return scale.swatches, scale.places(answers)


def scale_of(data: Dataset) -> NumberScale | None:
    """The scale that a dataset's pictures share; None for classes."""
    return None if data.schema.classes else NumberScale.of(data.y)


def legend_of(data: Dataset) -> list[Swatch | ColorBar]:
    scale = scale_of(data)
    return [scale.bar(wording.shortened(data.schema).target)] if scale else list(class_swatches(data.schema))
