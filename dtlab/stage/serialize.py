"""Scenes as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date
from math import floor, isfinite, log10
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtlab.stage.live import AtProbe, Invitation, Live, Numbers, PerStep, Text

_READY = (str, int, bool, type(None))


def to_json(value: object, n_steps: int) -> str:
    """Compact JSON in ASCII, with null for NaN and infinity."""
    return json.dumps(_plain(value, n_steps), separators=(",", ":"), allow_nan=False)


def for_drawing(values: Live[Numbers]) -> Live[Numbers]:
    """Round coordinates that are drawn but never printed to a ten-thousandth of their range."""
    if isinstance(values, PerStep):
        return PerStep([_rounded(each) for each in values.values], values.index)
    return _rounded(values)


def _rounded(values: Numbers) -> NDArray[Any]:
    array = np.asarray(values, dtype=np.float64)
    finite = array[np.isfinite(array)]
    span = float(finite.max()) - float(finite.min()) if finite.size else 0.0
    return array.round(4 - floor(log10(span))) if 1e-200 < span < 1e200 else array


def _plain(value: Any, n_steps: int) -> object:
    if type(value) in _READY or isinstance(value, str):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else None
    if isinstance(value, np.ndarray | np.generic):
        return _plain_array(np.asarray(value), n_steps)
    if isinstance(value, Sequence):
        return [item if type(item) in _READY else _plain(item, n_steps) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    return {str(name): _plain(item, n_steps) for name, item in _entries(value, n_steps).items()}


def _plain_array(array: NDArray[Any], n_steps: int) -> object:
    if array.dtype.kind == "O":
        return _plain(array.tolist(), n_steps)
    if array.dtype.kind == "M":
        return array.astype(str).tolist()
    if array.dtype.kind == "f" and not (finite := np.isfinite(array)).all():
        return np.where(finite, array, np.array(None)).tolist()
    if array.dtype.kind == "f" and (np.abs(array) < 2**31).all() and (array == array.round()).all():
        return array.astype(np.int64).tolist()  # "0.0" is twice as long as "0", and counts are mostly that.
    return array.tolist()


def _entries(value: Any, n_steps: int) -> Mapping[Any, object]:
    match value:
        case Mapping():
            return value
        case PerStep() if len(value) != n_steps:
            raise ValueError(f"A PerStep has {len(value)} values, but the scene has {n_steps} steps.")
        case PerStep():
            return {"$steps": value.values, "index": value.index}
        case Text():
            return {"$html": value.template, "fields": value.fields}
        case AtProbe():
            return {"$probe": value.by_node, "link": value.link}
        case Invitation():
            return {"$invitation": value.words, "otherwise": value.otherwise}
        case _ if hasattr(value, "spec"):
            return dict(value.spec())
        case _ if is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in fields(value)}
    raise TypeError(f"A scene cannot hold a {type(value).__name__}.")
