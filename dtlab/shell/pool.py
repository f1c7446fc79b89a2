"""Big work goes to a few low-priority processes, so that one visitor's table cannot hold up the others."""

import os
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from dtcore.notes import InputError, Note
from dtlab.shell.cache import digest
from dtlab.shell.store import has_visitor
from dtlab.text.translate import current_language, use_language

P = ParamSpec("P")
R = TypeVar("R")

# Below this many cells, starting a worker and sending it the table would take longer than the work.
BIG_CELLS = 250_000
WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
JOBS_AT_ONCE = 8
IDLE_SECONDS = 120
_LOW_PRIORITY = 10

_places = threading.BoundedSemaphore(JOBS_AT_ONCE)
_pools: list[Any] = []  # The pool, once there has been work for one.


def run_heavy(cells: int, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """`function(*args, **kwargs)`: here if the table has few `cells`, else in a worker.

    The function must be importable, and its arguments and result must pickle. Its errors are raised here.
    """
    if cells < BIG_CELLS or not has_visitor():
        return function(*args, **kwargs)
    job: Future[R] = _visitors_job(partial(_work, current_language(), function, *args, **kwargs))
    while not wait([job], timeout=0.1).done:
        st.session_state.get("dt-job")  # Touching the session lets Streamlit end a run that is out of date.
    st.session_state.pop("dt-job", None)
    try:
        return job.result()
    except BrokenProcessPool:
        raise InputError(Note("worker_lost", "The work was cut short, perhaps for lack of memory.")) from None


def _visitors_job(work: Callable[[], R]) -> Future[R]:
    """A visitor has one job: a new run rejoins it, or withdraws it in favour of other work."""
    key = digest(work)
    job: Future[R]
    if earlier := st.session_state.get("dt-job"):
        earlier_key, job = earlier
        if earlier_key == key and not job.cancelled():
            return job
        job.cancel()
    job = _submit(work)
    st.session_state["dt-job"] = (key, job)
    return job


def _submit(work: Callable[[], R]) -> Future[R]:
    import loky

    pool = loky.get_reusable_executor(WORKERS, timeout=IDLE_SECONDS, initializer=_step_back)
    _pools[:] = [pool]
    if not _places.acquire(blocking=False):
        raise InputError(Note("pool_full", "The lab is busy with other large tables. Try again in a minute."))
    try:
        job: Future[R] = pool.submit(work)
    except BaseException:
        _places.release()
        raise
    job.add_done_callback(lambda _job: _places.release())
    return job


@asynccontextmanager
async def workers_end_with_server(_app: object) -> AsyncIterator[None]:
    """The server's lifespan. Without it, a long fit would outlive Ctrl+C."""
    yield
    for pool in _pools:
        pool.shutdown(kill_workers=True)


def _step_back() -> None:
    import psutil

    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _LOW_PRIORITY))


def _work(language: str, function: Callable[..., R], /, *args: Any, **kwargs: Any) -> R:
    with use_language(language):
        return function(*args, **kwargs)
