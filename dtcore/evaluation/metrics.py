"""Scores of answers against the truth. A ratio with nothing to divide by is 0, as in scikit-learn."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.tree.scores import row_losses, score_from_loss


@dataclass(frozen=True, eq=False)
class ClassMetrics:
    """`confusion[i, j]` counts the rows of class i that were answered j. The rest have an entry per class."""

    confusion: Ints
    # Rows of a class that the schema lacks have no line in `confusion`, but are wrong answers all the same.
    answered: Ints

    @property
    def support(self) -> Ints:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.answered.sum())

    @property
    def precision(self) -> Floats:
        """Of the rows answered k, the share that are k."""
        return self.confusion.diagonal() / np.maximum(self.answered, 1)

    @property
    def recall(self) -> Floats:
        """Of the rows that are k, the share answered k."""
        return self.confusion.diagonal() / np.maximum(self.support, 1)

    @property
    def f1(self) -> Floats:
        """2 · precision · recall / (precision + recall)."""
        return np.asarray(2 * self.confusion.diagonal() / np.maximum(self.answered + self.support, 1))


class NumberMetrics(NamedTuple):
    mae: float
    rmse: float
    r2: float


def class_metrics(y: Ints, answers: Ints, n_classes: int) -> ClassMetrics:
    """Compare encoded classes."""
    cells = (y * n_classes + answers)[y >= 0]
    confusion = np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)
    return ClassMetrics(confusion, np.bincount(answers, minlength=n_classes))


def number_metrics(y: Floats, answers: Floats) -> NumberMetrics:
    """The mean absolute error, the root mean squared error, and R² = 1 − mean squared error / variance."""
    squared = np.mean((y - answers) ** 2)
    r2 = score_from_loss(np.asarray(squared), float(np.var(y - y[0])))
    return NumberMetrics(float(np.abs(y - answers).mean()), float(np.sqrt(squared)), float(r2))


def wrong_rows(data: Dataset, answers: NDArray[Any]) -> Ints:
    """The rows answered wrongly; for numbers, the largest error first."""
    losses = row_losses(data.y, answers, data)
    return np.argsort(-losses, kind="stable")[: np.count_nonzero(losses)]
