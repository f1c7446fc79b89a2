"""The candidates of a categorical feature: which ways of dividing a node's categories in two are tried.

The rows of one category in one node form a cell; blanks form one more. Both kinds of `Subsets` serve many
(feature, node) pairs at once, as long as they have equally many cells: their `cells` is pairs × cells.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Bools, Floats, Ints
from dtcore.growth.levelwise.level import Level
from dtcore.growth.segments import Segments

# Twelve categories and the blanks: 4,095 subsets.
MAX_EXHAUSTIVE_CELLS = 13


@dataclass(eq=False)
class Cells:
    """The cells of a level, in order of feature, then node, then category."""

    rows: Ints  # listed cell by cell
    segments: Segments  # where each cell lies in `rows`
    feature: Ints
    node: Ints
    code: Floats  # the category, or BLANK
    units: Ints  # the share of its node's weight
    first_of_pair: Ints
    n_in_pair: Ints

    @classmethod
    def of(cls, level: Level, row_units: Ints) -> Self:
        """The rows are sorted, so a new cell starts wherever the category or the node changes."""
        features, nodes = level.samples.categorical, level.nodes
        order = level.order[features]
        values = level.samples.values(features[:, None], order)
        starts_cell = values != np.roll(values, 1, axis=1)
        starts_cell[:, nodes.starts] = True
        starts, rows = np.flatnonzero(starts_cell), order.ravel()
        ordering, position = np.divmod(starts, order.shape[1])
        segments = Segments(np.diff(starts, append=len(rows)))
        first_of_pair = np.flatnonzero(nodes.n_left[position] == 1)
        return cls(
            rows,
            segments,
            features[ordering],
            nodes.node[position],
            values.take(starts),
            segments.sums(row_units.take(rows)),
            first_of_pair,
            np.diff(first_of_pair, append=len(starts)),
        )

    def sums(self, per_row: Ints) -> Ints:
        return self.segments.sums(per_row.take(self.rows, axis=-1))


@dataclass(frozen=True, eq=False)
class AllSubsets:
    """Every division, in sorted order of the side that holds the first category."""

    cells: Ints

    def left_sums(self, per_cell: Ints) -> Ints:
        """Pairs × candidates: an amount summed over the cells on one side."""
        # Each further cell doubles the subsets: those so far, without it and with it.
        amounts, n_cells = per_cell[self.cells.T], self.cells.shape[1]
        sums = np.empty((2 ** (n_cells - 1), len(self.cells)), dtype=np.intp)
        sums[0] = amounts[0]
        for digit, amount in enumerate(amounts[1:]):
            np.add(sums[: 2**digit], amount, out=sums[2**digit : 2 ** (digit + 1)])
        return sums.take(_as_binary_numbers(n_cells), axis=0).T

    def members(self, pairs: Ints, candidates: Ints) -> Bools:
        """Which cells are on that side, for each given (pair, candidate)."""
        return _every_subset(self.cells.shape[1])[candidates]


@dataclass(frozen=True, eq=False)
class OrderedSubsets:
    """Sort the cells by a key and cut the list: c − 1 candidates for each key, in place of 2ᶜ⁻¹ − 1.

    With the mean target as key this includes the best division for squared error (Fisher 1958), and with
    a class's share for two classes (Breiman et al. 1984). Elsewhere it is a heuristic.
    """

    cells: Ints
    _order: Ints  # pairs × keys × cells
    _sorted_cells: Ints

    @classmethod
    def by(cls, keys: Floats, cells: Ints) -> Self:
        # Rounding lets equal keys stay in category order.
        order = keys[:, cells].round(12).argsort(axis=2, kind="stable").transpose(1, 0, 2)
        return cls(cells, order, np.take_along_axis(cells[:, None], order, axis=2))

    def left_sums(self, per_cell: Ints) -> Ints:
        return per_cell[self._sorted_cells[..., :-1]].cumsum(axis=2).reshape(len(self.cells), -1)

    def members(self, pairs: Ints, candidates: Ints) -> Bools:
        key, last = np.divmod(candidates, self.cells.shape[1] - 1)
        return np.asarray(self._ranks[pairs, key] <= last[:, None])

    @cached_property
    def _ranks(self) -> NDArray[np.int32]:
        """Where each cell stands under each key."""
        return self._order.argsort(axis=2).astype(np.int32)


Subsets = AllSubsets | OrderedSubsets


@cache
def _every_subset(n_cells: int) -> Bools:
    others = sorted(rest for size in range(n_cells - 1) for rest in combinations(range(1, n_cells), size))
    return np.array([[cell == 0 or cell in rest for cell in range(n_cells)] for rest in others])


@cache
def _as_binary_numbers(n_cells: int) -> Ints:
    """Each subset as the number that has one binary digit for each cell after the first."""
    return np.asarray(_every_subset(n_cells)[:, 1:] @ 2 ** np.arange(n_cells - 1))
