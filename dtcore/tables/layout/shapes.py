"""What the cells of a few rows look like, which is how a header or a total stands out from the data."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtcore.arrays import Bools, Ints
from dtcore.tables.values.clocks import looks_like_clock
from dtcore.tables.values.dates import looks_like_date
from dtcore.tables.values.missing import marks_missing
from dtcore.tables.values.numbers import looks_like_number

SAMPLE_ROWS = 200
_SELDOM = 0.1


class Shape(IntEnum):
    MISSING = 0
    WORD = 1
    NUMBER = 2
    DATE = 3


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows: their numbers in the file, their cells, and each cell's shape."""

    row_numbers: Ints
    cells: NDArray[np.object_]
    shapes: Ints

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Sample":
        cells = rows.to_numpy(dtype=object)
        flat = pd.Series(cells.ravel(), dtype="str")
        shapes = np.select(
            [marks_missing(flat), looks_like_date(flat), looks_like_number(flat) | looks_like_clock(flat)],
            [Shape.MISSING, Shape.DATE, Shape.NUMBER],
            Shape.WORD,
        )
        return cls(rows.index.to_numpy(), cells, shapes.reshape(cells.shape))

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: slice) -> "Sample":
        return Sample(self.row_numbers[rows], self.cells[rows], self.shapes[rows])

    @property
    def _lower(self) -> slice:
        """The rows that are the surest to be data."""
        return slice(min(len(self) // 2, 30), None)

    @cached_property
    def filled(self) -> Bools:
        return np.asarray(self.cells != "")

    @cached_property
    def column_shapes(self) -> Ints:
        """Each column's commonest shape."""
        lower = self.shapes[self._lower]
        order = np.array([Shape.NUMBER, Shape.DATE, Shape.WORD])
        votes = (lower == order[:, None, None]).sum(axis=1)
        return np.where(votes.any(axis=0), order[votes.argmax(axis=0)], Shape.MISSING)

    @cached_property
    def holds_values(self) -> Bools:
        """The columns of numbers or dates."""
        return self.column_shapes >= Shape.NUMBER

    @cached_property
    def fits(self) -> Bools:
        """The cells that are a number in a column of numbers, or a date in a column of dates."""
        return np.asarray(self.holds_values & (self.shapes == self.column_shapes))

    @cached_property
    def misfits(self) -> Bools:
        return np.asarray(self.holds_values & ~self.fits & (self.shapes != Shape.MISSING))

    @cached_property
    def fitting_rows(self) -> Bools:
        """The rows with values where the columns hold values. Words count only where they are rare."""
        is_clean = self.misfits[self._lower].mean(axis=0) <= _SELDOM
        return np.asarray(self.fits.any(axis=1) & ~(self.misfits & is_clean).any(axis=1))

    def recurs(self, row: int) -> Bools:
        """The cells of a row that appear again in their column, other than in a copy of the whole row."""
        same = self.cells == self.cells[row]
        return np.asarray(same[~same.all(axis=1)].any(axis=0) & self.filled[row])
