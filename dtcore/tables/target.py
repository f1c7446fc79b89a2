"""The column to predict, and whether its values are classes or numbers."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from dtcore.data.schema import Task
from dtcore.data.spellings import category_label
from dtcore.notes import InputError, Note
from dtcore.tables.limits import MAX_CLASSES
from dtcore.tables.text import plain_words

_MOST_NUMERIC_CLASSES = 10

# Names of what happened, which are the answer wherever they stand.
_OUTCOMES = {"target", "label", "outcome", "survived", "passed", "churn", "churned", "attrition", "标签"}
# A class may also be a ticket's or a pupil's, so these are the answer only as the first column or the last.
_LABELS = {"class", "classes", "species", "diagnosis", "response", "类别"}
# In a few columns that someone typed, these are features. Wide, published tables are about them.
_AMOUNTS = {"price", "sale price", "salary", "wage", "sales", "mpg"}
_WIDE_TABLE = 8
# These only confirm the last column.
_LAST_WORDS = {"y", "result", "decision", "status", "grade", "score", "risk", "quality", "结果"}
_REMARKS = {"remark", "remarks", "notes", "comment", "comments", "备注"}
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "t", "f", "1", "0", "是", "否"}


def guess_target(frame: pd.DataFrame, unusable: Collection[str]) -> str:
    """The last column that can be predicted, unless another's name marks it as the answer."""
    names = [str(name) for name in frame.columns]
    usable = [name for name in names if name not in unusable and _can_be_predicted(frame[name])]
    usable = [name for name in usable if plain_words(name) not in _REMARKS] if len(usable) > 2 else usable
    if not usable or (len(names) == 2 and usable == names[:1]):
        return next((name for name in usable if plain_words(name) == "target"), names[-1])
    first, last = usable[0], usable[-1]

    def called(words: Collection[str], among: list[str]) -> list[str]:
        return [name for name in among if plain_words(name) in words]

    guesses = called({"target"}, usable)
    if (_OUTCOMES | _LABELS | _AMOUNTS | _LAST_WORDS) & set(plain_words(last).split()):
        guesses.append(last)
    guesses += called(_OUTCOMES, usable)
    if not _is_yes_or_no(frame[last]):
        guesses += called(_LABELS, [first])
        if len(names) >= _WIDE_TABLE:
            guesses += [name for name in called(_AMOUNTS, usable) if holds_numbers(frame[name])]
    return [*guesses, last][0]


def _is_yes_or_no(column: pd.Series[Any]) -> bool:
    answers = column.dropna().unique()
    return len(answers) == 2 and {category_label(answer).lower() for answer in answers} <= _YES_OR_NO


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
