"""Columns that alone nearly give the answer, as one filled in after the fact would."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.copies import originals_of
from dtcore.data.dataset import Dataset

_FEWEST_ROWS = 20
_SAMPLED_ROWS = 5_000
_UNEXPLAINED_SHARE = 0.05
# A class of a few rows can sit at one end of a column by chance.
_FEWEST_DISAGREEMENTS = 8


def possible_leaks(data: Dataset) -> list[str]:
    if len(data) < _FEWEST_ROWS or len(data.schema.features) < 2:
        return []
    # Shuffled, so that a file sorted by its target does not lend that order to rows with equal values.
    # A copy of a row would agree with its neighbour in every column.
    sample = data.take(np.random.default_rng(0).permutation(originals_of(data)[0])[:_SAMPLED_ROWS])
    if len(sample) < _FEWEST_ROWS:
        return []
    return [
        feature.name
        for column, feature in enumerate(data.schema.features)
        if _unexplained_share(sample, column) <= _UNEXPLAINED_SHARE
    ]


def _unexplained_share(data: Dataset, column: int) -> float:
    """How much neighbours in this column disagree about the answer, relative to two rows picked at random.

    Two random rows differ in class with probability 1 − Σp², and in value by a mean square of 2·variance.
    """
    order = np.argsort(data.X[:, column], kind="stable")
    values, answers = np.nan_to_num(data.X[order, column], nan=np.inf), data.y[order]
    is_categorical = data.schema.features[column].is_categorical
    pairs = values[1:] == values[:-1] if is_categorical else np.ones(len(data) - 1, dtype=bool)
    if 2 * pairs.sum() < len(data):
        return 1.0
    steps: Floats = np.diff(answers)[pairs]
    if data.schema.task == "regression":
        return float(np.mean(steps**2) / (2 * answers.var())) if answers.var() > 0 else 1.0
    shares = np.bincount(answers) / len(answers)
    # Even perfectly sorted classes disagree where one ends and the next begins.
    borders = 0 if is_categorical else np.count_nonzero(shares) - 1
    by_chance = len(steps) * (1 - shares @ shares) - borders
    return (
        float((np.count_nonzero(steps) - borders) / by_chance) if by_chance >= _FEWEST_DISAGREEMENTS else 1.0
    )
