"""Turn arrays and DataFrames, text and blanks included, into one matrix of floats. NaN means missing."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import infer_dtype, is_hashable

from dtcore.arrays import Floats
from dtcore.data.schema import Feature, Kind
from dtcore.notes import InputError, Note

Rows = pd.DataFrame | ArrayLike

_EPOCH = pd.Timestamp(0, unit="s", tz="UTC")
# Durations and times of day are hours, as `read_table` gives them.
_TIMES = ("timedelta64", "timedelta", "time")
# Up to this many different numbers beside text may be the levels of a scale, such as 1, 2, "3+".
_SCALE_LEVELS = 10
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("integer", "floating", "mixed-integer-float", "decimal", "empty"), "number"),
    **dict.fromkeys(("datetime64", "datetime", "date", "period"), "date"),
    **dict.fromkeys(_TIMES, "number"),
}


def default_names(n_columns: int) -> list[str]:
    return [f"x{column}" for column in range(n_columns)]


def describe_columns(X: Rows) -> tuple[Feature, ...]:
    """The name, kind and categories of each column."""
    table = _as_table(X)
    if isinstance(table, np.ndarray):
        return tuple(map(Feature, default_names(table.shape[1])))
    names = _column_names(table) or default_names(table.shape[1])
    for name in pd.Index(names)[pd.Index(names).duplicated()]:
        raise InputError(Note("repeated_column", "Two columns are called “{column}”.", column=name))
    return tuple(_describe(name, column) for name, (_, column) in zip(names, table.items(), strict=True))


def encode(X: Rows, features: Sequence[Feature]) -> Floats:
    """The rows as floats. Named columns are matched by name, others by position."""
    table = _select(_as_table(X), [feature.name for feature in features])
    if isinstance(table, np.ndarray) and all(feature.kind == "number" for feature in features):
        matrix = np.asarray(table, dtype=np.float64)
    else:
        matrix = np.empty(table.shape, order="F")
        for index, (_, column) in enumerate(pd.DataFrame(table).items()):
            matrix[:, index] = _encode_column(column, features[index])
    if np.isinf(matrix).any():
        name = features[int(np.isinf(matrix).any(axis=0).argmax())].name
        raise InputError(Note("infinite_value", "Column “{column}” holds an infinite value.", column=name))
    return matrix


def decode(values: Floats, feature: Feature) -> pd.Series[Any]:
    """One encoded column as people wrote it."""
    if feature.kind == "date":
        return pd.Series(pd.to_datetime(np.round(values * 1e6), unit="us"), name=feature.name)
    if feature.is_categorical:
        return pd.Series(values, name=feature.name).map(dict(enumerate(feature.categories))).astype("str")
    return pd.Series(values, name=feature.name)


def category_label(value: object) -> str:
    """A blank turns a column of 1s into 1.0s, and both must name the same category."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _as_table(X: Rows) -> pd.DataFrame | np.ndarray[Any, Any]:
    """A DataFrame, or a plain array if it holds only numbers."""
    if isinstance(X, pd.DataFrame):
        return X
    if hasattr(X, "toarray"):
        raise InputError(Note("sparse", "A sparse matrix is not supported: pass X.toarray()."))
    array = np.asarray(X)
    if array.ndim != 2:
        raise InputError(
            Note(
                "not_a_table",
                "X must be a table of rows and columns. Reshape your data: one row is [[1, 2]], "
                "and one feature is [[1], [2]].",
            )
        )
    if array.dtype.kind in "fiu":
        return array
    # NumPy would turn the numbers in a list of mixed rows into text.
    return pd.DataFrame(np.asarray(X, dtype=object) if array.dtype.kind == "U" else array)


def _column_names(frame: pd.DataFrame) -> list[str]:
    """Empty for the 0, 1, 2, … that pandas gives unnamed columns."""
    return (
        [] if frame.columns.equals(pd.RangeIndex(frame.shape[1])) else [str(name) for name in frame.columns]
    )


def _select(
    table: pd.DataFrame | np.ndarray[Any, Any], names: list[str]
) -> pd.DataFrame | np.ndarray[Any, Any]:
    given = _column_names(table) if isinstance(table, pd.DataFrame) else []
    absent = [name for name in names if name not in given]
    if isinstance(table, pd.DataFrame) and not absent:
        return table if given == names else table.iloc[:, [given.index(name) for name in names]]
    if given and names != default_names(len(names)):
        raise InputError(
            Note("absent_column", "The column “{column}” is not in the table.", column=absent[0])
        )
    if table.shape[1] != len(names):
        raise InputError(
            Note(
                "column_count",
                "The rows have {given} columns, but the tree was grown on {expected}.",
                given=table.shape[1],
                expected=len(names),
            )
        )
    return table


def _type_of(column: pd.Series[Any]) -> str:
    return infer_dtype(column.dropna() if column.dtype == object else column)


def _kind_of(column: pd.Series[Any]) -> Kind:
    return _KINDS.get(_type_of(column), "category")


def _describe(name: str, column: pd.Series[Any]) -> Feature:
    kind = _kind_of(column)
    if kind != "category":
        return Feature(name, kind)
    values = _distinct_values(name, column)
    ordered = sorted(values) if all(isinstance(value, Real) for value in values) else sorted(values, key=str)
    return Feature(name, kind, tuple(dict.fromkeys(map(category_label, ordered))))


def _distinct_values(name: str, column: pd.Series[Any]) -> list[Any]:
    cells = column.dropna()
    if _type_of(column) == "complex" or (_type_of(column) == "mixed" and not cells.map(is_hashable).all()):
        raise InputError(
            Note("odd_cells", "Column “{column}” must hold numbers, dates or text.", column=name)
        )
    values: list[Any] = cells.unique().tolist()
    words = [value for value in values if isinstance(value, str)] if column.dtype == object else []
    if words and sum(isinstance(value, Real) for value in values) > _SCALE_LEVELS:
        raise InputError(
            Note(
                "text_among_numbers",
                "Column “{column}” has “{value}” among its numbers. Make it None, or the whole column text.",
                column=name,
                value=words[0],
            )
        )
    return values


def _encode_column(column: pd.Series[Any], feature: Feature) -> Floats:
    if feature.is_categorical:
        cells, values = pd.factorize(column)
        codes = pd.Index(feature.categories, dtype=object).get_indexer(pd.Index(map(category_label, values)))
        # get_indexer answers -1 (UNSEEN) for a new category; factorize -1 (the last place) for a blank.
        return np.asarray(np.append(codes, np.nan)[cells], dtype=np.float64)
    held = _type_of(column)
    if _KINDS.get(held) != feature.kind:
        if column.isna().all():
            return np.full(len(column), np.nan)
        raise InputError(_wrong_kind(feature))
    if held in _TIMES:
        spans = column.map(str, na_action="ignore") if held == "time" else column
        column = pd.to_timedelta(spans).dt.total_seconds() / 3600
    elif feature.kind == "date":
        if held == "period":
            column = pd.Series(pd.PeriodIndex(column).to_timestamp())
        column = (pd.to_datetime(column, utc=True) - _EPOCH).dt.total_seconds()
    return np.asarray(column.to_numpy(dtype=np.float64, na_value=np.nan), dtype=np.float64)


def _wrong_kind(feature: Feature) -> Note:
    if feature.kind == "date":
        return Note("dates_expected", "Column “{column}” must hold dates.", column=feature.name)
    return Note("numbers_expected", "Column “{column}” must hold numbers.", column=feature.name)
