"""One bounded cache for everything that pages compute."""

import hashlib
import io
import pickle
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar, cast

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
        cache = _visitors_cache if own_data() or is_private(store()) else _shared_cache
        key = digest((name, current_language(), args, kwargs))
        return cast(R, cache(key, partial(function, *args, **kwargs)))

    return call


def digest(value: object) -> str:
    """A short name for the content of anything that pickles."""
    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled)
    pickler.fast = True  # Without its memo, equal values pickle alike whether or not they are one object.
    pickler.dump(value)
    return hashlib.sha256(pickled.getbuffer()).hexdigest()


@st.cache_resource(max_entries=SHARED_ENTRIES, show_spinner=False)
def _shared_cache(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


@st.cache_resource(max_entries=ENTRIES_PER_VISITOR, show_spinner=False, scope="session")
def _visitors_cache(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()
