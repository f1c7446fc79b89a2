"""Turn every question into a cut in a line of rows.

The rows that share a value form a cell, and blanks form one more. A number lines its cells up in one way, or
in two if it has blanks: blanks last and blanks first. Categories have no order, so they get enough lines
for every subset to be the start of one.
"""

from functools import cache
from math import comb

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.schema import Feature


def cells_of(values: Floats) -> Ints:
    """Each row's place among the column's distinct values, blanks last."""
    return np.unique(values, return_inverse=True)[1]


def count_lines(values: Floats, feature: Feature) -> int:
    """How many lines `lines_of` makes, without making them."""
    n_cells = len(np.unique(values))
    if feature.is_categorical:
        return comb(n_cells - 1, (n_cells - 1) // 2)
    return 2 if np.isnan(values).any() else 1


def lines_of(values: Floats, feature: Feature) -> Ints:
    """Lines × rows: the place of each row's cell in each of the column's lines."""
    cells = cells_of(values)
    n_cells = int(cells.max()) + 1
    if feature.is_categorical:
        return _category_places(n_cells)[:, cells]
    return np.stack([cells, (cells + 1) % n_cells]) if np.isnan(values).any() else cells[None]


@cache
def _category_places(n_cells: int) -> Ints:
    """Lines × cells. The last cell always stays on the right, and the subsets of the others form chains.

    A chain is a `start` subset that grows by one of its `steps` at a time. Each new cell lengthens every
    chain, and starts a shorter copy of it: de Bruijn's symmetric chains, which meet each subset once.
    """
    chains: list[tuple[list[int], list[int]]] = [([], [])]
    for cell in range(n_cells - 1):
        copies = [([*start, cell], steps[:-1]) for start, steps in chains if steps]
        chains = [(start, [*steps, cell]) for start, steps in chains] + copies
    lines = [list(dict.fromkeys([*start, *steps, *range(n_cells)])) for start, steps in chains]
    return np.argsort(lines, axis=1)
