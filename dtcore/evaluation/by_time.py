"""Train on the past and score on the future.

Rows of the same moment always stay on the same side. A row with no time is only ever trained on.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from dtcore.arrays import Floats, Ints
from dtcore.data.encoding import describe_columns, encode
from dtcore.data.holdout import Holdout
from dtcore.notes import InputError, Note


def as_times(column: pd.Series[Any]) -> Floats:
    """A column of dates or numbers, as floats."""
    frame = column.to_frame("time")
    features = describe_columns(frame)
    if features[0].is_categorical:
        raise InputError(
            Note("not_times", "To split by time, “{column}” must hold dates or numbers.", column=column.name)
        )
    return encode(frame, features)[:, 0]


def hold_out_latest(times: Floats, share: float = 0.25) -> Holdout:
    """Hold out the latest `share` of the rows, as nearly as ties allow. Of a single moment, none is held."""
    starts = _moments_after(times, np.array([1 - share]))
    is_held = times >= starts.min(initial=np.inf)
    return Holdout(np.flatnonzero(~is_held), np.flatnonzero(is_held))


def forward_folds(times: Floats, n_folds: int = 5) -> list[tuple[Ints, Ints]]:
    """Cut time into up to n_folds + 1 periods. Each but the first is scored by a tree of all before it."""
    edges = np.append(_moments_after(times, np.arange(1, n_folds + 1) / (n_folds + 1)), np.inf)
    return [
        (np.flatnonzero(~(times >= start)), np.flatnonzero((start <= times) & (times < stop)))
        for start, stop in pairwise(edges)
    ]


def _moments_after(times: Floats, shares: Floats) -> Floats:
    """The distinct moments that come nearest to having these shares of the rows before them."""
    moments, counts = np.unique(times[~np.isnan(times)], return_counts=True)
    if len(moments) < 2:
        return moments[:0]
    share_before = counts.cumsum()[:-1] / counts.sum()
    return np.unique(moments[1:][np.abs(share_before - shares[:, None]).argmin(axis=1)])
