"""Sheets of xlsx, xls and ods workbooks."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dtcore.notes import InputError, Note
from dtcore.tables.files.grid import Grid, Record, build_grid
from dtcore.tables.limits import SPARE_ROWS, TOO_MANY_CELLS, check_shape, check_unzipped_size

_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def read_workbook(raw: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of a sheet, its name, and the names of all the sheets."""
    with _opened(raw) as book:
        names = _sheet_names(book)
        chosen = _first_table(book, names) if sheet is None else _named_sheet(book, names, sheet)
        check_shape(chosen.height - SPARE_ROWS, chosen.width)
        return build_grid(_records(chosen)), chosen.name, names


def sheet_names(raw: bytes) -> tuple[str, ...]:
    with _opened(raw) as book:
        return _sheet_names(book)


@contextmanager
def _opened(raw: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if raw.startswith(_ZIP_SIGNATURE):
            with zipfile.ZipFile(io.BytesIO(raw)) as archive:
                check_unzipped_size(sum(member.file_size for member in archive.infolist()))
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            yield book
    except InputError:
        raise
    except PasswordError:
        raise InputError(
            Note("password", "The workbook needs a password. Save a copy without one.")
        ) from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        if "Cell limit exceeded" in str(error):
            raise InputError(TOO_MANY_CELLS) from None
        raise InputError(
            Note(
                "broken_workbook",
                "The file is damaged, or is not an xlsx, xls or ods workbook ({cause}).",
                cause=str(error)[:100],
            )
        ) from None


def _sheet_names(book: CalamineWorkbook) -> tuple[str, ...]:
    """Hidden sheets come last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return tuple(sheet.name for sheet in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible))


def _named_sheet(book: CalamineWorkbook, names: tuple[str, ...], name: str) -> CalamineSheet:
    if name not in names:
        raise InputError(
            Note(
                "unknown_sheet",
                "There is no sheet “{sheet}”. The sheets are: {sheets}.",
                sheet=name,
                sheets=", ".join(names),
            )
        )
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _first_table(book: CalamineWorkbook, names: tuple[str, ...]) -> CalamineSheet:
    """The first sheet with two rows and two columns, which passes over a cover; else the first in use."""
    in_use = None
    for name in names:
        sheet = _named_sheet(book, names, name)
        if min(sheet.height, sheet.width) > 1:
            return sheet
        if in_use is None and sheet.height:
            in_use = sheet
    if in_use is None:
        raise InputError(Note("empty_file", "The file is empty."))
    return in_use


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, start=1):
            yield number, [cell if isinstance(cell, str) else _as_text(cell) for cell in row]


def _as_text(cell: object) -> str:
    """A cell as a CSV file would hold it, with every digit, so that one reader types both."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return cell.value if isinstance(cell, CellError) else str(cell)
