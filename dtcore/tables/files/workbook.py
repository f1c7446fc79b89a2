"""Sheets of xlsx, xls and ods workbooks."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from dtcore.notes import InputError, Note
from dtcore.tables.files.apart import ReaderError, read_apart
from dtcore.tables.files.grid import Grid, build_grid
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
        with read_apart(raw, sheet, _BYTES_PER_CELL * MAX_CELLS + _BYTES_PER_BYTE * size) as messages:
            yield messages
    except ReaderError as error:
        raise InputError(_why(error)) from None


def _unzipped_size(raw: bytes) -> int:
    if not raw.startswith(_ZIP_SIGNATURE):
        return len(raw)
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise InputError(_broken(error)) from None


def _why(error: ReaderError) -> Note:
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
