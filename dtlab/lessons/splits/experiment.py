"""Where would another criterion have split a node differently?"""

import numpy as np

from dtcore.arrays import TOLERANCE, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import Criterion
from dtcore.growth.levelwise.grower import Cart
from dtcore.growth.limits import Limits
from dtcore.tree.routing import visits
from dtcore.tree.tree import ROOT, Tree


def disputed_nodes(tree: Tree, data: Dataset, rival: Criterion, nodes: Ints) -> Ints:
    """Those of these split nodes at which `rival` scores some other split strictly higher than the tree's."""
    if not len(nodes):
        return nodes
    passed = visits(tree, data.X)
    weight = data.weight[passed.row] * passed.weight
    as_grown = rival.summarise(data.y[passed.row], weight, passed.node, len(tree))
    burden = as_grown.weight * as_grown.impurity
    left_by_tree = tree.child_sums(burden)[nodes]
    rows = np.array([np.bincount(passed.row, weight * (passed.node == node), len(data)) for node in nodes])
    stumps = Cart(rival, Limits(max_depth=1)).grow_many(data, rows.astype(np.float64))
    left_by_rival = np.array([stump.risk[stump.leaves].sum() * stump.weight[ROOT] for stump in stumps])
    return nodes[left_by_rival < left_by_tree - TOLERANCE * burden[nodes]]
