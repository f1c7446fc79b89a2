"""Big work goes to another process, so that one visitor's table cannot hold up the others.

with showing_progress(_("Growing the tree")):
    result = run_heavy(estimate_cost(data), fit, data, progress=report_progress)
"""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import ParamSpec, TypeVar

import streamlit as st

from dtcore.notes import InputError, Note
from dtlab.shell.cache import digest
from dtlab.shell.store import has_visitor
from dtlab.shell.workers import Job, progress_listener, report_progress, submit
from dtlab.text.translate import current_language

__all__ = ["report_progress", "run_heavy", "showing_progress"]

P = ParamSpec("P")
R = TypeVar("R")

# Below this cost, starting a worker and sending it the table would take longer than the work.
HEAVY_COST = 250_000
SECONDS_BEFORE_PROGRESS = 0.4


def run_heavy(cost: int, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """`function(*args, **kwargs)`: here if its `cost` (see `cost.py`) is low, else in a worker.

    The function must be importable, and its arguments and result must pickle. Its errors are raised here.
    """
    if cost < HEAVY_COST or not has_visitor():
        return function(*args, **kwargs)
    job = _visitors_job(partial(function, *args, **kwargs))
    while not wait([job.future], timeout=0.2).done:
        st.session_state.get("dt-job")  # Touching the session lets Streamlit end a run that is out of date.
        report_progress(job.share_done)
    st.session_state.pop("dt-job", None)
    try:
        return job.future.result()
    except BrokenExecutor:
        raise InputError(Note("worker_lost", "The work was cut short, perhaps for lack of memory.")) from None


@contextmanager
def showing_progress(label: str) -> Iterator[None]:
    """Show a bar for what the block tells `report_progress`, once it has taken long enough to need one."""
    bar, start = st.empty(), monotonic()

    def show(share: float) -> None:
        if monotonic() - start > SECONDS_BEFORE_PROGRESS:
            bar.progress(min(float(share), 1.0), label)

    token = progress_listener.set(show)
    try:
        yield
    finally:
        progress_listener.reset(token)
        bar.empty()


def _visitors_job(work: Callable[[], R]) -> Job[R]:
    """A visitor has one job: a new run rejoins it, or withdraws it from the queue for other work."""
    key = digest((work, current_language()))
    earlier: tuple[str, Job[R]] | None = st.session_state.get("dt-job")
    if earlier:
        earlier_key, job = earlier
        if earlier_key == key and not job.future.cancelled():
            return job
        job.future.cancel()
    job = submit(work)
    st.session_state["dt-job"] = (key, job)
    return job
