"""The exact regions of a tree on two numeric features, whether its cuts are slanted or not."""

from math import isfinite

import numpy as np

from dtcore.arrays import Floats
from dtcore.tree.conditions import Condition, HalfSpace, Interval, weighted_sum
from dtcore.tree.tree import ROOT, Tree


def node_polygons(tree: Tree, box: tuple[float, float, float, float]) -> list[Floats]:
    """Each node's corners (corners × 2, anticlockwise) within box = (left, right, bottom, top)."""
    left, right, bottom, top = box
    polygons = [np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=np.float64)]
    for node in range(ROOT + 1, len(tree)):
        corners = polygons[tree.parent[node]]
        for side in _sides(tree.condition(node)):
            corners = _clip(corners, side)
        polygons.append(corners)
    return polygons


def _clip(corners: Floats, side: HalfSpace) -> Floats:
    """The part of a convex polygon on one side of a line: its corners there, and where its edges cross."""
    beyond = (weighted_sum(corners, side.features, side.weights) - side.threshold) * (-1 if side.above else 1)
    kept = []
    for here in range(len(corners)):
        following = (here + 1) % len(corners)
        if beyond[here] <= 0:
            kept.append(corners[here])
        if np.sign(beyond[here]) * np.sign(beyond[following]) < 0:
            along = beyond[here] / (beyond[here] - beyond[following])
            kept.append(corners[here] + along * (corners[following] - corners[here]))
    return np.array(kept if len(kept) > 2 else []).reshape(-1, 2)


def _sides(condition: Condition) -> list[HalfSpace]:
    if isinstance(condition, HalfSpace):
        return [condition]
    if not isinstance(condition, Interval):
        raise ValueError("Categories have no polygons.")
    bounds = ((condition.low, True), (condition.high, False))
    # "Is missing" has the bound low = ∞, which leaves nothing; the other infinite bounds cut nothing off.
    return [
        HalfSpace((condition.feature,), (1.0,), bound, above)
        for bound, above in bounds
        if isfinite(bound) or (above and bound > 0)
    ]
