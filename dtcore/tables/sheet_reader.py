"""A program that turns one sheet of a workbook into lines of JSON. `workbook.py` runs it.

It reads a line [sheet or null, bytes of memory] and then the workbook. It writes {"sheets": [...]}, then
{"sheet", "height", "width"}, then [row number, cells] for each row in use; or, at any point, {"fault"}.
It imports nothing of this package, so that it starts in a few milliseconds.
"""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

# Calamine passes on a duration of a day or more as an ods file spells it.
_ODS_DURATION = re.compile(r"(-?)PT([0-9]+)H([0-9]{2})M([0-9]{2}(?:\.[0-9]+)?)S")


def main() -> None:
    sheet, memory = json.loads(sys.stdin.buffer.readline())
    if sys.platform == "linux":
        import resource

        # The grid is then refused before any of it is filled.
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (memory if hard < 0 else min(memory, hard), hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        for message in _messages(sys.stdin.buffer.read(), sheet):
            print(json.dumps(message), flush=isinstance(message, dict))
    except BaseException as error:  # noqa: BLE001  A panic in Rust is no Exception.
        print(json.dumps({"fault": type(error).__name__, "cause": str(error)}))


def _messages(raw: bytes, name: str | None) -> Iterator[object]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    names = _sheet_names(book)
    yield {"sheets": names}
    sheet = _first_table(book, names if name is None else [name])
    if sheet is None:
        yield {"sheet": "", "height": 0, "width": 0}
        return
    yield {"sheet": sheet.name, "height": sheet.height, "width": sheet.width}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, start=1):
        if row.count("") < len(row):
            yield number, list(map(_as_text, row))


def _sheet_names(book: CalamineWorkbook) -> list[str]:
    """Hidden sheets come last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [sheet.name for sheet in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible)]


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet | None:
    """The first sheet with two rows and two columns, which passes over a cover; else the first in use."""
    in_use = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if min(sheet.height, sheet.width) > 1:
            return sheet
        if in_use is None and sheet.height:
            in_use = sheet
    return in_use


def _as_text(cell: object) -> str:
    """A cell as a CSV file would hold it, with every digit, so that one reader types both."""
    if isinstance(cell, str):
        duration = cell.endswith("S") and _ODS_DURATION.fullmatch(cell)
        return duration.expand(r"\1\2:\3:\4") if duration else cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' if cell.days < 0 else ''}{hours}{str(rest)[1:]}"
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    main()
