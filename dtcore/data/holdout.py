"""Set rows aside to score a tree on: one share of them, or k folds."""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Bools, Ints
from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note

# The fold of a row that always stays in training.
NO_FOLD = -1


@dataclass(frozen=True, eq=False)
class Holdout:
    """Row numbers to train on and to score on."""

    train: Ints
    held_out: Ints
    notes: tuple[Note, ...] = ()

    def divide(self, data: Dataset) -> tuple[Dataset, Dataset]:
        """The training rows and the held-out rows."""
        return data.take(self.train), data.take(self.held_out)


def hold_out(data: Dataset, share: float = 0.25, seed: int = 0) -> Holdout:
    """Hold out `share` of the rows at random, the same share of each class."""
    dealt = _shuffled_by_class(data, seed)
    # Taking a row whenever the running quota passes a whole number spreads the rounding over the classes.
    quota = np.floor(np.arange(len(dealt) + 1) * share + 0.5)
    held = np.zeros(len(data), dtype=bool)
    held[dealt[np.diff(quota) > 0]] = True
    return Holdout(np.flatnonzero(~held), np.flatnonzero(held), lone_class_notes(data))


def assign_folds(data: Dataset, n_folds: int, seed: int = 0) -> Ints:
    """Each row's fold, dealt like cards so that every fold gets its share of each class."""
    dealt = _shuffled_by_class(data, seed)
    if not 2 <= n_folds <= len(dealt):
        raise InputError(
            Note(
                "fold_count",
                "Cross-validation needs 2 folds or more and a row for each, not {folds} and {rows} rows.",
                folds=n_folds,
                rows=len(dealt),
            )
        )
    folds = np.full(len(data), NO_FOLD)
    folds[dealt] = np.arange(len(dealt)) % n_folds
    return folds


def n_spare_rows(data: Dataset) -> int:
    """The rows that could be held out: all but those alone in their class."""
    return int(np.count_nonzero(~_is_lone(data)))


def lone_class_notes(data: Dataset) -> tuple[Note, ...]:
    """A note for each class that has a single row."""
    return tuple(
        Note("lone_class", "Class “{label}” has one row, which always stays in training.", label=label)
        for label in data.take(_is_lone(data)).labels.tolist()
    )


def _is_lone(data: Dataset) -> Bools:
    if not data.schema.classes:
        return np.zeros(len(data), dtype=bool)
    return np.asarray(np.bincount(data.y)[data.y] == 1)


def _shuffled_by_class(data: Dataset, seed: int) -> Ints:
    """The rows that may be held out, class by class, shuffled within each.

    The shuffle starts from the rows sorted by content, so the order of a file changes no result.
    """
    rows: Ints = np.random.default_rng(seed).permutation(content_order(data))
    rows = rows[~_is_lone(data)[rows]]
    return rows.take(np.argsort(data.y[rows], kind="stable")) if data.schema.classes else rows


def content_order(data: Dataset) -> Ints:
    """Rows sorted by their first column, with ties settled by the rest."""
    order = np.argsort(data.X[:, 0])
    if (np.diff(data.X[order, 0]) > 0).all():
        return order
    return np.asarray(np.lexsort([data.weight, data.y, *data.X.T[::-1]]))
