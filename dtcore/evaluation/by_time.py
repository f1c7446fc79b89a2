"""Train on the past and score on the future, by one of a table's columns."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from dtcore.arrays import Floats, Ints
from dtcore.data.encoding import describe_columns, encode
from dtcore.data.holdout import Holdout, forward_folds, hold_out_latest
from dtcore.evaluation import remarks
from dtcore.notes import InputError, Note

# Exported scripts take `hold_out_latest` from here.
__all__ = ["as_times", "hold_out_latest", "split_by_time"]


def as_times(column: pd.Series[Any]) -> Floats:
    """A column of dates or numbers, as floats."""
    frame = column.to_frame("time")
    features = describe_columns(frame)
    if features[0].is_categorical:
        raise InputError(
            Note("not_times", "To split by time, “{column}” must hold dates or numbers.", column=column.name)
        )
    return encode(frame, features)[:, 0]


def split_by_time(column: pd.Series[Any], n_folds: int) -> tuple[Holdout, list[tuple[Ints, Ints]]]:
    """The latest rows to set aside, and the folds of the rest."""
    times = as_times(column)
    split = hold_out_latest(times)
    folds = forward_folds(times[split.train], n_folds)
    if not folds:
        raise InputError(
            Note(
                "few_times",
                "“{column}” has too few different values to split the rows by time.",
                column=column.name,
            )
        )
    notes = remarks.on_times(str(column.name), int(np.isnan(times).sum()))
    return Holdout(split.train, split.held_out, notes), folds
