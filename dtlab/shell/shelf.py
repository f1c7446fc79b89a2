"""Results by key, within a budget of bytes. The one unused for longest goes first."""

import io
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, TypeVar, cast

R = TypeVar("R")

# Kept whatever their size: one run of a page needs several, and would otherwise compute them every time.
FEWEST_RESULTS = 8
_EMPTY_SLOT_BYTES = 1000


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    results: list[object] = field(default_factory=list)
    size: int = _EMPTY_SLOT_BYTES


class Shelf:
    """A result's size is that of its pickle. In memory it takes about three times as much."""

    def __init__(self, megabytes: float) -> None:
        self._budget = megabytes * 1e6
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str, compute: Callable[[], R]) -> R:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        with slot.lock:  # When a class opens one page together, one of them computes it.
            if not slot.results:
                try:
                    slot.results.append(compute())
                    slot.size += _size_of(slot.results)
                finally:
                    self._make_room()
        return cast(R, slot.results[0])

    def clear(self) -> None:
        with self._lock:
            self._slots.clear()

    def _make_room(self) -> None:
        with self._lock:
            excess = sum(slot.size for slot in self._slots.values()) - self._budget
            while excess > 0 and len(self._slots) > FEWEST_RESULTS:
                excess -= self._slots.popitem(last=False)[1].size


class _Scales(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A result may hold closures, which do not pickle. They count as nothing."""
        return (tuple, ()) if isinstance(value, FunctionType) else NotImplemented


def _size_of(value: object) -> int:
    pickled = io.BytesIO()
    _Scales(pickled).dump(value)
    return pickled.tell()
