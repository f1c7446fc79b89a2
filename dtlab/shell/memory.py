"""A quiet server gives memory back.

Left alone, Streamlit drops an expired session only when another visitor leaves, Python collects the cycles
that hold it only under pressure, and the allocators keep what is freed.
"""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import process_time
from typing import Any

from streamlit import runtime
from streamlit.runtime.state import SessionState

from dtlab.shell.cache import forget_shared_results

SECONDS_BETWEEN_CHECKS = 15.0
# A full collection stops every thread, so it waits until the server uses less of a core than this.
_QUIET_SHARE = 0.05
# Less work than this cannot have left much garbage.
_WORK_SECONDS = 1.0
# Other allocators return free pages by themselves.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


@asynccontextmanager
async def releasing_memory() -> AsyncIterator[None]:
    """For the server's lifespan."""
    if _GLIBC:  # It would give each visitor's thread a heap of its own, whose end it never trims.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
    task = asyncio.create_task(_release_when_quiet())
    try:
        yield
    finally:
        task.cancel()


async def _release_when_quiet() -> None:
    released_at, sessions_then = process_time(), 0
    while True:
        start = process_time()
        await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
        sessions = _end_expired_sessions()
        is_quiet = process_time() - start < _QUIET_SHARE * SECONDS_BETWEEN_CHECKS
        if is_quiet and (sessions != sessions_then or process_time() - released_at > _WORK_SECONDS):
            if not sessions:
                forget_shared_results()
            _release()
            released_at, sessions_then = process_time(), sessions


def _end_expired_sessions() -> int:
    """Returns how many are left. Streamlit has no public way to do either."""
    manager: Any = runtime.get_instance()._session_mgr
    for _id, expired in manager._session_storage._cache.expire():
        expired.session.shutdown()  # This drops its uploads and its claim on downloads.
        # Streamlit's main loop holds on to the last session that it served, so empty it of all it refers to.
        expired.session._session_state = SessionState()
        expired.session._fragment_storage.clear()
    return int(manager.num_sessions())


def _release() -> None:
    import pyarrow

    gc.collect()
    runtime.get_instance().media_file_mgr.remove_orphaned_files()  # A download goes at the second asking.
    pyarrow.default_memory_pool().release_unused()  # pandas keeps its text there.
    if _GLIBC:
        _GLIBC.malloc_trim(0)
