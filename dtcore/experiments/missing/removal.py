"""Three reasons why a value can be missing."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.learners.cart import TreeClassifier

Cause = Literal["random", "column", "answer"]

# How many times likelier the most exposed row is to lose its value than the least.
_COLUMN_ODDS, ANSWER_ODDS = 100, 10


@dataclass(frozen=True)
class Removal:
    """Values of `column` go missing at random, where `driver` is high, or in the class `marked`."""

    column: int
    driver: int
    marked: int
    cause: Cause = "random"
    seed: int = 0

    def apply(self, data: Dataset, share: float) -> Dataset:
        """Blank this share of the column's values. A larger share blanks the same cells and more."""
        waits = np.random.default_rng(self.seed).exponential(size=len(data)) / self._exposure(data)
        filled = np.flatnonzero(~np.isnan(data.X[:, self.column]))
        X = data.X.copy()
        X[filled[np.argsort(waits[filled])[: round(share * len(filled))]], self.column] = np.nan
        return replace(data, X=X)

    def _exposure(self, data: Dataset) -> Floats:
        if self.cause == "answer":
            return np.where(data.y == self.marked, ANSWER_ODDS, 1.0)
        if self.cause == "column":
            ranks = pd.Series(data.X[:, self.driver]).rank(pct=True).fillna(0.5).to_numpy()
            return np.asarray(_COLUMN_ODDS**ranks)
        return np.ones(len(data))


def columns_by_use(data: Dataset) -> list[int]:
    """The features, from the one whose loss a small tree would feel most."""
    importances = TreeClassifier(max_depth=3).fit_dataset(data).feature_importances_
    return [int(column) for column in np.argsort(-importances, kind="stable")]


def commonest_class(data: Dataset) -> int:
    return int(np.bincount(data.y).argmax())
