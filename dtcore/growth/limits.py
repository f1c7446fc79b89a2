"""The settings that stop a tree from growing, with scikit-learn's names and meanings."""

from dataclasses import dataclass
from math import log2, sqrt
from numbers import Integral, Real

import numpy as np

from dtcore.arrays import Ints
from dtcore.checks import check_number, check_whole


@dataclass(frozen=True)
class Limits:
    """A whole number counts rows or features; a float is a share of them."""

    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    min_weight_fraction_leaf: float = 0.0
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    max_features: float | str | None = None

    def __post_init__(self) -> None:
        for name, least in (("max_depth", 0), ("max_leaf_nodes", 1)):
            if getattr(self, name) is not None:
                check_whole(name, getattr(self, name), least)
        _check_count_or_share("min_samples_split", self.min_samples_split, 2)
        _check_count_or_share("min_samples_leaf", self.min_samples_leaf, 1)
        check_number("min_weight_fraction_leaf", self.min_weight_fraction_leaf, 0, 0.5)
        check_number("min_impurity_decrease", self.min_impurity_decrease, 0)
        if self.max_features not in (None, "sqrt", "log2"):
            _check_count_or_share("max_features", self.max_features, 1)

    def rows_to_split(self, n_rows: Ints) -> Ints:
        """min_samples_split as a count, for trees grown on these numbers of rows."""
        return np.maximum(_as_count(self.min_samples_split, n_rows), 2)

    def rows_per_leaf(self, n_rows: Ints) -> Ints:
        return _as_count(self.min_samples_leaf, n_rows)

    def features_per_node(self, n_features: int) -> int:
        match self.max_features:
            case None:
                count: float = n_features
            case str(rule):
                count = sqrt(n_features) if rule == "sqrt" else log2(n_features)
            case amount:
                count = amount if isinstance(amount, Integral) else amount * n_features
        return min(max(int(count), 1), n_features)


def _check_count_or_share(name: str, value: object, least: int) -> None:
    if isinstance(value, Integral) or not (isinstance(value, Real) and 0 < float(value) <= 1):
        check_whole(name, value, least)


def _as_count(amount: float, n_rows: Ints) -> Ints:
    count = np.full(len(n_rows), amount) if isinstance(amount, Integral) else np.ceil(amount * n_rows)
    return np.asarray(count, dtype=np.intp)
