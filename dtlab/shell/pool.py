"""Big work goes to another process, so that one visitor's table cannot hold up the others.

with showing_progress(_("Growing the tree")):
    result = run_heavy(estimate_cost(data), fit, data, progress=report_progress)
"""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager
from functools import partial
from time import monotonic, sleep
from typing import ParamSpec, TypeVar

import streamlit as st

from dtcore.notes import InputError, Note
from dtlab.shell.cache import digest
from dtlab.shell.store import has_visitor
from dtlab.shell.workers import Job, progress_listener, report_progress, submit
from dtlab.text.translate import _, current_language

__all__ = ["report_progress", "run_heavy", "showing_progress"]

P = ParamSpec("P")
R = TypeVar("R")

# Below this cost, starting a worker and sending it the table would take longer than the work.
HEAVY_COST = 250_000
SECONDS_BEFORE_PROGRESS = 0.4
_POLL_SECONDS = 0.2

# The runs that found the queue full, in the order that they came.
_waiting: list[object] = []


def run_heavy(cost: int, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """`function(*args, **kwargs)`: here if its `cost` (see `cost.py`) is low, else in a worker.

    The function must be importable, and its arguments and result must pickle. Its errors are raised here.
    While the workers are busy, the page says that it is waiting.
    """
    if cost < HEAVY_COST or not has_visitor():
        return function(*args, **kwargs)
    with _waiting_notice() as pause:
        job = _visitors_job(partial(function, *args, **kwargs), pause)
        while job.is_queued:
            pause()
    while not wait([job.future], timeout=_POLL_SECONDS).done:
        _end_if_outdated()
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


def _visitors_job(work: Callable[[], R], pause: Callable[[], None]) -> Job[R]:
    """A visitor has one job: a new run rejoins it, or withdraws it from the queue for other work."""
    key = digest((work, current_language()))
    earlier: tuple[str, Job[R]] | None = st.session_state.get("dt-job")
    if earlier:
        earlier_key, job = earlier
        if earlier_key == key and not job.future.cancelled():
            return job
        job.future.cancel()
    job = _submit_in_turn(work, pause)
    st.session_state["dt-job"] = (key, job)
    return job


def _submit_in_turn(work: Callable[[], R], pause: Callable[[], None]) -> Job[R]:
    """Try until the queue has room. A run that ends first, as when its visitor leaves, gives up its turn."""
    _waiting.append(turn := object())
    try:
        while not (job := submit(work) if _waiting[0] is turn else None):
            pause()
    finally:
        _waiting.remove(turn)
    return job


@contextmanager
def _waiting_notice() -> Iterator[Callable[[], None]]:
    """Yields a short pause. From the first one to the end of the block, the page says that it waits."""
    notice = None

    def pause() -> None:
        nonlocal notice
        notice = notice or st.info(
            _("Waiting: the lab is busy with other large tables. Yours is kept, and will start by itself."),
            icon=":material/hourglass_top:",
        )
        _end_if_outdated()
        sleep(_POLL_SECONDS)

    yield pause
    if notice:
        notice.empty()


def _end_if_outdated() -> None:
    """Touching the session lets Streamlit end a run that a newer one has replaced."""
    st.session_state.get("dt-job")
