"""A sheet of an xlsx, xls or ods workbook to a grid.

`sheet_reader.py` reads it in a process of its own, with a cap on its memory. Calamine lays out a sheet's
whole rectangle before it tells its size: one far-off cell in a file of 5 kB asks for gigabytes, and if they
are not there it ends the process, which must not be the server's.
"""

import io
import json
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any

import psutil

from dtcore.notes import InputError, Note
from dtcore.tables.grid import Grid, build_grid
from dtcore.tables.limits import MAX_CELLS, SPARE_ROWS, check_shape, check_unzipped_size

_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

# The reader's memory: enough for the largest grid allowed, and for what the file puts in it.
_BYTES_PER_CELL = 80
_BYTES_PER_BYTE = 8

_SHEET_TOO_LARGE = Note(
    "sheet_too_large",
    "A sheet spans more than {limit:,} cells, or holds too much text. If the table is smaller than that, "
    "delete the stray cells far below or beside it.",
    limit=MAX_CELLS,
)


class _ReaderError(Exception):
    """`fault` is the name of the reader's exception."""

    def __init__(self, fault: str, cause: str = "") -> None:
        super().__init__(cause)
        self.fault = fault


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def read_workbook(raw: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of a sheet, its name, and the names of all the sheets."""
    with _opened(raw, sheet) as messages:
        names = tuple(next(messages)["sheets"])
        if sheet is not None and sheet not in names:
            raise InputError(
                Note(
                    "unknown_sheet",
                    "There is no sheet “{sheet}”. The sheets are: {sheets}.",
                    sheet=sheet,
                    sheets=", ".join(names),
                )
            )
        chosen = next(messages)
        check_shape(chosen["height"] - SPARE_ROWS, chosen["width"])
        return build_grid(messages), chosen["sheet"], names


def sheet_names(raw: bytes) -> tuple[str, ...]:
    """Empty for a workbook that does not open."""
    with suppress(InputError), _opened(raw, None) as messages:
        return tuple(next(messages)["sheets"])
    return ()


@contextmanager
def _opened(raw: bytes, sheet: str | None) -> Iterator[Iterator[Any]]:
    size = _unzipped_size(raw)
    check_unzipped_size(size)
    try:
        with _read_in_subprocess(
            raw, sheet, _BYTES_PER_CELL * MAX_CELLS + _BYTES_PER_BYTE * size
        ) as messages:
            yield messages
    except _ReaderError as error:
        raise InputError(_why(error)) from None


def _unzipped_size(raw: bytes) -> int:
    if not raw.startswith(_ZIP_SIGNATURE):
        return len(raw)
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise InputError(_broken(error)) from None


def _why(error: _ReaderError) -> Note:
    if error.fault == "PasswordError":
        return Note("password", "The workbook needs a password. Save a copy without one.")
    if error.fault == "MemoryError" or "Cell limit exceeded" in str(error):
        return _SHEET_TOO_LARGE
    return _broken(error)


def _broken(error: Exception) -> Note:
    return Note(
        "broken_workbook",
        "The file is damaged, or is not an xlsx, xls or ods workbook ({cause}).",
        cause=str(error)[:100],
    )


# The reader's process.

_READER = Path(__file__).with_name("sheet_reader.py")
_WATCH_SECONDS = 0.01


@contextmanager
def _read_in_subprocess(raw: bytes, sheet: str | None, memory: int) -> Iterator[Iterator[Any]]:
    """The reader's messages, as they come. Leaving the block ends the reader."""
    # -P keeps this folder off the reader's path, where numbers.py would hide Python's own.
    with subprocess.Popen(
        [sys.executable, "-P", _READER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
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
            raise _ReaderError(**message)
        yield message
    # Python's own failures end with status 1. Anything else was an abort, or the watch.
    if reader.wait() == 1:
        raise RuntimeError(f"{_READER} could not run.")
    if reader.returncode:
        raise _ReaderError("MemoryError")
