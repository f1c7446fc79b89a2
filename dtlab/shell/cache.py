"""Bounded caches for everything that pages compute."""

import hashlib
import io
import pickle
from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

import streamlit as st

from dtlab.shell.data.own import own_data
from dtlab.shell.link import is_private
from dtlab.shell.shelf import Shelf
from dtlab.shell.store import has_visitor, store
from dtlab.text.translate import current_language

P = ParamSpec("P")
R = TypeVar("R")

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
