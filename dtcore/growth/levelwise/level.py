"""The rows of all the nodes that are about to be split, sorted by every feature."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import Summary
from dtcore.growth.segments import Segments, gather

# Blanks are held as infinity: they sort last, and equal each other.
BLANK = np.inf
# Work on this many cells at a time stays in the processor's cache.
BLOCK_CELLS = 40_000
# Where a row goes next, beside LEFT and RIGHT: its node is a leaf.
DONE = 2


class Samples:
    """The training rows of one or more trees, end to end. A row that two trees use appears twice."""

    def __init__(self, data: Dataset, weights: Floats, sorted_rows: Ints | None = None) -> None:
        """`weights` is trees × rows; a tree leaves out its rows of weight 0."""
        self.schema = data.schema
        self.tree, source = np.nonzero(weights)
        self.y: NDArray[Any] = data.y[source]
        self.weight = weights[self.tree, source]
        self.equal_weights = bool((self.weight == self.weight[0]).all())
        columns = _columns(data)
        order = columns.argsort(axis=1) if sorted_rows is None else sorted_rows
        ascending = gather(columns, order + np.arange(0, columns.size, len(data))[:, None])
        self.has_blanks: Bools = ascending[:, -1] == BLANK
        self.any_blanks = bool(self.has_blanks.any())
        self.has_ties: Bools = self.has_blanks | (ascending[:, 1:] == ascending[:, :-1]).any(axis=1)
        self.any_ties = bool(self.has_ties.any())
        if len(source) == len(data) and len(weights) == 1:
            self.columns, self.order = columns, order
        else:
            self.columns, self.order = columns.take(source, axis=1), _order_per_tree(order, weights > 0)
        is_categorical = np.array([feature.is_categorical for feature in data.schema.features])
        self.numeric, self.categorical = np.flatnonzero(~is_categorical), np.flatnonzero(is_categorical)

    def __len__(self) -> int:
        return len(self.y)

    def values(self, features: Ints, rows: Ints) -> Floats:
        """columns[features, rows], by the faster route of one flat index."""
        values: Floats = gather(self.columns, features * self.columns.shape[1] + rows)
        return values


def sort_rows(data: Dataset) -> Ints:
    """The rows in order of each feature. Rounds of boosting can share it."""
    return _columns(data).argsort(axis=1)


class Minimum(NamedTuple):
    """What each child must have, node by node."""

    rows: Ints
    weight: Floats

    @staticmethod
    def if_any(rows: Ints, weight: Floats) -> "Minimum | None":
        return Minimum(rows, weight) if (rows > 1).any() or weight.any() else None


@dataclass(eq=False)
class Level:
    """`order[f]` lists the rows node by node, and within each node by feature f."""

    samples: Samples
    order: Ints
    nodes: Segments
    summary: Summary
    minimum: Minimum | None = None

    def __post_init__(self) -> None:
        self.rows: Ints = self.order[0]

    def least_share(self, minimum: Minimum) -> Floats:
        return minimum.weight / self.summary.weight * (1 - TOLERANCE)

    def varies(self) -> Bools:
        """Features × nodes: whether the feature takes two values in the node (a blank counts as one)."""
        features = np.arange(len(self.order))[:, None]
        first, last = self.order.take(self.nodes.starts, axis=1), self.order.take(self.nodes.ends, axis=1)
        return self.samples.values(features, first) < self.samples.values(features, last)


def blocks(n_features: int, n_rows: int) -> list[slice]:
    step = max(1, BLOCK_CELLS // n_rows)
    return [slice(start, start + step) for start in range(0, n_features, step)]


def partition(order: Ints, side: NDArray[np.int8], parted: Ints) -> None:
    """Write into `parted` all left rows before all right rows, and drop those that are DONE.

    Rows keep their relative order, so every child is contiguous and still sorted: nothing is sorted twice.
    `parted` may share its memory with `order`, as a block is read before anything is written over it.
    """
    for block in blocks(*order.shape):
        rows, target = order[block].ravel(), parted[block]
        sides = gather(side, rows)
        lefts = gather(rows, (sides == 0).nonzero()[0]).reshape(len(target), -1)
        rights = gather(rows, (sides == 1).nonzero()[0]).reshape(len(target), -1)
        np.concatenate((lefts, rights), axis=1, out=target)


def _columns(data: Dataset) -> Floats:
    """Features × rows. `fmin` skips NaN, which turns exactly the blanks into BLANK."""
    return np.fmin(data.X.T, BLANK, order="C")


def _order_per_tree(order: Ints, used: Bools) -> Ints:
    """Filter one sort of the data into each tree's."""
    sample = np.where(used, used.cumsum().reshape(used.shape) - 1, -1)
    lanes = (sample.take(rows, axis=1).ravel() for rows in order)
    return np.array([lane.compress(lane >= 0) for lane in lanes])
