"""Small regression trees grown one after another on the same rows, each with a target of its own."""

from dataclasses import replace

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtcore.growth.criteria import SquaredError
from dtcore.growth.levelwise.cart import Cart
from dtcore.growth.levelwise.level import Samples, sort_rows
from dtcore.growth.levelwise.sweep import Sweeper
from dtcore.growth.limits import Limits
from dtcore.pruning.weakest_link import prune
from dtcore.tree.routing import leaf_of
from dtcore.tree.tree import Tree


class Series:
    """Makes each tree in full, cuts it back if asked to, and sends all the rows down it."""

    def __init__(self, data: Dataset, limits: Limits, ccp_alpha: float, rng: np.random.Generator) -> None:
        self.data = replace(data, schema=Schema(data.schema.features, "residual"))
        self.cart, self.ccp_alpha = Cart(SquaredError(), limits, rng), ccp_alpha
        self.sorted_rows = sort_rows(data)
        self._trees: list[Tree] = []

    def grow(self, y: Floats, weight: Floats) -> Ints:
        """Add a tree, and return the leaf of every row, those of weight 0 too."""
        tree = self.cart.grow(replace(self.data, y=y, weight=weight), self.sorted_rows)
        self._trees.append(prune(tree, self.ccp_alpha) if self.ccp_alpha else tree)
        return leaf_of(self._trees[-1], self.data.X)

    def trees(self) -> list[Tree]:
        return self._trees


class QuickSeries:
    """For trees that use all the rows and keep all their splits, so that growing them finds each row's leaf.

    Making the `Tree`s can then wait, and be done for all of them at once.
    """

    def __init__(self, data: Dataset, limits: Limits, rng: np.random.Generator) -> None:
        samples = Samples(replace(data, schema=Schema(data.schema.features, "residual")), data.weight[None])
        self.sweeper = Sweeper(SquaredError(), limits, samples, rng)

    def grow(self, y: Floats, weight: Floats) -> Ints:
        self.sweeper.samples.y = y
        return self.sweeper.sweep()

    def trees(self) -> list[Tree]:
        return self.sweeper.trees()
