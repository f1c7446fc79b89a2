"""The column to predict, and whether its values are classes or numbers."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from dtcore.data.schema import Task
from dtcore.notes import InputError, Note
from dtcore.tables.limits import MAX_CLASSES

_MOST_NUMERIC_CLASSES = 10


def default_target(frame: pd.DataFrame, unusable: Collection[str]) -> str:
    """A column called "target", else the last one that can be predicted."""
    names = [str(name) for name in frame.columns]
    called_target = [name for name in names if name.lower() == "target"]
    for name in [*called_target, *reversed(names[1:])]:
        if name not in unusable and _can_be_predicted(frame[name]):
            return name
    return names[0] if names[0] not in unusable and len(names) > 2 else names[-1]


def holds_numbers(column: pd.Series[Any]) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def default_task(answers: pd.Series[Any]) -> Task:
    """Numbers are classes only if they are whole, few, and repeat."""
    if not holds_numbers(answers):
        return "classification"
    distinct = answers.nunique()
    are_classes = _are_whole(answers) and distinct <= _MOST_NUMERIC_CLASSES and distinct < len(answers)
    return "classification" if are_classes else "regression"


def checked_answers(answers: pd.Series[Any], task: Task) -> pd.Series[Any]:
    """The target's filled cells, fit for `task`. Whole classes lose the ".0" that a blank gave them."""
    name = str(answers.name)
    if answers.empty:
        raise InputError(
            Note("empty_target", "“{column}” is empty, so there is nothing to predict.", column=name)
        )
    if is_datetime64_any_dtype(answers):
        raise InputError(
            Note("date_target", "“{column}” holds dates. Predict a class or a number.", column=name)
        )
    if task == "regression":
        if not holds_numbers(answers):
            raise InputError(
                Note(
                    "text_as_number",
                    "“{column}” holds text, so it cannot be predicted as a number.",
                    column=name,
                )
            )
        return answers
    if answers.nunique() > MAX_CLASSES:
        raise InputError(
            Note(
                "too_many_classes",
                "“{column}” has {count:,} different values, and a tree can have at most {limit} classes.",
                column=name,
                count=answers.nunique(),
                limit=MAX_CLASSES,
            )
        )
    return answers.astype("int64") if holds_numbers(answers) and _are_whole(answers) else answers


def _can_be_predicted(column: pd.Series[Any]) -> bool:
    return not is_datetime64_any_dtype(column) and not has_too_many_classes(column)


def has_too_many_classes(column: pd.Series[Any]) -> bool:
    is_text = not holds_numbers(column) and not is_datetime64_any_dtype(column)
    return is_text and column.nunique() > MAX_CLASSES


def _are_whole(numbers: pd.Series[Any]) -> bool:
    values = numbers.to_numpy(dtype=np.float64)
    return bool(((values == np.round(values)) & (np.abs(values) <= 2**53)).all())
