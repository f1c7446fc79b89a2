"""Heat maps of models that have too many regions to draw, such as forests."""

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtlab.figures.palette import SCALE_COLORS, NumberScale
from dtlab.figures.partition import Plane, sureness
from dtlab.stage.panels.raster import Raster
from dtlab.stage.theme import class_color

_PALETTE_SIZE = 256
_MOST_SHADES = 24


def grid_rows(plane: Plane, size: int = 64) -> Floats:
    """The centres of size × size cells over two numeric features, as rows for a model to answer."""
    left, right, bottom, top = plane.box
    centres = (np.arange(size) + 0.5) / size
    across, up = np.meshgrid((1 - centres) * left + centres * right, (1 - centres) * bottom + centres * top)
    return np.column_stack([across.ravel(), up.ravel()])


def output_raster(plane: Plane, data: Dataset, output: Floats) -> Raster:
    """`output` is [steps ×] grid rows × classes, or × 1 for a number."""
    if data.schema.classes:
        return class_raster(plane, output)
    return number_raster(plane, output[..., 0], NumberScale.of(data.y))


def class_raster(plane: Plane, shares: Floats) -> Raster:
    """The likeliest class, stronger where it is surer. `shares` is [steps ×] grid rows × classes."""
    n_classes = shares.shape[-1]
    shades = min(_MOST_SHADES, _PALETTE_SIZE // n_classes)
    cells = shares.argmax(axis=-1) * shades + np.rint(sureness(shares).clip(0, 1) * (shades - 1))
    opacities = np.linspace(0.04, 0.42, shades).round(3).tolist()
    return _raster(
        plane, cells, [(class_color(i), opacity) for i in range(n_classes) for opacity in opacities]
    )


def number_raster(plane: Plane, values: Floats, scale: NumberScale) -> Raster:
    """Numbers on the colour scale. `values` is [steps ×] grid rows."""
    return _raster(plane, scale.places(values), [(shade, 0.55) for shade in SCALE_COLORS])


def strength_raster(plane: Plane, strength: Floats, color: str) -> Raster:
    """One colour, from clear at 0 to strong at 1. `strength` is [steps ×] grid rows."""
    opacities = np.linspace(0, 0.7, _MOST_SHADES).round(3).tolist()
    cells = np.rint(strength.clip(0, 1) * (_MOST_SHADES - 1))
    return _raster(plane, cells, [(color, opacity) for opacity in opacities])


def _raster(plane: Plane, cells: NDArray[np.generic], palette: list[tuple[str, float]]) -> Raster:
    size = round(cells.shape[-1] ** 0.5)
    left, right, bottom, top = plane.box
    return Raster(cells.astype(np.uint8).reshape(-1, size, size), palette, (left, right), (bottom, top))
