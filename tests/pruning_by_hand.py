"""A Gini tree on numbers with two classes, grown and pruned by the definitions. It uses none of the core."""

from dataclasses import dataclass, replace

import numpy as np

CLOSE = 1e-10


@dataclass(frozen=True)
class Node:
    answer: int
    impurity_sum: float
    feature: int = 0
    threshold: float = 0.0
    children: tuple = ()

    def as_leaf(self):
        return replace(self, children=())

    def nodes(self):
        return [self, *(node for child in self.children for node in child.nodes())]

    def leaves(self):
        return [node for node in self.nodes() if not node.children]

    def sides(self, X, y):
        left = X[:, self.feature] <= self.threshold
        return [(child, X[side], y[side]) for child, side in zip(self.children, (left, ~left), strict=True)]

    def n_right(self, X, y):
        if not self.children:
            return int((y == self.answer).sum())
        return sum(child.n_right(*rows) for child, *rows in self.sides(X, y))


def gini_sum(y):
    return 2 * y.sum() * (len(y) - y.sum()) / len(y)


def grow(X, y):
    leaf = Node(int(y.mean() > 0.5), gini_sum(y))
    if not leaf.impurity_sum:
        return leaf
    cuts = []
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        # Rounded, since a new row may lie exactly on a midpoint.
        for threshold in ((values[:-1] + values[1:]) / 2).round(10):
            left = column <= threshold
            cuts.append((gini_sum(y[left]) + gini_sum(y[~left]), feature, threshold, left))
    least = min(cut[0] for cut in cuts)
    _after, feature, threshold, left = next(cut for cut in cuts if cut[0] <= least + CLOSE)
    children = grow(X[left], y[left]), grow(X[~left], y[~left])
    return replace(leaf, feature=feature, threshold=threshold, children=children)


def prune(node, price):
    """The smallest of the subtrees with the least impurity + price × leaves."""
    branch = replace(node, children=tuple(prune(child, price) for child in node.children))
    cost = sum(leaf.impurity_sum + price for leaf in branch.leaves())
    return node.as_leaf() if node.impurity_sum + price <= cost + CLOSE else branch


def path(tree):
    """Each (price of a leaf, tree), cutting the weakest link until only the root is left."""
    steps = [(0.0, prune(tree, 0))]
    while (tree := steps[-1][1]).children:
        price = min(
            (node.impurity_sum - sum(leaf.impurity_sum for leaf in node.leaves())) / (len(node.leaves()) - 1)
            for node in tree.nodes()
            if node.children
        )
        steps.append((price, prune(tree, price)))
    return steps


def cross_validated_path(X, y, folds):
    """Each (tree, accuracy). A fold's tree is pruned at the geometric middle of the step's alphas."""
    prices, trees = zip(*path(grow(X, y)), strict=True)
    alphas = np.array(prices) / len(y)
    middles = [*np.sqrt(alphas[:-1] * alphas[1:]), np.inf]
    scores = []
    for held in (folds == fold for fold in np.unique(folds)):
        tree = grow(X[~held], y[~held])
        pruned = (prune(tree, alpha * (~held).sum()) for alpha in middles)
        scores.append([each.n_right(X[held], y[held]) / held.sum() for each in pruned])
    return list(zip(trees, np.mean(scores, axis=0), strict=True))


def stop_early(node, X, y):
    one_split = replace(node, children=tuple(child.as_leaf() for child in node.children))
    if one_split.n_right(X, y) <= node.as_leaf().n_right(X, y):
        return node.as_leaf()
    return replace(node, children=tuple(stop_early(*side) for side in node.sides(X, y)))


def reduced_error_prune(node, X, y):
    if not node.children:
        return node
    branch = replace(node, children=tuple(reduced_error_prune(*side) for side in node.sides(X, y)))
    return branch if branch.n_right(X, y) > node.as_leaf().n_right(X, y) else node.as_leaf()
