"""The same rows at every angle: a slanted border costs a staircase."""

from dataclasses import dataclass, replace
from math import cos, radians, sin

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature
from dtcore.experiments.partitions.carving import grow_to
from dtcore.tree.scores import score_tree
from dtcore.tree.tree import Tree

ANGLES = range(0, 91, 5)
MOST_LEAVES = 40

_TURNED_DECIMALS = 4
_SCORE_DECIMALS = 9


def turned(data: Dataset, degrees: float) -> Dataset:
    """Two features turned anticlockwise about their middle: (u cos θ − v sin θ, u sin θ + v cos θ).

    A turn mixes the features, so each is first brought to about ±1. Dividing by a power of two leaves
    features that are already of that size as they are.
    """
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    # Halved first, since the sum or the difference of two floats may be too large for one.
    middle, reach = low / 2 + high / 2, high / 2 - low / 2
    power = np.round(np.log2(np.where(reach > 0, reach, 1))).astype(np.intp)
    u, v = np.ldexp(data.X - middle, -power).T
    cosine, sine = cos(radians(degrees)), sin(radians(degrees))
    X = np.column_stack([u * cosine - v * sine, u * sine + v * cosine]).round(_TURNED_DECIMALS)
    return replace(data, schema=replace(data.schema, features=(Feature("u"), Feature("v"))), X=X)


@dataclass(frozen=True, eq=False)
class Turns:
    """One entry for each of ANGLES."""

    data: list[Dataset]
    trees: list[Tree]
    scores: list[float]

    @property
    def leaves(self) -> list[int]:
        return [tree.n_leaves for tree in self.trees]

    @property
    def all_fit(self) -> bool:
        """Whether no tree was stopped by the limit, so that their sizes can be compared."""
        return max(self.leaves) < MOST_LEAVES

    @property
    def easiest(self) -> list[int]:
        """The places of the angles with the fewest leaves or, if some tree was stopped, the best score."""
        errors = [round(-score, _SCORE_DECIMALS) for score in self.scores]
        costs = list(zip(*((self.leaves, errors) if self.all_fit else (errors, self.leaves)), strict=True))
        return [place for place, cost in enumerate(costs) if cost == min(costs)]


def turn_through_angles(data: Dataset) -> Turns:
    views = [turned(data, angle) for angle in ANGLES]
    trees = [grow_to(view, MOST_LEAVES) for view in views]
    scores = [score_tree(tree, view) for view, tree in zip(views, trees, strict=True)]
    return Turns(views, trees, scores)
