"""One bounded cache for everything that pages compute."""

import hashlib
import io
import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import ParamSpec, TypeVar, cast

import streamlit as st

from dtlab.shell.data.own import own_data
from dtlab.shell.link import is_private
from dtlab.shell.store import has_visitor, store
from dtlab.text.translate import current_language

P = ParamSpec("P")
R = TypeVar("R")

SHARED_ENTRIES = 256
ENTRIES_PER_VISITOR = 24


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Remember a module-level function's results by its arguments' content and the language.

    Results are shared, not copied: treat them as read-only. The function must not read settings or draw.
    A visitor who has data of their own gets a cache of their own, which ends with their session.
    """
    if "<locals>" in function.__qualname__:
        raise TypeError("only a module-level function can be cached: a closure has hidden arguments")
    name = (function.__code__.co_filename, function.__qualname__)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if not has_visitor():
            return function(*args, **kwargs)
        find = _visitors_slot if own_data() or is_private(store()) else _shared_slot
        slot = find(digest((name, current_language(), args, kwargs)))
        with slot.lock:  # When a class opens one page together, one of them computes it.
            if not slot.results:
                slot.results.append(function(*args, **kwargs))
        return cast(R, slot.results[0])

    return call


def digest(value: object) -> str:
    """A short name for the content of anything that pickles."""
    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled)
    pickler.fast = True  # Without its memo, equal values pickle alike whether or not they are one object.
    pickler.dump(value)
    return hashlib.sha256(pickled.getbuffer()).hexdigest()


@dataclass
class _Slot:
    """Streamlit keeps the slots but does not fill them, or it would replay a progress bar on every hit."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    results: list[object] = field(default_factory=list)


@st.cache_resource(max_entries=SHARED_ENTRIES, show_spinner=False)
def _shared_slot(key: str) -> _Slot:
    return _Slot()


@st.cache_resource(max_entries=ENTRIES_PER_VISITOR, show_spinner=False, scope="session")
def _visitors_slot(key: str) -> _Slot:
    return _Slot()
