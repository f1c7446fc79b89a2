"""Tables of pure noise: which column does each learner favour, and does it know to stop?"""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema
from dtcore.learners.cart import TreeClassifier
from dtcore.learners.chaid import CHAIDClassifier
from dtcore.learners.conditional import ConditionalTreeClassifier
from dtcore.tree.tree import ROOT

N_VALUES = (2, 4, 8, 16)
N_ROWS = 120
_SCHEMA = Schema(
    tuple(Feature(f"x{count}", "category", tuple(map(str, range(count)))) for count in N_VALUES),
    classes=("A", "B"),
)


@dataclass(frozen=True, eq=False)
class Record:
    """For each table: the column that a learner ranks first at the root, and the leaves of its tree."""

    favourite: Ints
    leaves: Ints


def noise_tables(n_tables: int, seed: int = 0) -> Dataset:
    """Tables of N_ROWS rows, end to end. Every cell, the class too, is drawn at random."""
    cells = np.random.default_rng(seed).integers([*N_VALUES, 2], size=(n_tables * N_ROWS, len(N_VALUES) + 1))
    return Dataset(_SCHEMA, cells[:, :-1].astype(np.float64), cells[:, -1], np.ones(len(cells)))


def noise_records(n_tables: int, seed: int = 0) -> dict[str, Record]:
    """The records of "cart", "conditional" and "chaid", each with its default settings and no pruning."""
    data = noise_tables(n_tables, seed)
    own_rows = np.arange(len(data)) // N_ROWS == np.arange(n_tables)[:, None]
    tables = [data.take(rows) for rows in own_rows]
    trees = TreeClassifier().grow_unpruned(data, own_rows)
    results = {
        "cart": [(split.features[0], tree.n_leaves) for tree in trees if (split := tree.splits[ROOT])],
        "conditional": list(map(_conditional, tables)),
        "chaid": list(map(_chaid, tables)),
    }
    return {learner: Record(*np.array(pairs).T) for learner, pairs in results.items()}


def _conditional(table: Dataset) -> tuple[int, int]:
    model = ConditionalTreeClassifier().fit_dataset(table)
    return min(model.tests(table), key=lambda test: test.log_p).feature, model.get_n_leaves()


def _chaid(table: Dataset) -> tuple[int, int]:
    model = CHAIDClassifier().fit_dataset(table)
    return int(np.argmin([each.log_p_adjusted for each in model.root_groupings_])), model.get_n_leaves()
