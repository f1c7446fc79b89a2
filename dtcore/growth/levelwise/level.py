"""The rows of all the nodes that are about to be split, sorted by every feature."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.growth.criteria import Summary
from dtcore.growth.segments import Segments, gather
from dtcore.tree.splits import LEFT, RIGHT

# Blanks are held as infinity: they sort last, and equal each other.
BLANK = np.inf
# Work on this many numbers at a time stays in the processor's cache.
BLOCK_SIZE = 40_000
# Where a row goes next, beside LEFT and RIGHT: its node is a leaf.
IN_LEAF = 2


@dataclass(eq=False)
class Samples:
    """The training rows of one or more trees, end to end. A row that two trees use appears twice."""

    schema: Schema
    tree: Ints  # the tree that each sample trains
    y: NDArray[Any]
    weight: Floats
    columns: Floats  # features × samples
    order: Ints  # features × samples: tree by tree, and within each tree sorted by the feature
    has_blanks: Bools  # for each feature
    has_ties: Bools  # for each feature: whether a value repeats, or is blank

    def __post_init__(self) -> None:
        self.equal_weights = bool((self.weight == self.weight[0]).all())
        self.any_blanks, self.any_ties = bool(self.has_blanks.any()), bool(self.has_ties.any())
        is_categorical = np.array([feature.is_categorical for feature in self.schema.features])
        self.numeric, self.categorical = np.flatnonzero(~is_categorical), np.flatnonzero(is_categorical)

    @classmethod
    def of(cls, data: Dataset, weights: Floats, sorted_rows: Ints | None = None) -> Self:
        """Sort the rows by every feature. `weights` is trees × rows; a tree skips its rows of weight 0."""
        tree, source = np.nonzero(weights)
        columns = _columns(data)
        order = columns.argsort(axis=1) if sorted_rows is None else sorted_rows
        ascending = gather(columns, order + np.arange(0, columns.size, len(data))[:, None])
        has_blanks = ascending[:, -1] == BLANK
        has_ties = has_blanks | (ascending[:, 1:] == ascending[:, :-1]).any(axis=1)
        if len(source) != len(data) or len(weights) > 1:
            columns, order = columns.take(source, axis=1), _order_per_tree(order, weights > 0)
        y, weight = data.y[source], weights[tree, source]
        return cls(data.schema, tree, y, weight, columns, order, has_blanks, has_ties)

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
    """`order[f]` is feature f's ordering: the rows node by node, and within each node sorted by f."""

    samples: Samples
    order: Ints
    nodes: Segments
    summary: Summary
    minimum: Minimum | None = None

    def __post_init__(self) -> None:
        self.rows: Ints = self.order[0]

    @classmethod
    def of_one_node(cls, data: Dataset, node: Summary, minimum: Minimum | None = None) -> Self:
        """All these rows as a single node, which `node` summarises."""
        samples = Samples.of(data, data.weight[None])
        return cls(samples, samples.order, Segments(node.n_rows), node, minimum)

    def least_share(self, minimum: Minimum) -> Floats:
        """The share of each node's weight that a child must have."""
        return minimum.weight / self.summary.weight * (1 - TOLERANCE)

    def varies(self) -> Bools:
        """Features × nodes: whether the feature takes two values in the node (a blank counts as one)."""
        features = np.arange(len(self.order))[:, None]
        first, last = self.order.take(self.nodes.starts, axis=1), self.order.take(self.nodes.ends, axis=1)
        return self.samples.values(features, first) < self.samples.values(features, last)


def blocks(n_features: int, n_rows: int) -> list[slice]:
    """The features, as many at a time as fit in BLOCK_SIZE."""
    step = max(1, BLOCK_SIZE // n_rows)
    return [slice(start, start + step) for start in range(0, n_features, step)]


def partition(order: Ints, side: NDArray[np.int8], out: Ints) -> None:
    """Write into `out` all left rows before all right rows, and drop those that are IN_LEAF.

    Rows keep their relative order, so every child is contiguous and still sorted: nothing is sorted twice.
    `out` may share its memory with `order`, as a block is read before anything is written over it.
    """
    for block in blocks(*order.shape):
        rows, target = order[block].ravel(), out[block]
        sides = gather(side, rows)
        lefts = gather(rows, (sides == LEFT).nonzero()[0]).reshape(len(target), -1)
        rights = gather(rows, (sides == RIGHT).nonzero()[0]).reshape(len(target), -1)
        np.concatenate((lefts, rights), axis=1, out=target)


def _columns(data: Dataset) -> Floats:
    """Features × rows. `fmin` skips NaN, which turns exactly the blanks into BLANK."""
    return np.fmin(data.X.T, BLANK, order="C")


def _order_per_tree(order: Ints, used: Bools) -> Ints:
    """Filter one sort of the data into each tree's."""
    sample = np.where(used, used.cumsum().reshape(used.shape) - 1, -1)
    orderings = (sample.take(rows, axis=1).ravel() for rows in order)
    return np.array([ordering.compress(ordering >= 0) for ordering in orderings])
