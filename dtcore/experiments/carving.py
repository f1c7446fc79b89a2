"""How a tree's partition of the plane grows, and what turning or rescaling the data does to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import cos, floor, log10, radians, sin

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature
from dtcore.learners.cart import cart_for
from dtcore.tree.phrases import exact
from dtcore.tree.routing import leaf_of, predict
from dtcore.tree.scores import node_losses
from dtcore.tree.tree import ROOT, Tree

_TURNED_DECIMALS = 4
_FLOAT_DIGITS = 14


def growth_scores(tree: Tree, data: Dataset, order: Sequence[int]) -> Floats:
    """The accuracy, or R², on `data` before any split and after each of the splits in `order`."""
    losses = node_losses(tree, data)
    in_children = tree.child_sums(losses.as_leaf)
    saved = (losses.as_leaf - in_children)[list(order)]
    return losses.score(losses.as_leaf[ROOT] - np.append(0, saved.cumsum()))


def turned(data: Dataset, degrees: float) -> Dataset:
    """Two features turned anticlockwise about their middle: (u cos θ − v sin θ, u sin θ + v cos θ).

    A turn mixes the features, so each is first brought to about ±1. Dividing by a power of two leaves
    features that are already of that size as they are.
    """
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    reach = np.where(high > low, (high - low) / 2, 1)
    u, v = ((data.X - (low + high) / 2) / 2 ** np.round(np.log2(reach))).T
    cosine, sine = cos(radians(degrees)), sin(radians(degrees))
    X = np.column_stack([u * cosine - v * sine, u * sine + v * cosine]).round(_TURNED_DECIMALS)
    return replace(data, schema=replace(data.schema, features=(Feature("u"), Feature("v"))), X=X)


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


def grow_to(data: Dataset, max_leaves: int) -> Tree:
    return cart_for(data.schema, max_leaf_nodes=max_leaves).fit_dataset(data).tree_


def new_points(data: Dataset, count: int) -> Floats:
    """Points spread at random, the same ones every time, over the box that holds the data."""
    return np.random.default_rng(0).uniform(data.X.min(axis=0), data.X.max(axis=0), (count, data.X.shape[1]))
