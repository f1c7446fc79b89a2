"""The rows of a node, in the form that the searches need."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Ints
from dtcore.data.dataset import Dataset
from dtcore.learners.optimal.lines import cells_of, lines_of

# A tree of depth 3 has at most 7 splits, so one error of 8 units outweighs them all.
_UNITS_PER_ERROR = 8
_UNITS_IN_ALL = 2**56


class Answer(NamedTuple):
    """The least cost, and the first question of a tree that has it: its feature and the rows that go left."""

    cost: int
    feature: int | None = None
    left: Bools | None = None


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines × rows: `order` lists the rows from one end, and `place` gives the cell at each position."""

    feature: Ints
    order: Ints
    place: Ints

    @classmethod
    def of(cls, places: dict[int, Ints], n_rows: int) -> Self:
        """From the lines of each feature."""
        stacked = np.concatenate([np.empty((0, n_rows), np.intp), *places.values()])
        feature = np.array([feature for feature, lines in places.items() for _ in lines], dtype=np.intp)
        return cls(feature, stacked.argsort(axis=1), np.sort(stacked, axis=1))

    def __len__(self) -> int:
        return len(self.feature)

    @cached_property
    def can_cut(self) -> Bools:
        """Whether a cut may follow each position but the last: not inside a cell."""
        return np.asarray(self.place[:, :-1] != self.place[:, 1:])

    def cells(self) -> Ints:
        """Lines × rows: each row's cell, numbered without gaps."""
        cells = np.zeros_like(self.order)
        np.put_along_axis(cells, self.order[:, 1:], self.can_cut.cumsum(axis=1), axis=1)
        return cells

    def take(self, rows: Bools) -> Self:
        """Some of the rows, renumbered. Dropping rows keeps the sort."""
        kept, shape = rows[self.order], (len(self), int(rows.sum()))
        order = (rows.cumsum() - 1)[self.order[kept]]
        return replace(self, order=order.reshape(shape), place=self.place[kept].reshape(shape))

    def rows_up_to(self, line: int, position: int) -> Bools:
        rows = np.zeros(self.order.shape[1], dtype=bool)
        rows[self.order[line, : position + 1]] = True
        return rows

    def answer(self, cost: int, line: int, position: int) -> Answer:
        """The question that cuts a line after this position."""
        return Answer(cost, int(self.feature[line]), self.rows_up_to(line, position))


@dataclass(frozen=True, eq=False)
class Problem:
    """cost = Σ weight of the rows predicted wrongly + price × splits, all in whole units.

    The price is too small to trade against an error, so the least cost means the fewest errors, and then the
    fewest leaves. A tree's last questions come from `numbers` and `categories`, earlier ones from `lines`.
    """

    y: Ints
    weight: NDArray[Any]
    price: int
    numbers: Lines
    categories: Lines
    lines: Lines

    @classmethod
    def of(cls, data: Dataset, depth: int) -> Self:
        columns = list(enumerate(zip(data.X.T, data.schema.features, strict=True)))
        numbers = {at: lines_of(*column) for at, column in columns if not column[1].is_categorical}
        categories = {at: cells_of(column[0])[None] for at, column in columns if column[1].is_categorical}
        lines = {at: lines_of(*column) for at, column in columns if depth > 1}
        weight, price = _in_units(data)
        return cls(
            data.y, weight, price, *(Lines.of(each, len(data)) for each in (numbers, categories, lines))
        )

    def take(self, rows: Bools) -> Self:
        lines = (each.take(rows) for each in (self.numbers, self.categories, self.lines))
        return type(self)(self.y[rows], self.weight[rows], self.price, *lines)

    @cached_property
    def by_class(self) -> NDArray[Any]:
        """Classes × rows: a row's weight under its own class. Absent classes are left out."""
        return np.asarray((np.unique(self.y)[:, None] == self.y) * self.weight)

    @cached_property
    def total(self) -> int:
        return int(self.weight.sum())

    @cached_property
    def as_leaf(self) -> Answer:
        return Answer(self.total - int(self.by_class.sum(axis=1).max()))


def _in_units(data: Dataset) -> tuple[NDArray[Any], int]:
    """The weights, and the price of a split. Whole weights stay exact; others tie within TOLERANCE."""
    total = data.weight.sum()
    if total < 1 / TOLERANCE and (data.weight % 1 == 0).all():
        # Narrow integers make the search several times faster.
        narrowest = np.min_scalar_type(-_UNITS_PER_ERROR * (int(total) + 1))
        return (data.weight * _UNITS_PER_ERROR).astype(narrowest), 1
    units = (data.weight / total * _UNITS_IN_ALL).round().astype(np.intp)
    return units, int(TOLERANCE * _UNITS_IN_ALL / _UNITS_PER_ERROR)
