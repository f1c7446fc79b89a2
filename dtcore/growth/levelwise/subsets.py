"""Which ways of dividing a node's categories in two are tried.

The rows of one category in one node form a cell; blanks form one more. Both classes here serve many
(node, feature) pairs at once, as long as they have equally many cells: `cells` is pairs × cells.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Bools, Floats, Ints

# Twelve categories and the blanks: 4,095 subsets.
MAX_EXHAUSTIVE_CELLS = 13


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


class OrderedSubsets:
    """Line the cells up by a key and cut the line: c − 1 candidates for each key, in place of 2ᶜ⁻¹ − 1.

    With the mean target as key this includes the best division for squared error (Fisher 1958), and with
    a class's share for two classes (Breiman et al. 1984). Elsewhere it is a heuristic.
    """

    def __init__(self, cells: Ints, keys: Floats) -> None:
        self.cells = cells
        # Rounding lets equal keys stay in category order. The shape is pairs × keys × cells.
        self._lines = keys[:, cells].round(12).argsort(axis=2, kind="stable").transpose(1, 0, 2)
        self._lined_up = np.take_along_axis(cells[:, None], self._lines, axis=2)

    def left_sums(self, per_cell: Ints) -> Ints:
        return per_cell[self._lined_up[..., :-1]].cumsum(axis=2).reshape(len(self.cells), -1)

    def members(self, pairs: Ints, candidates: Ints) -> Bools:
        key, last = np.divmod(candidates, self.cells.shape[1] - 1)
        return np.asarray(self._places[pairs, key] <= last[:, None])

    @cached_property
    def _places(self) -> NDArray[np.int32]:
        """Where each cell stands in each line."""
        return self._lines.argsort(axis=2).astype(np.int32)


Subsets = AllSubsets | OrderedSubsets


@cache
def _every_subset(n_cells: int) -> Bools:
    others = sorted(rest for size in range(n_cells - 1) for rest in combinations(range(1, n_cells), size))
    return np.array([[cell == 0 or cell in rest for cell in range(n_cells)] for rest in others])


@cache
def _as_binary_numbers(n_cells: int) -> Ints:
    """Each subset as the number that has one binary digit for each cell after the first."""
    return np.asarray(_every_subset(n_cells)[:, 1:] @ 2 ** np.arange(n_cells - 1))
