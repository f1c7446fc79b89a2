"""The canvas beside the tree that is grown from it, and the tree of the typed table."""

from dataclasses import replace

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.learners.cart import TreeClassifier, cart_for
from dtcore.tree.tree import Tree
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.palette import class_swatches, legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.figures.tree import deepening, describe_tree, tree_panel
from dtlab.lessons.draw.experiment import CLASSES, DECIMALS, FEATURES, MAX_POINTS, SIDE
from dtlab.shell.cache import cached
from dtlab.stage import Nesting, Panel, PerStep, Row, Scene, SketchPanel, Steps, Text, TextPanel, Words
from dtlab.text import wording
from dtlab.text.translate import _

DEPTHS = range(1, 9)
_PLANE = Plane(FeatureAxis(FEATURES[0], 0, SIDE), FeatureAxis(FEATURES[1], 0, SIDE))


@cached
def canvas_scene(data: Dataset, received: int) -> Scene:
    tree = TreeClassifier().fit_dataset(data).tree_ if len(data) else None
    nesting = None if tree is None else _by_depth(tree)
    picture = partition_panel(data, tree, nesting=nesting, plane=_PLANE)
    x, y = (replace(each.axis, decimals=DECIMALS) for each in (_PLANE.x, _PLANE.y))
    pens = class_swatches(replace(data.schema, classes=CLASSES))
    canvas = SketchPanel(
        **vars(replace(picture, x=x, y=y)), pens=pens, received=received, most_points=MAX_POINTS
    )
    beside: Panel = TextPanel(lines=[_("The tree will grow here.")])
    if tree is not None:
        beside = tree_panel(tree, nesting=nesting)
    return Scene(
        title=_("A tree on points drawn by hand"),
        layout=Row(canvas, beside),
        steps=Steps(_("Maximum depth"), [*map(str, DEPTHS), _("no limit")], start=len(DEPTHS)),
        caption=_("The canvas is empty. Click or drag on it.") if tree is None else _caption(tree),
        height=430,
    )


def _by_depth(tree: Tree) -> Nesting:
    """Step k is depth k + 1, and the last step the whole tree."""
    return replace(deepening(tree), start=np.minimum(tree.depth, len(DEPTHS)))


def _caption(tree: Tree) -> Words:
    right = tree.value.max(axis=1)
    limits = [*DEPTHS, tree.max_depth]
    leaves = [tree.is_leaf_within(limit) for limit in limits]
    sentence = _("With <b>{leaves}</b> the tree gets {right} of your {count} points right.")
    if tree.n_rows[0] >= MAX_POINTS:
        sentence += " " + _("The canvas is full: erase some points to draw more.")
    return Text(
        sentence,
        leaves=PerStep([wording.leaves(int(each.sum())) for each in leaves]),
        right=PerStep([wording.number(right[each].sum()) for each in leaves]),
        count=str(tree.n_rows[0]),
    )


@cached
def table_scene(data: Dataset) -> Scene:
    tree = cart_for(data.schema).fit_dataset(data).tree_
    return Scene(
        title=_("A tree on a typed table"),
        layout=tree_panel(tree, data),
        caption=describe_tree(tree),
        legend=legend_of(data),
        height=440,
    )
