"""Keep the copies of a row on one side. A tree that has trained on one copy knows the answer to the others.

Rows of a few coarse columns also repeat by chance, as new rows will, and those are split as any others.
"""

import numpy as np
import pandas as pd

from dtcore.arrays import Ints
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import Holdout, assign_folds, hold_out
from dtcore.notes import Note

_FEWEST_ORIGINALS = 30
# Fewer copies hardly move a score. With more, the rows are a few kinds of thing that keep coming back.
_COPIED_SHARES = (0.02, 0.8)
# How many times as often as by chance. Coarse columns that go together, such as votes, repeat a lot.
_EXCESS, _EXCESS_IF_COARSE = 100, 10_000
_COARSE_LEVELS = 10


def has_copies(data: Dataset) -> bool:
    """Whether far more pairs of rows are equal than chance explains.

    Were the columns independent, a pair would be equal with the product of their chances of a match.
    """
    counts = np.bincount(_originals(data)[1])
    least, most = _COPIED_SHARES
    if len(counts) < _FEWEST_ORIGINALS or not least <= 1 - len(counts) / len(data) <= most:
        return False
    tallies = [np.unique(column, return_counts=True)[1] for column in data.X.T]
    excess = _EXCESS if max(map(len, tallies)) > _COARSE_LEVELS else _EXCESS_IF_COARSE
    return bool(_match_chance(counts) > excess * np.prod([_match_chance(tally) for tally in tallies]))


def hold_out_with_copies(data: Dataset, share: float = 0.25, seed: int = 0) -> Holdout:
    """Hold out a share of the different rows, each with all its copies."""
    firsts, original = _originals(data)
    split = hold_out(data.take(firsts), share, seed)
    is_held = np.isin(original, split.held_out)
    note = Note(
        "copies",
        "Rows that repeat another exactly: {count:,}. Each stays with its twin, in training or held out, "
        "so that the tree is never tested on a row that it has seen.",
        count=len(data) - len(firsts),
    )
    return Holdout(np.flatnonzero(~is_held), np.flatnonzero(is_held), (note, *split.notes))


def folds_with_copies(data: Dataset, n_folds: int, seed: int) -> list[tuple[Ints, Ints]]:
    firsts, original = _originals(data)
    folds = assign_folds(data.take(firsts), n_folds, seed)[original]
    return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in range(n_folds)]


def without_copies(data: Dataset) -> Dataset:
    return data.take(_originals(data)[0])


def _originals(data: Dataset) -> tuple[Ints, Ints]:
    """Where each different row first stands, and which of them each row is."""
    hashes = pd.util.hash_pandas_object(pd.DataFrame(np.column_stack([data.X, data.y])), index=False)
    _, firsts, original = np.unique(hashes, return_index=True, return_inverse=True)
    return firsts, original


def _match_chance(counts: Ints) -> float:
    """That two rows have the same value, given how many have each: Σc(c − 1) / n(n − 1)."""
    return float(counts @ (counts - 1) / (counts.sum() * (counts.sum() - 1)))
