"""One feature in other units, and what that does to a tree."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature
from dtcore.experiments.partitions.carving import grow_to
from dtcore.notes import InputError, Note
from dtcore.tree.phrases import exact
from dtcore.tree.routing import leaf_of, predict
from dtcore.tree.tree import Tree

_FLOAT_DIGITS = 14
_LARGEST = 1e250


@dataclass(frozen=True)
class Rescaling:
    """An increasing function of one feature. `formula` writes it, with {} for the feature's name."""

    formula: str
    function: Callable[[Floats], Floats]

    def of_rows(self, X: Floats) -> Floats:
        return np.column_stack([self.function(X[:, 0]), X[:, 1:]])

    def of_data(self, data: Dataset) -> Dataset:
        first, *others = data.schema.features
        schema = replace(data.schema, features=(Feature(self.formula.format(first.name)), *others))
        return replace(data, schema=schema, X=self.of_rows(data.X))


def check_rescalable(data: Dataset) -> None:
    """Near either end of the floats, new units would overflow or lose digits."""
    size = np.abs(data.X[:, 0]).max()
    if size and not 1 / _LARGEST < size < _LARGEST:
        raise InputError(
            Note(
                "not_rescalable",
                "The values of “{feature}” are too large or too small to be put in other units.",
                feature=data.schema.names[0],
            )
        )


def change_of_units(values: Floats, factor: float, offset: float = 0) -> Rescaling:
    """x ↦ factor × x + offset, without the float noise that would lengthen every threshold."""
    decimals = _FLOAT_DIGITS - 1 - floor(log10(np.abs(values * factor + offset).max() or 1))
    formula = f"{factor:g} × {{}}" + (f" + {offset:g}" if offset else "")
    return Rescaling(formula, lambda x: (x * factor + offset).round(decimals))


def logarithm(values: Floats) -> Rescaling:
    """x ↦ ln(x + shift), where the shift is 0 if it can be, to as few decimals as keep the values apart."""
    power = floor(log10(np.ptp(values) or 1)) - 1
    shift = 0.0 if values.min() > 0 else float(f"{1 - floor(values.min() / 10.0**power)}e{power}")
    logs = np.unique(np.log(values + shift))
    enough = (d for d in range(4, _FLOAT_DIGITS) if len(np.unique(logs.round(d))) == len(logs))
    decimals = next(enough, _FLOAT_DIGITS + 2)
    formula = f"ln({{}} + {exact(shift)})" if shift else "ln({})"
    return Rescaling(formula, lambda x: np.log(x + shift).round(decimals))


@dataclass(frozen=True, eq=False)
class Rescaled:
    """A tree grown again on rescaled data, and how it differs from the first."""

    data: Dataset
    tree: Tree
    moved_rows: int  # training rows that are now in another leaf
    changed_points: Floats  # new points, in the first units, that now get another answer


def regrow(data: Dataset, tree: Tree, rescaling: Rescaling, points: Floats, max_leaves: int) -> Rescaled:
    new_data = rescaling.of_data(data)
    new_tree = grow_to(new_data, max_leaves)
    moved = leaf_of(new_tree, new_data.X) != leaf_of(tree, data.X)
    before, after = predict(tree, points), predict(new_tree, rescaling.of_rows(points))
    # Summing a leaf's targets in another order can change the last digit of their mean.
    changed = np.abs(after - before) > (0 if data.schema.classes else 1e-9 * np.ptp(data.y))
    return Rescaled(new_data, new_tree, int(moved.sum()), points[changed])


def new_points(data: Dataset, count: int) -> Floats:
    """Points spread at random, the same ones every time, over the box that holds the data."""
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    share = np.random.default_rng(0).random((count, data.X.shape[1]))
    return np.asarray(((1 - share) * low + share * high).clip(low, high))
