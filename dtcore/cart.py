"""CART as a textbook gives it (Breiman, Friedman, Olshen and Stone, 1984). Read it from top to bottom.

At each node: list the candidate splits, measure how much impurity each removes, take the best, and do the
same in both children until there is a reason to stop.

`TreeClassifier` and `TreeRegressor` grow the very same trees, only far faster, and add more settings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from dtcore.arrays import TOLERANCE, Bools, Floats, first_best, shares_of
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import Criterion, criterion_named
from dtcore.growth.nodewise import Address, divide, grow_nodewise
from dtcore.growth.thresholds import split_sending_left
from dtcore.notes import InputError, Note
from dtcore.tree import stops
from dtcore.tree.splits import Split
from dtcore.tree.tree import Tree

# Each further category doubles the number of subsets.
MOST_CATEGORIES = 12


# 1. Candidates. Each is a feature, and a mark on every row that it would send left.


def candidates(rows: Dataset) -> Iterator[tuple[int, Bools]]:
    for feature, values in enumerate(rows.X.T):
        ways = subsets if rows.schema.features[feature].is_categorical else thresholds
        for left in ways(values):
            if not left.all():
                yield feature, left


def thresholds(values: Floats) -> Iterator[Bools]:
    """A number is cut just above each of its values. Blanks, if there are any, are tried on both sides."""
    blank = np.isnan(values)
    for value in np.unique(values[~blank]):
        yield values <= value
        if blank.any():
            yield (values <= value) | blank


def subsets(values: Floats) -> Iterator[Bools]:
    """Categories are dealt into two groups in every way. A blank counts as one more category."""
    present, category = np.unique(values, return_inverse=True)
    if np.count_nonzero(~np.isnan(present)) > MOST_CATEGORIES:
        raise InputError(
            Note("too_many_subsets", "Over {limit} categories need the fast grower.", limit=MOST_CATEGORIES)
        )
    # Swapping the two groups gives the same split, so the first category always goes left.
    others = range(1, len(present))
    for group in sorted(group for size in range(len(others)) for group in combinations(others, size)):
        yield np.isin(category, [0, *group])


# 2. Impurity: how mixed the answers are. The formulas are in growth/impurity.py and growth/criteria.py.


def impurity(rows: Dataset, criterion: Criterion) -> float:
    """0 if all the rows have the same answer."""
    return float(criterion.summarise_all(rows.y, rows.weight).impurity[0])


def weighted_impurity(weights: ArrayLike, impurities: ArrayLike) -> Floats:
    """What is left after a split: its children's impurities, averaged by how many rows each holds."""
    return np.asarray(np.vecdot(shares_of(weights), impurities))


# 3. Gain: the impurity that a split removes. With entropy, it is ID3's and C4.5's information gain.


def gain(before: float | Floats, weights: ArrayLike, impurities: ArrayLike) -> Floats:
    """The node's impurity, less the weighted impurity of its children. Rounding noise counts as 0."""
    removed = before - weighted_impurity(weights, impurities)
    return np.where(removed > TOLERANCE * before, removed, 0.0)


# 4. The best split


def best_split(rows: Dataset, criterion: Criterion) -> Split | None:
    """The candidate with the most gain, even if that is none. Of several that tie, the first."""
    options, before, gains = list(candidates(rows)), impurity(rows, criterion), []
    if not options:
        return None
    for _feature, left in options:
        children = [rows.take(left), rows.take(~left)]
        weights = [child.weight.sum() for child in children]
        gains.append(gain(before, weights, [impurity(child, criterion) for child in children]))
    feature, left = options[first_best(np.array(gains), before)]
    return split_sending_left(rows, feature, left)


# 5. Stopping, and 6. the recursion


@dataclass(frozen=True)
class Node:
    """A split with a child for each answer, or a leaf with the reason why it stopped."""

    choice: Split | Note
    children: Sequence["Node"] = ()

    def at(self, address: Address) -> "Node":
        return self.children[address[0]].at(address[1:]) if address else self


def grow_node(rows: Dataset, criterion: Criterion, depth: int, max_depth: int | None) -> Node:
    if impurity(rows, criterion) == 0:
        return Node(stops.PURE)
    if depth == max_depth:
        return Node(stops.max_depth(depth))
    split = best_split(rows, criterion)
    if split is None:
        return Node(stops.NO_CANDIDATE)
    left_rows, right_rows = divide(rows, split)
    left = grow_node(left_rows, criterion, depth + 1, max_depth)
    right = grow_node(right_rows, criterion, depth + 1, max_depth)
    return Node(split, [left, right])


def grow(data: Dataset, criterion: str, max_depth: int | None = None) -> Tree:
    """`criterion` is "gini" or "entropy" for classes, and "squared_error" or "absolute_error" for numbers."""
    measure = criterion_named(criterion, data.schema)
    root = grow_node(data.take(data.weight > 0), measure, 0, max_depth)
    # Write the nodes into the `Tree` that every learner returns, which predicts, prunes and is drawn.
    return grow_nodewise(data, measure, lambda node: root.at(node.address).choice)
