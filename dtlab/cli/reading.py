"""The options that say how to read a table, for every command that reads one."""

import argparse
import ctypes
import locale
import sys
from typing import cast, get_args

import babel

from dtcore.data.schema import Kind
from dtcore.tables import ReadOptions
from dtlab.text.translate import SOURCE_LANGUAGE


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file (each is detected unless you give it)")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8, gbk or cp1252")
    group.add_argument("--separator", type=_separator, metavar="CHAR", help="such as , or ; or tab or space")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument("--header-row", type=int, metavar="N", help="the row of column names; 0 for none")
    group.add_argument("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    group.add_argument("--dates", choices=("day-first", "month-first"), help="how to read 03/04/2025")
    group.add_argument(
        "--percent", choices=("yes", "no"), help="whether 5 means 5%% where other cells have a %% sign"
    )
    group.add_argument(
        "--type",
        type=_column_kind,
        action="append",
        default=[],
        metavar="COL=TYPE",
        help="read a column as number, date or category; may be repeated",
    )
    group.add_argument("--keep-rows", action="store_true", help="keep rows that look like units or totals")
    group.add_argument("--keep-case", action="store_true", help="keep Yes and yes apart")


def read_options(arguments: argparse.Namespace, language: str = SOURCE_LANGUAGE) -> ReadOptions:
    """Someone who asks for answers in another `language` is taken to have files in it."""
    return ReadOptions(
        encoding=arguments.encoding,
        separator=arguments.separator,
        sheet=arguments.sheet,
        header_row=arguments.header_row,
        decimal=arguments.decimal,
        day_first=None if arguments.dates is None else arguments.dates == "day-first",
        percent=None if arguments.percent is None else arguments.percent == "yes",
        kinds=dict(arguments.type),
        keep_rows=arguments.keep_rows,
        keep_case=arguments.keep_case,
        language=_system_language() if language == SOURCE_LANGUAGE else language,
    )


def _system_language() -> str | None:
    if sys.platform == "win32":
        # The language that Windows, and so Excel, saves legacy text in.
        return locale.windows_locale.get(ctypes.windll.kernel32.GetSystemDefaultLCID())
    return babel.default_locale()


def _separator(text: str) -> str:
    return "\t" if text in {"tab", r"\t"} else " " if text in {"space", "spaces"} else text


def _column_kind(text: str) -> tuple[str, Kind]:
    column, _, kind = text.rpartition("=")
    if not column or kind not in get_args(Kind):
        raise argparse.ArgumentTypeError("write COL=number, COL=date or COL=category")
    return column, cast(Kind, kind)
