"""Let some classes count for more than others."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dtcore.arrays import Floats
from dtcore.checks import check_number
from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note

ClassWeight = Mapping[Any, float] | str | None


def weighted_by_class(data: Dataset, weights: Floats, class_weight: ClassWeight) -> Floats:
    """Multiply each tree's row weights (trees × rows) by the weight of each row's class.

    "balanced" gives class k the weight n / (classes × nₖ), counting the rows that the tree trains on.
    """
    if class_weight is None:
        return weights
    classes = data.schema.classes
    if class_weight == "balanced":
        counts = np.array([np.bincount(data.y[own > 0], minlength=len(classes)) for own in weights])
        present = np.count_nonzero(counts, axis=1, keepdims=True)
        factors = counts.sum(axis=1, keepdims=True) / (present * np.maximum(counts, 1))
        return np.asarray(weights * factors[:, data.y])
    if not isinstance(class_weight, Mapping):
        raise InputError(
            Note("bad_class_weight", "class_weight must be “balanced” or give a weight per class.")
        )
    for label, factor in class_weight.items():
        check_number("class_weight", factor, 0, 1e30)
        # A fold may lack a class, so a spare label is only suspect when some class has no weight.
        if label not in classes and not set(classes) <= set(class_weight):
            raise InputError(
                Note("unknown_class", "class_weight names “{label}”, which is not a class.", label=label)
            )
    weighted = weights * np.array([class_weight.get(label, 1.0) for label in classes])[data.y]
    if not weighted.any(axis=1).all():
        raise InputError(Note("no_weight", "class_weight leaves no row with any weight."))
    return np.asarray(weighted)
