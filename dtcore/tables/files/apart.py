"""Run `sheet_reader.py` in a process of its own, with a cap on its memory.

Calamine lays out a sheet's whole rectangle before it tells its size. One far-off cell in a file of 5 kB asks
for gigabytes, and if they are not there it ends the process, which must not be the server's.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any

import psutil

_READER = Path(__file__).with_name("sheet_reader.py")
_WATCH_SECONDS = 0.01


class ReaderError(Exception):
    """`fault` is the name of the reader's exception."""

    def __init__(self, fault: str, cause: str = "") -> None:
        super().__init__(cause)
        self.fault = fault


@contextmanager
def read_apart(raw: bytes, sheet: str | None, memory: int) -> Iterator[Iterator[Any]]:
    """The reader's messages, as they come. Leaving the block ends the reader."""
    with subprocess.Popen(
        [sys.executable, _READER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as reader:
        assert reader.stdin
        assert reader.stdout
        try:
            Thread(target=_watch, args=(reader, memory), daemon=True).start()
            with suppress(OSError), reader.stdin:
                reader.stdin.write(json.dumps([sheet, memory]).encode() + b"\n" + raw)
            yield _messages(reader, reader.stdout)
        finally:
            reader.kill()


def _watch(reader: subprocess.Popen[bytes], memory: int) -> None:
    """Only Linux enforces a cap by itself. On Windows, a virtual environment's Python is a launcher."""
    with suppress(psutil.Error):
        process = psutil.Process(reader.pid)
        while reader.poll() is None:
            for each in (process, *(process.children() if sys.platform == "win32" else ())):
                if each.memory_info().rss > memory:
                    each.kill()
            time.sleep(_WATCH_SECONDS)


def _messages(reader: subprocess.Popen[bytes], lines: IO[bytes]) -> Iterator[Any]:
    for line in lines:
        message = json.loads(line) if line.endswith(b"\n") else {"fault": "MemoryError"}
        if isinstance(message, dict) and "fault" in message:
            raise ReaderError(**message)
        yield message
    # Python's own failures end with status 1. Anything else was an abort, or the watch.
    if reader.wait() == 1:
        raise RuntimeError(f"{_READER} could not run.")
    if reader.returncode:
        raise ReaderError("MemoryError")
