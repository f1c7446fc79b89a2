"""From "these rows go left" to the split that CART would write for it."""

from math import inf

import numpy as np

from dtcore.arrays import Bools
from dtcore.data.dataset import Dataset
from dtcore.growth.midpoints import threshold_between
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, ThresholdSplit, heavier_side


def split_parting(data: Dataset, feature: int, left: Bools) -> ThresholdSplit | CategorySplit:
    """What it has not seen joins the heavier child. ValueError if the feature cannot part the rows so."""
    if left.all() or not left.any():
        raise ValueError("A split leaves rows on both sides.")
    values, kind = data.X[:, feature], data.schema.features[feature].kind
    blank = np.isnan(values)
    lefts, rights = values[left & ~blank], values[~left & ~blank]
    heavier = int(heavier_side(data.weight[left].sum(), data.weight[~left].sum()))
    saw_missing = bool(blank.any())
    missing = (LEFT if left[blank].any() else RIGHT) if saw_missing else heavier
    if kind == "category":
        groups = tuple(tuple(np.unique(side).astype(np.intp).tolist()) for side in (lefts, rights))
        # "Is it missing?" must answer no for any value, a new one too.
        return CategorySplit(feature, groups, heavier if all(groups) else 1 - missing, missing, saw_missing)
    if not len(lefts) or lefts.max() >= rights.min(initial=inf):
        raise ValueError("A threshold sends the lower values left.")
    threshold = threshold_between(float(lefts.max()), float(rights.min(initial=inf)), kind)
    return ThresholdSplit(feature, threshold, missing, saw_missing)
