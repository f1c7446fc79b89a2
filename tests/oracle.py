"""CART the slow, obvious way: try every split of every node. The fast core must agree with it."""

from itertools import combinations
from math import inf, log2

import numpy as np
import pandas as pd

from dtcore.data.dataset import Dataset
from dtcore.tree.routing import visits

CLASS_CRITERIA = ("gini", "entropy")
CRITERIA = (*CLASS_CRITERIA, "squared_error", "absolute_error")


def impurity(criterion, y, weight):
    if criterion == "squared_error":
        return np.average((y - np.average(y, weights=weight)) ** 2, weights=weight)
    if criterion == "absolute_error":
        return min(np.average(abs(y - centre), weights=weight) for centre in y)
    shares = [weight[y == label].sum() / weight.sum() for label in set(y)]
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * log2(p) for p in shares)


def divisions(values, categorical):
    """Every way to part one column, as masks of the left rows, in the order that settles ties."""
    blank = np.isnan(values)
    if categorical:
        values = np.where(blank, inf, values)
        first, *others = sorted(set(values))
        for rest in sorted(rest for size in range(len(others)) for rest in combinations(others, size)):
            yield np.isin(values, [first, *rest])
        return
    distinct = sorted(set(values[~blank]))
    for value in distinct[:-1]:
        yield values <= value
        if blank.any():
            yield (values <= value) | blank
    if distinct and blank.any():
        yield ~blank


def candidates(data, criterion, min_rows=1, min_weight=0.0):
    """(feature, left mask, gain) of every allowed split."""
    y, weight = data.y, data.weight
    before = impurity(criterion, y, weight)
    for index, feature in enumerate(data.schema.features):
        for left in divisions(data.X[:, index], feature.is_categorical):
            sides = (left, ~left)
            if all(side.sum() >= min_rows and weight[side].sum() >= min_weight for side in sides):
                after = sum(weight[side].sum() * impurity(criterion, y[side], weight[side]) for side in sides)
                yield index, left, before - after / weight.sum()


def grow(data, criterion, rows, depth, **minimums):
    """The rows of every node, in reading order."""
    here = data.take(rows)
    found = list(candidates(here, criterion, **minimums)) if depth and len(set(here.y)) > 1 else []
    if not found:
        return [rows.tolist()]
    enough = max(gain for *_, gain in found) - 1e-10 * impurity(criterion, here.y, here.weight)
    left = next(left for _, left, gain in found if gain >= enough)
    below = [grow(data, criterion, rows[side], depth - 1, **minimums) for side in (left, ~left)]
    return [rows.tolist(), *below[0], *below[1]]


def rows_by_node(tree, data):
    """The same for a tree of the core."""
    passed = visits(tree, data.X)
    return [sorted(passed.row[passed.node == node].tolist()) for node in tree.depth_first()]


def awkward_data(seed, criterion, n_rows=40):
    """A small table full of ties, with categories, and by turns blanks, weights and three classes."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "steps": rng.integers(0, 5, n_rows) * 0.1,
            "colour": rng.choice(list("abcde"), n_rows),
            "size": rng.normal(size=n_rows).round(2),
            "flag": rng.choice(["no", "yes"], n_rows),
        }
    )
    if seed % 2:
        frame = frame.mask(rng.random(frame.shape) < 0.2)
    weight = rng.choice([0.1, 1.0, 2.7], n_rows) if seed % 4 >= 2 else None
    if criterion in CLASS_CRITERIA:
        return Dataset.from_frame(
            frame, rng.integers(0, 2 + (seed % 3 == 0), n_rows), "classification", weight
        )
    return Dataset.from_frame(frame, rng.integers(0, 8, n_rows) * 0.3, "regression", weight)
