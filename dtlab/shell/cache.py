"""Bounded caches for everything that pages compute."""

import hashlib
import io
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st

from dtlab.shell.data.own import own_data
from dtlab.shell.link import is_private
from dtlab.shell.store import has_visitor, store
from dtlab.text.translate import current_language

# Results by key, within a budget of bytes. The one unused for longest goes first.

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


P = ParamSpec("P")

MEGABYTES_PER_VISITOR = 4
_OWN_RESULTS = "dt-shelf"

_shared = Shelf(megabytes=40)
_experiments = Shelf(megabytes=30)


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Remember a module-level function's results by its arguments' content and the language.

    Results are shared, not copied: treat them as read-only. The function must not read settings or draw.
    A visitor who has data of their own gets a cache of their own, which ends with their session.
    """
    name = _name_of(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if not has_visitor():
            return function(*args, **kwargs)
        key = digest((name, current_language(), args, kwargs))
        return _visitors_shelf().get(key, partial(function, *args, **kwargs))

    return call


def cached_for_all(function: Callable[P, R]) -> Callable[P, R]:
    """For a long experiment that words nothing and is never given a visitor's own data.

    One result serves every visitor in every language, and can be computed before any of them asks.
    """
    name = _name_of(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        return _experiments.get(digest((name, args, kwargs)), partial(function, *args, **kwargs))

    return call


def forget_shared_results() -> None:
    """The long experiments stay, since the next visitor would have to wait for them."""
    _shared.clear()


def forget_own_results() -> None:
    st.session_state.pop(_OWN_RESULTS, None)


def digest(value: object) -> str:
    """A short name for the content of anything that pickles."""
    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled)
    pickler.fast = True  # Without its memo, equal values pickle alike whether or not they are one object.
    pickler.dump(value)
    return hashlib.sha256(pickled.getbuffer()).hexdigest()


def _name_of(function: Callable[P, R]) -> tuple[str, str]:
    if "<locals>" in function.__qualname__:
        raise TypeError("only a module-level function can be cached: a closure has hidden arguments")
    return function.__code__.co_filename, function.__qualname__


def _visitors_shelf() -> Shelf:
    if not (own_data() or is_private(store())):
        return _shared
    shelf: Shelf = st.session_state.setdefault(_OWN_RESULTS, Shelf(MEGABYTES_PER_VISITOR))
    return shelf
