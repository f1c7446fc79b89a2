"""Made-up tables, with their names in the reader's language."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from dtcore.arrays import Bools, Floats
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema
from dtcore.notes import Note, Say

NO_YES = (Note("no", "no"), Note("yes", "yes"))


class TwoWay(NamedTuple):
    """A column with two values: its name, and what False and True are called."""

    name: Note
    labels: tuple[Note, Note] = NO_YES


Columns = dict[Note | TwoWay, ArrayLike]


def story_table(columns: Columns, target: TwoWay, happened: Bools, say: Say) -> Dataset:
    """The codes, and so the trees, are the same in every language."""
    features = tuple(
        Feature(say(key))
        if isinstance(key, Note)
        else Feature(say(key.name), "category", tuple(map(say, key.labels)))
        for key in columns
    )
    schema = Schema(features, say(target.name), tuple(map(say, target.labels)))
    X = np.array(list(columns.values()), dtype=np.float64).T
    return Dataset(schema, X, happened.astype(np.intp), np.ones(len(X)))


def by_chance(log_odds: Floats, rng: Generator) -> Bools:
    """True with the probability 1 / (1 + e^−log_odds)."""
    return np.asarray(rng.logistic(size=len(log_odds)) < log_odds)


def first_and_rest(data: Dataset, n_first: int) -> tuple[Dataset, Dataset]:
    """The rows are drawn independently, so this is a random split."""
    is_first = np.arange(len(data)) < n_first
    return data.take(is_first), data.take(~is_first)
