"""The rows of a node, in the form that the searches need: every question is a cut in an ordering of them.

The rows that share a value form a cell, and blanks form one more. A number orders its cells in one way, or in
two if it has blanks: blanks last and blanks first. Categories have no order, so they get enough orderings for
every subset to be the start of one.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import comb
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature

# A tree of depth 3 has at most 7 splits, so one error of 8 units outweighs them all.
_UNITS_PER_ERROR = 8
_UNITS_IN_ALL = 2**56


def _cells_of(values: Floats) -> Ints:
    """Each row's place among the column's distinct values, blanks last."""
    return np.unique(values, return_inverse=True)[1]


def count_orderings(values: Floats, feature: Feature) -> int:
    """How many orderings `orderings_of` makes, without making them."""
    n_cells = len(np.unique(values))
    if feature.is_categorical:
        return comb(n_cells - 1, (n_cells - 1) // 2)
    return 2 if np.isnan(values).any() else 1


def orderings_of(values: Floats, feature: Feature) -> Ints:
    """Orderings × rows: the place of each row's cell in each of the column's orderings."""
    cells = _cells_of(values)
    n_cells = int(cells.max()) + 1
    if feature.is_categorical:
        return _category_places(n_cells)[:, cells]
    return np.stack([cells, (cells + 1) % n_cells]) if np.isnan(values).any() else cells[None]


@cache
def _category_places(n_cells: int) -> Ints:
    """Orderings × cells. The last cell always stays on the right, and the subsets of the others form chains.

    A chain is a `start` subset that grows by one of its `steps` at a time. Each new cell lengthens every
    chain, and starts a shorter copy of it: de Bruijn's symmetric chains, which meet each subset once.
    """
    chains: list[tuple[list[int], list[int]]] = [([], [])]
    for cell in range(n_cells - 1):
        copies = [([*start, cell], steps[:-1]) for start, steps in chains if steps]
        chains = [(start, [*steps, cell]) for start, steps in chains] + copies
    orderings = [list(dict.fromkeys([*start, *steps, *range(n_cells)])) for start, steps in chains]
    return np.argsort(orderings, axis=1)


class Solution(NamedTuple):
    """The least cost, and the first question of a tree that has it: its feature and the rows that go left."""

    cost: int
    feature: int | None = None
    left: Bools | None = None


@dataclass(frozen=True, eq=False)
class Orderings:
    """Orderings × rows: `order` lists the rows from one end, and `place` gives the cell at each position."""

    feature: Ints
    order: Ints
    place: Ints

    @classmethod
    def of(cls, places: dict[int, Ints], n_rows: int) -> Self:
        """From the orderings of each feature."""
        stacked = np.concatenate([np.empty((0, n_rows), np.intp), *places.values()])
        feature = np.array(
            [feature for feature, orderings in places.items() for _ in orderings], dtype=np.intp
        )
        return cls(feature, stacked.argsort(axis=1), np.sort(stacked, axis=1))

    def __len__(self) -> int:
        return len(self.feature)

    @cached_property
    def can_cut(self) -> Bools:
        """Whether a cut may follow each position but the last: not inside a cell."""
        return np.asarray(self.place[:, :-1] != self.place[:, 1:])

    def cells(self) -> Ints:
        """Orderings × rows: each row's cell, numbered without gaps."""
        cells = np.zeros_like(self.order)
        np.put_along_axis(cells, self.order[:, 1:], self.can_cut.cumsum(axis=1), axis=1)
        return cells

    def take(self, rows: Bools) -> Self:
        """Some of the rows, renumbered. Dropping rows keeps the sort."""
        kept, shape = rows[self.order], (len(self), int(rows.sum()))
        order = (rows.cumsum() - 1)[self.order[kept]]
        return replace(self, order=order.reshape(shape), place=self.place[kept].reshape(shape))

    def rows_up_to(self, ordering: int, position: int) -> Bools:
        rows = np.zeros(self.order.shape[1], dtype=bool)
        rows[self.order[ordering, : position + 1]] = True
        return rows

    def solution(self, cost: int, ordering: int, position: int) -> Solution:
        """The question that cuts an ordering after this position."""
        return Solution(cost, int(self.feature[ordering]), self.rows_up_to(ordering, position))


@dataclass(frozen=True, eq=False)
class Problem:
    """cost = Σ weight of the rows predicted wrongly + split_cost × splits, all in whole units.

    A split costs too little to trade against an error, so the least cost means the fewest errors, and then
    the fewest leaves. A tree's last questions come from `numbers` and `categories`, and the earlier ones from
    `orderings`.
    """

    y: Ints
    weight: NDArray[Any]
    split_cost: int
    numbers: Orderings
    categories: Orderings
    orderings: Orderings

    @classmethod
    def of(cls, data: Dataset, depth: int) -> Self:
        columns = list(enumerate(zip(data.X.T, data.schema.features, strict=True)))
        numbers = {at: orderings_of(*column) for at, column in columns if not column[1].is_categorical}
        categories = {at: _cells_of(column[0])[None] for at, column in columns if column[1].is_categorical}
        orderings = {at: orderings_of(*column) for at, column in columns if depth > 1}
        weight, split_cost = _in_units(data)
        return cls(
            data.y,
            weight,
            split_cost,
            *(Orderings.of(each, len(data)) for each in (numbers, categories, orderings)),
        )

    def take(self, rows: Bools) -> Self:
        orderings = (each.take(rows) for each in (self.numbers, self.categories, self.orderings))
        return type(self)(self.y[rows], self.weight[rows], self.split_cost, *orderings)

    @cached_property
    def by_class(self) -> NDArray[Any]:
        """Classes × rows: a row's weight under its own class. Absent classes are left out."""
        return np.asarray((np.unique(self.y)[:, None] == self.y) * self.weight)

    @cached_property
    def total(self) -> int:
        return int(self.weight.sum())

    @cached_property
    def as_leaf(self) -> Solution:
        return Solution(self.total - int(self.by_class.sum(axis=1).max()))


def _in_units(data: Dataset) -> tuple[NDArray[Any], int]:
    """The weights, and the cost of a split. Whole weights stay exact; others tie within TOLERANCE."""
    total = data.weight.sum()
    if total < 1 / TOLERANCE and (data.weight % 1 == 0).all():
        # Narrow integers make the search several times faster.
        narrowest = np.min_scalar_type(-_UNITS_PER_ERROR * (int(total) + 1))
        return (data.weight * _UNITS_PER_ERROR).astype(narrowest), 1
    units = (data.weight / total * _UNITS_IN_ALL).round().astype(np.intp)
    return units, int(TOLERANCE * _UNITS_IN_ALL / _UNITS_PER_ERROR)
