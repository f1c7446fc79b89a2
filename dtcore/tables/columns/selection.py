"""`choose_columns`: from a table to the rows and columns that a tree learns from."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtcore.arrays import Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Task
from dtcore.notes import InputError, Note
from dtcore.tables.columns.identifiers import has_id_like_name, reason_to_leave_out
from dtcore.tables.columns.leaks import possible_leaks
from dtcore.tables.columns.target import checked_answers, default_task, guess_target, has_too_many_classes
from dtcore.tables.limits import MAX_CLASSES
from dtcore.tables.text import spelled_as_in


@dataclass(frozen=True, eq=False)
class Selection:
    """`X` and `y` are the features and answers of the table's `rows` that have a target; `data` encodes them.

    `left_out` gives the reason for each column left out unasked. `notes` has those reasons too.
    `guessed` is whether neither the caller nor the file named the target.
    """

    X: pd.DataFrame
    y: pd.Series[Any]
    rows: Ints
    data: Dataset
    left_out: Mapping[str, Note]
    leaks: tuple[str, ...]
    notes: tuple[Note, ...]
    guessed: bool = False

    @property
    def target(self) -> str:
        return self.data.schema.target

    @property
    def task(self) -> Task:
        return self.data.schema.task

    @property
    def features(self) -> list[str]:
        return self.data.schema.names


def choose_columns(
    frame: pd.DataFrame,
    target: str | None = None,
    task: Task | None = None,
    *,
    keep: Collection[str] = (),
    drop: Collection[str] = (),
) -> Selection:
    """Choose whatever is None. `keep` puts back columns that would be left out; `drop` leaves out others.

    Names are found in any letter case. The roles that a file declares come in `frame.attrs["roles"]`.
    """
    frame = frame.rename(columns=str)
    _check_width(frame)
    keep, drop = ([find_column(frame, name) for name in names] for names in (keep, drop))
    roles = {name: role for name, role in frame.attrs.pop("roles", {}).items() if name in frame.columns}
    reasons = {str(name): why for name, column in frame.items() if (why := reason_to_leave_out(column))}
    reasons |= {name: _not_a_feature(name) for name, role in roles.items() if role == "meta"}
    if target is None:
        target = next((name for name, role in roles.items() if role == "target" and name not in drop), None)
    guessed = target is None
    unusable = {*reasons, *drop}
    target = guess_target(frame, unusable) if target is None else find_column(frame, target)
    passed_over = (
        _passed_over_notes(target, frame.iloc[:, -1]) if guessed and frame.columns[-1] not in unusable else []
    )
    rows = np.flatnonzero(frame[target].notna())
    task = task or default_task(frame[target].iloc[rows])
    y = checked_answers(frame[target].iloc[rows], task)
    offered = [name for name in frame.columns if name != target and name not in drop]
    left_out = _left_out(offered, {name: why for name, why in reasons.items() if name not in keep})
    X = frame[[name for name in offered if name not in left_out]].iloc[rows]
    if X.empty:
        raise InputError(Note("no_features", "No column is left to predict “{column}” from.", column=target))
    data = Dataset.from_frame(X, y, task)
    leaks = tuple(possible_leaks(data))
    no_target = _no_target_notes(target, len(frame) - len(rows))
    notes = (*passed_over, *no_target, *left_out.values(), *map(_leak_note, leaks))
    return Selection(X, y, rows, data, left_out, leaks, notes, guessed)


def find_column(frame: pd.DataFrame, name: str) -> str:
    """The column's name as the table spells it."""
    found = spelled_as_in(frame.columns, name)
    if found not in frame.columns:
        raise InputError(
            Note(
                "unknown_column",
                "There is no column “{column}”. The columns are: {columns}.",
                column=name,
                columns=", ".join(frame.columns[:30]) + (", …" if frame.shape[1] > 30 else ""),
            )
        )
    return found


def _check_width(frame: pd.DataFrame) -> None:
    if frame.shape[1] < 2:
        raise InputError(
            Note(
                "one_column",
                "The table has only one column, but a tree needs two. Check the separator.",
            )
        )


def _not_a_feature(name: str) -> Note:
    return Note("not_a_feature", "“{column}” was left out: the file marks it as no feature.", column=name)


def _left_out(offered: list[str], reasons: Mapping[str, Note]) -> dict[str, Note]:
    """The only feature is never left out, unless it is empty."""
    left_out = {name: reasons[name] for name in offered if name in reasons}
    filled = [name for name, why in left_out.items() if why.code != "empty_column"]
    if len(left_out) == len(offered) and filled:
        del left_out[min(filled, key=has_id_like_name)]
    return left_out


def _passed_over_notes(target: str, last: pd.Series[Any]) -> list[Note]:
    """A last column that is left out has a note of its own, but one of too many classes is a feature."""
    if target.lower() == "target" or not has_too_many_classes(last):
        return []
    return [
        Note(
            "target_passed_over",
            "“{column}” has more than {limit} classes, so “{target}” is predicted instead.",
            column=last.name,
            limit=MAX_CLASSES,
            target=target,
        )
    ]


def _no_target_notes(target: str, count: int) -> list[Note]:
    note = Note(
        "no_target", "Rows left out because “{column}” is missing: {count:,}.", column=target, count=count
    )
    return [note] if count else []


def _leak_note(name: str) -> Note:
    return Note(
        "possible_leak",
        "“{column}” alone nearly gives the answer. "
        "If it is known only after the fact, it is a leak: leave it out.",
        column=name,
    )
