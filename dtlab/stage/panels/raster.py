"""A heat map that can change at every step."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Raster:
    """`cells` is frames × rows × columns of places in `palette`, with one frame, or one for each step.

    Row 0 is at the bottom. `x` and `y` are the outer edges of the cells.
    """

    cells: NDArray[np.uint8]
    palette: Sequence[tuple[str, float]]  # colour and opacity
    x: tuple[float, float]
    y: tuple[float, float]
    smooth: bool = True

    def spec(self) -> dict[str, object]:
        # Neighbouring frames are much alike, so their differences (modulo 256) compress well.
        changes = np.diff(self.cells, axis=0, prepend=np.zeros_like(self.cells[:1]))
        return {
            "kind": "raster",
            "packed": base64.b64encode(zlib.compress(changes.tobytes(), 3)).decode(),
            "shape": self.cells.shape,
            "palette": self.palette,
            "x": self.x,
            "y": self.y,
            "smooth": self.smooth,
        }
