"""On Streamlit's real runtime, whose private names the release of memory has to use."""

import asyncio
import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from dtlab.shell import cache, memory


class Work:
    def __init__(self):
        self.cycle = self


@pytest.fixture
def runtime(tmp_path, monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    monkeypatch.setattr(memory, "SECONDS_BETWEEN_CHECKS", 0.02)
    (tmp_path / "app.py").touch()
    gc.disable()
    yield Runtime(
        RuntimeConfig(
            str(tmp_path / "app.py"),
            media_file_storage=MemoryMediaFileStorage("/media"),
            uploaded_file_manager=MemoryUploadedFileManager("/upload"),
            session_storage=MemorySessionStorage(ttl_seconds=0.05),
        )
    )
    gc.enable()


async def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.05)


def test_a_quiet_server_lets_go_of_those_who_left_and_of_nobody_else(runtime):
    served = []  # As the main loop holds the last one.

    def visit():
        session = runtime.connect_session(object(), {})
        work = runtime.get_app_session(session).session_state["work"] = Work()
        runtime.uploaded_file_mgr.add_file(session, UploadedFileRec("file", "a.csv", "text/csv", b"x"))
        served.append(runtime.get_app_session(session))
        return session, weakref.ref(work)

    async def lesson():
        await runtime.start()
        (leaver, left), (stayer, stays) = visit(), visit()
        shared = weakref.ref(cache._shared.get("result", Work))
        async with memory.releasing_memory():
            runtime.disconnect_session(leaver)
            await until(lambda: left() is None)
            assert stays()
            assert shared()
            assert list(runtime.uploaded_file_mgr.file_storage) == [stayer]
            runtime.disconnect_session(stayer)
            await until(lambda: stays() is None and shared() is None)
            assert not runtime.uploaded_file_mgr.file_storage
        runtime.stop()
        await runtime.stopped

    with ThreadPoolExecutor(1) as thread:  # Playwright may have left a loop running in this one.
        thread.submit(asyncio.run, lesson()).result()
