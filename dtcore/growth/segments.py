"""Many nodes side by side in one array, and exact running sums within each."""

from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Floats, Ints

_Array = TypeVar("_Array", bound=NDArray[Any])

# Sums are kept in whole units of 1 / ONE. Integers add without rounding and in any order, so a small node
# loses no digits to the large one before it, and two columns that split the rows alike tie exactly.
ONE = 2.0**61


def to_units(amounts: Floats) -> Ints:
    return (amounts * ONE).astype(np.intp)


def from_units(units: Ints) -> Floats:
    amounts = units.astype(np.float64)
    amounts *= 1 / ONE
    return amounts


def weight_units(shares: Floats) -> Ints:
    """Even the lightest row weighs one unit, so no child is weightless."""
    return np.maximum(to_units(shares), 1)


def gather(table: _Array, places: Ints) -> _Array:
    """table.flat[places]. They are known to be in range, and "wrap" is quicker than checking that."""
    found: _Array = table.take(places, mode="wrap")  # type: ignore[assignment]
    return found


class Segments:
    """Node i holds the positions starts[i] to ends[i], both included."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        stops = np.add.accumulate(sizes)
        self.starts, self.ends = stops - sizes, stops - 1
        self.position = np.arange(stops[-1])
        # The children's sizes if the cut comes just after each position.
        self.n_right = self.repeat(self.ends) - self.position
        self.n_left = self.repeat(sizes) - self.n_right

    @cached_property
    def node(self) -> Ints:
        """The node of each position."""
        return self.repeat(np.arange(len(self)))

    def __len__(self) -> int:
        return len(self.sizes)

    def repeat(self, per_node: _Array) -> _Array:
        """Give each position its node's value."""
        per_position: _Array = per_node.repeat(self.sizes, -1)  # type: ignore[assignment]
        return per_position

    def sums(self, amounts: _Array) -> _Array:
        sums: _Array = np.add.reduceat(amounts, self.starts, axis=-1)  # type: ignore[assignment]
        return sums

    def running_sums(self, amounts: Ints, totals: Ints) -> Ints:
        """Overwrite amounts with their running sums, starting afresh in each node. `totals` is per node."""
        if len(totals) > 1:
            starts = self.starts[1:]
            amounts[:, starts] = amounts.take(starts, axis=1) - totals[:-1]
        return np.add.accumulate(amounts, axis=1, out=amounts)

    def rotated(self, steps: Ints) -> Ints:
        """Positions that read each node from `steps` places in, wrapping round to its start."""
        offset = (self.n_left - 1 + self.repeat(steps)) % self.repeat(self.sizes)
        return np.asarray(self.repeat(self.starts) + offset)
