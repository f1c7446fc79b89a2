"""Pictures of trees whose cuts are slanted."""

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.tree.polygons import node_polygons
from dtcore.tree.tree import Tree
from dtlab.figures.partition import Plane, regions_of
from dtlab.stage import Curve, Nesting
from dtlab.stage.panels.partition import Regions
from dtlab.stage.theme import INK


def polygon_regions(tree: Tree, data: Dataset, plane: Plane, nesting: Nesting | None = None) -> Regions:
    """The exact regions of a tree on the two features of `data`."""
    polygons = node_polygons(tree, plane.box)
    shapes = [[[(x, y) for x, y in corners.tolist()]] if len(corners) else [] for corners in polygons]
    return regions_of(tree, data, plane, nesting, shapes)


def outlines(tree: Tree, plane: Plane) -> Curve:
    """The borders of the leaves, to lay over a heat map."""
    polygons = node_polygons(tree, plane.box)
    loops = [np.vstack([polygons[leaf], polygons[leaf][:1], [np.nan] * 2]) for leaf in tree.leaves]
    x, y = np.vstack(loops).T
    return Curve(x, y, color=INK, width=1, opacity=0.45)
