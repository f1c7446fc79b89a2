"""Draw rows at random. Draws start from the rows sorted by content, so a file's order changes no result."""

from collections.abc import Iterator

import numpy as np

from dtcore.arrays import Bools, Floats, Ints
from dtcore.data.copies import originals_of
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import content_order


def bootstrap_counts(data: Dataset, weight: Floats, shape: tuple[int, int], rng: np.random.Generator) -> Ints:
    """Samples × rows: how often each row comes up, for `shape` = (samples, draws with replacement in each).

    A row's chance is in proportion to its weight. If n rows are equally likely and there are n draws, a row
    is missed with probability (1 − 1/n)ⁿ, about 37%.

    A row and its copies are drawn as one, or a row that is out of the bag would have its twin inside.
    """
    firsts, original = originals_of(data)
    if len(firsts) == len(data):
        return _draw(data, weight, shape, rng)
    n_draws = max(1, round(shape[1] * len(firsts) / len(data)))
    mean_weight = np.bincount(original, weight) / np.bincount(original, weight > 0).clip(min=1)
    counts = _draw(data.take(firsts), mean_weight, (shape[0], n_draws), rng)
    return np.asarray(counts[:, original] * (weight > 0))


def _draw(data: Dataset, weight: Floats, shape: tuple[int, int], rng: np.random.Generator) -> Ints:
    rows, n_samples = content_order(data), shape[0]
    chances = None if (weight == weight[0]).all() else weight[rows] / weight.sum()
    drawn = rng.choice(rows, shape, p=chances) + len(data) * np.arange(n_samples)[:, None]
    return np.bincount(drawn.ravel(), minlength=n_samples * len(data)).reshape(n_samples, len(data))


def subsamples(data: Dataset, share: float, rng: np.random.Generator) -> Iterator[Bools]:
    """Without end: marks on `share` of the rows that have any weight, drawn without replacement."""
    rows = content_order(data)
    rows = rows[data.weight[rows] > 0]
    while True:
        chosen = np.zeros(len(data), dtype=bool)
        chosen[rng.permutation(rows)[: max(1, int(share * len(rows)))]] = True
        yield chosen
