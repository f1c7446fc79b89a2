"""Draw rows at random. Draws start from the rows sorted by content, so a file's order changes no result."""

import numpy as np

from dtcore.arrays import Bools, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import content_order


def bootstrap_counts(data: Dataset, weight: Floats, shape: tuple[int, int], rng: np.random.Generator) -> Ints:
    """Samples × rows: how often each row comes up, for `shape` = (samples, draws with replacement in each).

    A row's chance is in proportion to its weight. If n rows are equally likely and there are n draws, a row
    is missed with probability (1 − 1/n)ⁿ, about 37%.
    """
    rows, n_samples = content_order(data), shape[0]
    chances = None if (weight == weight[0]).all() else weight[rows] / weight.sum()
    drawn = rng.choice(rows, shape, p=chances) + len(data) * np.arange(n_samples)[:, None]
    return np.bincount(drawn.ravel(), minlength=n_samples * len(data)).reshape(n_samples, len(data))


def subsamples(data: Dataset, shape: tuple[int, int], rng: np.random.Generator) -> Bools:
    """Samples × rows: the rows in each, for `shape` = (samples, draws without replacement in each)."""
    rows, (n_samples, n_draws) = content_order(data), shape
    chosen = np.empty((n_samples, len(data)), dtype=bool)
    chosen[:, rows] = rng.permuted(np.tile(np.arange(len(data)) < n_draws, (n_samples, 1)), axis=1)
    return chosen
