"""Find the rows of a table that were copied. A tree that has trained on one copy knows the others' answer.

Rows of a few coarse columns also repeat by chance, as new rows will, and those are no copies.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from dtcore.arrays import Ints
from dtcore.data.dataset import Dataset

_FEWEST_ORIGINALS = 30
# Fewer copies hardly move a score. With more, the rows are a few kinds of thing that keep coming back.
_COPIED_SHARES = (0.02, 0.8)
# How many times as often as by chance. Coarse columns that go together, such as votes, repeat a lot.
_EXCESS, _EXCESS_IF_COARSE = 100, 10_000
_COARSE_LEVELS = 10
# Measurements that are all there twice, or three times, were pasted, unless they fill a grid on purpose.
_EXCESS_IF_PASTED = 10


def mark_copies(data: Dataset) -> Dataset:
    """The data with `groups`, in which each row is alone unless it is a copy. Marked data stays as it is.

    Mark a table while it is whole. Among some of its rows or columns, or once values are blanked or moved,
    copies can no longer be told from chance.
    """
    if data.groups is not None:
        return data
    groups = equal_rows(data)
    return replace(data, groups=groups if _are_copies(data, np.bincount(groups)) else np.arange(len(data)))


def originals_of(data: Dataset) -> tuple[Ints, Ints]:
    """Where the first row of each group stands, and for every row, which of those it is or copies."""
    _groups, firsts, original = np.unique(
        np.asarray(mark_copies(data).groups), return_index=True, return_inverse=True
    )
    return firsts, original


def n_copies(data: Dataset) -> int:
    """The rows that copy an earlier one."""
    return len(data) - len(originals_of(data)[0])


def equal_rows(data: Dataset) -> Ints:
    """A number for each row, which it shares with those of the same features and target."""
    if len(np.unique(data.X[:, 0])) == len(data):
        return np.arange(len(data))
    hashes = pd.util.hash_pandas_object(pd.DataFrame(np.column_stack([data.X, data.y])), index=False)
    return np.unique(hashes, return_inverse=True)[1]


def _are_copies(data: Dataset, counts: Ints) -> bool:
    """Whether equal rows, which come in these counts, are far more than chance explains.

    Were the columns independent, a pair would be equal with the product of their chances of a match.
    """
    if len(counts) == len(data):
        return False
    tallies = [np.unique(column, return_counts=True)[1] for column in data.X.T]
    is_fine = np.array([len(tally) > _COARSE_LEVELS for tally in tallies])
    matches, by_chance = _match_chance(counts), np.prod([_match_chance(tally) for tally in tallies])
    if np.gcd.reduce(counts) > 1 and is_fine[data.numeric_columns()].any():
        return bool(matches > _EXCESS_IF_PASTED * by_chance)
    least, most = _COPIED_SHARES
    if len(counts) < _FEWEST_ORIGINALS or not least <= 1 - len(counts) / len(data) <= most:
        return False
    return bool(matches > (_EXCESS if is_fine.any() else _EXCESS_IF_COARSE) * by_chance)


def _match_chance(counts: Ints) -> float:
    """That two rows have the same value, given how many have each: Σc(c − 1) / n(n − 1)."""
    return float(counts @ (counts - 1) / (counts.sum() * (counts.sum() - 1)))
