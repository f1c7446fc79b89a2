"""Tables as files in which no cell can act as a formula."""

import csv
import io
import re
from collections.abc import Mapping

import pandas as pd

from dtcore.notes import InputError, Note

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# A signed amount, or a sign by itself, is harmless and must keep its meaning.
_SIGNED_AMOUNT = re.compile(r"[+-][\d .,'%$€£¥]*(?:(?<=\d)[eE][+-]?\d+)?")
_LONGEST_XLSX_CELL = 32_767


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the byte order mark that Excel needs. Would-be formulas get a leading apostrophe."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_defused(str(name)) for name in frame.columns)
    writer.writerows(zip(*(_csv_cells(frame.iloc[:, index]) for index in range(frame.shape[1])), strict=True))
    return file.getvalue().encode("utf-8-sig", errors="replace")


def to_xlsx(frame: pd.DataFrame, units: Mapping[str, str] | None = None) -> bytes:
    """A workbook types its cells, so text stays exactly as it is. A column's unit is shown by its numbers."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for column, (name, series) in enumerate(frame.items()):
            sheet.write_string(0, column, _fitting(str(name)), bold)
            values = series.tolist()
            shown_as = _number_format(values, (units or {}).get(str(name)))
            style = book.add_format({"num_format": shown_as}) if shown_as else None
            for row, value in enumerate(values, start=1):
                if isinstance(value, str):
                    if value:
                        sheet.write_string(row, column, _fitting(value))
                elif not pd.isna(value):
                    sheet.write(row, column, value, style)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
        sheet.autofit(600)
    return file.getvalue()


def _number_format(values: list[object], unit: str | None) -> str | None:
    if moments := [value for value in values if isinstance(value, pd.Timestamp)]:
        has_times = any(moment != moment.normalize() for moment in moments)
        return "yyyy-mm-dd hh:mm:ss" if has_times else "yyyy-mm-dd"
    return "0.0#%" if unit == "%" else unit and f'General" {unit}"'


def _csv_cells(column: "pd.Series[str]") -> list[str]:
    codes, values = pd.factorize(column)
    texts = [_defused(value) if isinstance(value, str) else _plain(value) for value in values.tolist()]
    return pd.Index([*texts, ""], dtype=object)[codes].tolist()


def _plain(value: object) -> str:
    return str(value).removesuffix(".0")


def _defused(text: str) -> str:
    return f"'{text}" if _FORMULA_START.match(text) and not _SIGNED_AMOUNT.fullmatch(text) else text


def _fitting(text: str) -> str:
    if len(text) > _LONGEST_XLSX_CELL:
        raise InputError(
            Note(
                "cell_too_long",
                "A workbook's cell holds at most {limit:,} characters. Save this table as CSV.",
                limit=_LONGEST_XLSX_CELL,
            )
        )
    return text
