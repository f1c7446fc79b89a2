"""`read_table`: a file, its bytes or pasted cells in; a typed table and what was assumed out."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from dtcore.arrays import Ints
from dtcore.data.schema import Feature, Schema
from dtcore.notes import InputError, Note
from dtcore.tables.files.decoding import decode, detect_encoding, encoding_notes
from dtcore.tables.files.delimited import read_delimited
from dtcore.tables.files.grid import Grid
from dtcore.tables.files.workbook import is_workbook, read_workbook
from dtcore.tables.layout.table import cut_table
from dtcore.tables.limits import MAX_FILE_MB, MEGABYTE, check_file_size
from dtcore.tables.options import ReadOptions
from dtcore.tables.values.convert import convert

Source = str | PathLike[str] | bytes


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` holds numbers, datetimes and text; `cells` holds the same rows as they were typed.

    `row_numbers` are the rows' numbers in the file. `options` has the encoding, separator, sheet, header
    row and kinds that were used, and the decimal mark and date order if they are known. `sheets` lists a
    workbook's sheets.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...]
    cells: pd.DataFrame
    row_numbers: Ints
    options: ReadOptions
    sheets: tuple[str, ...] = ()


def read_table(
    source: Source, options: ReadOptions | None = None, *, like: Schema | None = None, **overrides: Any
) -> Table:
    """Read CSV, TSV, xlsx, xls or ods. Whatever cannot be read raises an `InputError` that names the cause.

    `source` is a path, a file's bytes, or text with a line break in it. Pass what a stranger typed as bytes,
    so that it is never taken for a path. `overrides` are fields of `ReadOptions`. With `like`, a fitted
    model's schema, its features must be there and get the names, kinds and categories that the model knows.
    """
    options = replace(options or ReadOptions(), **overrides)
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        source, options = source.encode(errors="replace"), replace(options, encoding="utf-8")
    grid, options, sheets, notes = _read_grid(read_bytes(source), options)
    known = _known_columns(like) if like else {}
    layout = cut_table(grid, options, like)
    _check_present([*(like.names if like else ()), *options.kinds], layout.cells)
    frame, options, value_notes = convert(layout.cells, options, known)
    return Table(
        frame,
        (*notes, *layout.notes, *value_notes),
        layout.cells.reset_index(drop=True),
        layout.cells.index.to_numpy(),
        replace(options, header_row=layout.header_row),
        sheets,
    )


def read_bytes(source: Source) -> bytes:
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_FILE_MB * MEGABYTE + 1)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            raise InputError(
                Note("cannot_open", "Cannot open “{path}”: {cause}.", path=str(source), cause=cause)
            ) from None
    check_file_size(len(source))
    if not source:
        raise InputError(Note("empty_file", "The file is empty."))
    return source


def _read_grid(raw: bytes, options: ReadOptions) -> tuple[Grid, ReadOptions, tuple[str, ...], list[Note]]:
    if is_workbook(raw):
        grid, sheet, sheets = read_workbook(raw, options.sheet)
        note = Note("sheet", "Of {count} sheets, “{sheet}” was read.", count=len(sheets), sheet=sheet)
        notes = [note] if len(sheets) > 1 and options.sheet is None else []
        return grid, replace(options, sheet=sheet, encoding=None, separator=None), sheets, notes
    encoding = options.encoding or detect_encoding(raw, options.language)
    grid, separator = read_delimited(decode(raw, encoding), options.separator)
    notes = [] if options.encoding else encoding_notes(raw, encoding)
    return grid, replace(options, sheet=None, encoding=encoding, separator=separator), (), notes


def _known_columns(schema: Schema) -> dict[str, Feature]:
    """The features, and a target whose classes are text. Any other target is typed as in any file."""
    known = {feature.name: feature for feature in schema.features}
    if schema.classes and isinstance(schema.classes[0], str):
        known.setdefault(schema.target, Feature(schema.target, "category", tuple(map(str, schema.classes))))
    return known


def _check_present(names: list[str], cells: pd.DataFrame) -> None:
    for name in names:
        if name not in cells.columns:
            raise InputError(Note("absent_column", "The column “{column}” is not in the table.", column=name))
