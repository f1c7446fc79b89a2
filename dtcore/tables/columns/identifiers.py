"""Columns that tell rows apart but say nothing about a new row."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from dtcore.notes import Note
from dtcore.tables.text import plain_words

_COUNTING_ROWS = 30
# In fewer rows than this, all the categories can differ by chance.
_FEWEST_UNIQUE = 6
_MANY_CATEGORIES = 20
_MOST_CATEGORIES = 1_000
_WORDS_OF_FREE_TEXT = 5
# A value typed twice, or a customer who came back, does not turn an identifier into a measurement.
_NEARLY_ALL = 0.9

_THING = (
    "row|record|case|serial|user|customer|client|passenger|patient|student|pupil|employee|order|account"
    "|sample|invoice|receipt|ticket|booking|transaction|member|membership|respondent|participant|subject"
    "|applicant|application|policy|claim|loan|contract|reference|ref|registration|roll|item|product|sku|card"
)
_ID_LIKE = re.compile(
    rf"(.* )?(id|uuid|guid|identifier|no|nr)|id .*|({_THING}) ?(id|no|number|num|key|code|index|#)"
    r"|index|idx|key|row|row ?names|sample code number|serial|sku|level 0|unnamed( \d+)+|#|№"
    r"|.*(编号|序号|学号|工号|单号|账号|号码|[^a-z]id)"
)


def has_id_like_name(name: str) -> bool:
    words = plain_words(name)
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
        return _identifier(name) if _numbers_identify(name, filled) else None
    return _text_reason(name, filled)


def _identifier(name: str) -> Note:
    return Note(
        "identifier",
        "“{column}” was left out: it identifies rows, so it says nothing about a new one.",
        column=name,
    )


def _numbers_identify(name: str, filled: pd.Series[Any]) -> bool:
    values = filled.to_numpy(dtype=np.float64)
    if (values != np.round(values)).any():
        return False
    if has_id_like_name(name):
        return _mostly_differ(filled)
    if len(values) < _FEWEST_UNIQUE or filled.nunique() < _NEARLY_ALL * len(values):
        return False
    before, after = values[:-1], values[1:]
    if re.fullmatch(_THING, plain_words(name)):
        # An invoice may be an amount too, but amounts come neither in order nor all of one great length.
        is_one_length = values.min() >= 10_000 and len(f"{values.min():.0f}") == len(f"{values.max():.0f}")
        return bool(is_one_length or np.mean(after > before) >= _NEARLY_ALL)
    return bool(len(values) >= _COUNTING_ROWS and np.mean(after == before + 1) >= _NEARLY_ALL)


def _mostly_differ(filled: pd.Series[Any]) -> bool:
    distinct = filled.nunique()
    return distinct == len(filled) or (distinct >= _FEWEST_UNIQUE and 2 * distinct > len(filled))


def _text_reason(name: str, filled: pd.Series[Any]) -> Note | None:
    distinct = filled.nunique()
    identifies = (
        _mostly_differ(filled) if has_id_like_name(name) else _FEWEST_UNIQUE <= distinct == len(filled)
    )
    most_differ = distinct > _MANY_CATEGORIES and 2 * distinct > len(filled)
    if not (identifies or most_differ or distinct > _MOST_CATEGORIES):
        return None
    if filled.head(1_000).astype("str").str.count(r"\S+").mean() >= _WORDS_OF_FREE_TEXT:
        return Note("free_text", "“{column}” was left out: it is free text.", column=name)
    if identifies:
        return _identifier(name)
    return Note(
        "many_categories",
        "“{column}” was left out: with {distinct:,} different values in {rows:,} rows, "
        "a tree would only memorise it.",
        column=name,
        distinct=distinct,
        rows=len(filled),
    )
