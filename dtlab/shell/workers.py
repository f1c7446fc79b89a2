"""A few low-priority processes with a short queue. This module is all that a worker imports of the shell."""

import os
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager, closing
from contextvars import ContextVar
from dataclasses import dataclass
from multiprocessing.shared_memory import SharedMemory
from typing import Any, Generic, TypeVar

from dtlab.text.translate import current_language, use_language

R = TypeVar("R")

WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
JOBS_AT_ONCE = 8
IDLE_SECONDS = 120
_LOW_PRIORITY = 10

progress_listener: ContextVar[Callable[[float], object] | None] = ContextVar("progress", default=None)

_lock = threading.Lock()
_unfinished: list[Future[Any]] = []  # In the order that they came.
_pools: list[Any] = []  # The pool, once there has been work for one.


@dataclass(frozen=True)
class Job(Generic[R]):
    """The worker keeps its percentage in the first byte of `gauge`."""

    future: Future[R]
    gauge: SharedMemory

    @property
    def share_done(self) -> float:
        return self.gauge.buf[0] / 100 if self.gauge.buf else 1.0

    @property
    def is_queued(self) -> bool:
        """Whether every worker is taken by an earlier job."""
        return self.future in _unfinished[WORKERS:]


def report_progress(share: float, *_details: object) -> None:
    """Pass this as the `progress` of long work, wherever that runs."""
    if listener := progress_listener.get():
        listener(share)


def submit(work: Callable[[], R]) -> Job[R] | None:
    """None if the queue is full."""
    import loky

    with _lock, ExitStack() as held:
        if len(_unfinished) >= JOBS_AT_ONCE:
            return None
        pool = loky.get_reusable_executor(WORKERS, timeout=IDLE_SECONDS, initializer=_step_back)
        _pools[:] = [pool]
        gauge = SharedMemory(create=True, size=1)
        held.callback(gauge.unlink)
        future = pool.submit(_run, work, gauge.name, current_language())
        _unfinished.append(future)
        held.callback(_unfinished.remove, future)
        until_done = held.pop_all()
    future.add_done_callback(lambda _future: until_done.close())
    return Job(future, gauge)


@asynccontextmanager
async def workers_end_with_server(_app: object) -> AsyncIterator[None]:
    """The server's lifespan. Without it, a long fit would outlive Ctrl+C."""
    yield
    for pool in _pools:
        pool.shutdown(kill_workers=True)


def _step_back() -> None:
    import psutil

    process = psutil.Process()
    process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(process.nice(), _LOW_PRIORITY)))


def _run(work: Callable[[], R], gauge_name: str, language: str) -> R:
    with closing(SharedMemory(gauge_name)) as gauge, use_language(language):

        def write(share: float) -> None:
            if gauge.buf:
                gauge.buf[0] = round(100 * share)

        progress_listener.set(write)
        return work()
