"""Columns that tell rows apart but say nothing about a new row."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from dtcore.notes import Note

_COUNTING_ROWS = 30
# In fewer rows than this, all the categories can differ by chance.
_UNIQUE_TEXT_ROWS = 6
_MANY_CATEGORIES = 20
_MOST_CATEGORIES = 1_000
_WORDS_OF_FREE_TEXT = 5

_THING = "row|record|case|serial|user|customer|client|passenger|patient|student|employee|order|account|sample"
_ID_LIKE = re.compile(
    rf"(.* )?(id|uuid|guid|identifier|no|nr)|id .*|({_THING}) ?(id|number|num|key|code|index)"
    r"|index|idx|key|row|rownames|serial|level 0|unnamed( \d+)+|#|№"
    r"|.*(编号|序号|学号|工号|单号|账号|号码|[^a-z]id)"
)


def has_id_like_name(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:()-]+", " ", name).lower().strip()
    return not words or bool(_ID_LIKE.fullmatch(words))


def reason_to_leave_out(column: pd.Series[Any]) -> Note | None:
    """Why a tree should not split on this column, if it should not."""
    name = str(column.name)
    filled = column.dropna()
    if filled.empty:
        return Note("empty_column", "“{column}” was left out: it is empty.", column=name)
    if is_datetime64_any_dtype(column) or is_bool_dtype(column):
        return None
    if is_numeric_dtype(column):
        return _identifier(name) if _numbers_identify(name, column) else None
    return _text_reason(name, filled)


def _identifier(name: str) -> Note:
    return Note(
        "identifier",
        "“{column}” was left out: it identifies rows, so it says nothing about a new one.",
        column=name,
    )


def _numbers_identify(name: str, column: pd.Series[Any]) -> bool:
    values = column.to_numpy(dtype=np.float64, na_value=np.nan)
    counts_up = len(values) >= _COUNTING_ROWS and (np.diff(values) == 1).all()
    return bool(
        (counts_up or has_id_like_name(name)) and (values == np.round(values)).all() and column.is_unique
    )


def _text_reason(name: str, filled: pd.Series[Any]) -> Note | None:
    distinct = filled.nunique()
    all_differ = distinct == len(filled) and (distinct >= _UNIQUE_TEXT_ROWS or has_id_like_name(name))
    most_differ = distinct > _MANY_CATEGORIES and 2 * distinct > len(filled)
    if not (all_differ or most_differ or distinct > _MOST_CATEGORIES):
        return None
    if filled.head(1_000).astype("str").str.count(r"\S+").mean() >= _WORDS_OF_FREE_TEXT:
        return Note("free_text", "“{column}” was left out: it is free text.", column=name)
    if all_differ:
        return _identifier(name)
    return Note(
        "many_categories",
        "“{column}” was left out: with {distinct:,} different values in {rows:,} rows, "
        "a tree would only memorise it.",
        column=name,
        distinct=distinct,
        rows=len(filled),
    )
