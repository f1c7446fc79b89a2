"""A few low-priority processes with a short queue. This module is all that a worker imports of the shell."""

import os
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, TypeVar

from dtcore.notes import InputError, Note
from dtlab.text.translate import current_language, use_language

R = TypeVar("R")

WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
JOBS_AT_ONCE = 8
IDLE_SECONDS = 120
_LOW_PRIORITY = 10

progress_listener: ContextVar[Callable[[float], object] | None] = ContextVar("progress", default=None)

_places = threading.BoundedSemaphore(JOBS_AT_ONCE)
_pools: list[Any] = []  # The pool, once there has been work for one.


@dataclass(frozen=True)
class Job(Generic[R]):
    """The worker keeps its percentage in `gauge`, a file of one byte that lasts as long as the job."""

    future: Future[R]
    gauge: Path

    @property
    def share_done(self) -> float:
        try:
            return sum(self.gauge.read_bytes()) / 100
        except FileNotFoundError:
            return 1.0


def report_progress(share: float, *_details: object) -> None:
    """Pass this as the `progress` of long work, wherever that runs."""
    if listener := progress_listener.get():
        listener(share)


def submit(work: Callable[[], R]) -> Job[R]:
    import loky

    pool = loky.get_reusable_executor(WORKERS, timeout=IDLE_SECONDS, initializer=_step_back)
    _pools[:] = [pool]
    if not _places.acquire(blocking=False):
        raise InputError(Note("pool_full", "The lab is busy with other large tables. Try again in a minute."))
    with ExitStack() as held:
        held.callback(_places.release)
        gauge = Path(held.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), "percent")
        gauge.touch()
        future = pool.submit(_run, work, gauge, current_language())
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


def _run(work: Callable[[], R], gauge: Path, language: str) -> R:
    with gauge.open("r+b", buffering=0) as file, use_language(language):

        def write(share: float) -> None:
            file.seek(0)
            file.write(bytes([round(100 * share)]))

        progress_listener.set(write)
        return work()
