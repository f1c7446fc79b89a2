"""The same CART on categories as they are, and on one 0/1 column for each."""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import assign_folds
from dtcore.data.schema import Feature
from dtcore.experiments.rivals.depths import scores_by_depth
from dtcore.learners.cart import TreeClassifier
from dtcore.tree.tree import Tree

DEEPEST, N_FOLDS = 8, 5


@dataclass(frozen=True, eq=False)
class DepthCurve:
    """The tree on all the rows, and the cross-validated accuracy at each depth from 0 to DEEPEST."""

    tree: Tree
    accuracy: Floats


def one_hot(data: Dataset) -> Dataset:
    """A column named "feature_category" for each category. A blank is 0 in all of them."""
    features, columns = [], []
    for feature, values in zip(data.schema.features, data.X.T, strict=True):
        if feature.is_categorical:
            features += [Feature(f"{feature.name}_{category}") for category in feature.categories]
            columns += [values == code for code in range(len(feature.categories))]
        else:
            features.append(feature)
            columns.append(values)
    schema = replace(data.schema, features=tuple(features))
    return replace(data, schema=schema, X=np.column_stack(columns).astype(np.float64))


def native_and_one_hot(data: Dataset) -> tuple[DepthCurve, DepthCurve]:
    """Both are scored on the same folds."""
    tested = assign_folds(data, N_FOLDS) == np.arange(N_FOLDS)[:, None]
    curves = []
    for rows in (data, one_hot(data)):
        used = np.vstack([np.ones(len(data), dtype=bool), ~tested])
        tree, *fold_trees = TreeClassifier(max_depth=DEEPEST).grow_unpruned(rows, used)
        scores = [
            scores_by_depth(each, rows.take(test), DEEPEST)
            for each, test in zip(fold_trees, tested, strict=True)
        ]
        curves.append(DepthCurve(tree, np.mean(scores, axis=0)))
    return curves[0], curves[1]
