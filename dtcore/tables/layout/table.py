"""Cut the table out of a grid."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtcore.data.schema import Schema
from dtcore.notes import InputError, Note
from dtcore.tables.files.grid import Grid
from dtcore.tables.layout.extras import find_extras
from dtcore.tables.layout.header import find_header
from dtcore.tables.layout.names import distinct_names, numbered_names, respell
from dtcore.tables.layout.shapes import SAMPLE_ROWS, Sample
from dtcore.tables.limits import check_shape
from dtcore.tables.options import NO_HEADER, ReadOptions

_LISTED_EXTRAS = 10


@dataclass(frozen=True, eq=False)
class Layout:
    """The rows of data under their columns' names, still as text and indexed by their number in the file."""

    cells: pd.DataFrame
    header_row: int
    notes: list[Note]


def cut_table(grid: Grid, options: ReadOptions, like: Schema | None) -> Layout:
    first_row, has_header = _start(grid, options.header_row, like.names if like else ())
    notes = _start_notes(grid, first_row, is_headerless=not has_header and options.header_row is None)
    body = grid.cells.loc[first_row + has_header :]
    header = _header(grid, first_row, body) if has_header else []
    used = (body != "").any().to_numpy() | (np.array(header) != "" if header else False)
    header = [name for name, is_used in zip(header, used, strict=False) if is_used]
    extras = {} if options.keep_rows or body.empty else find_extras(body.loc[:, used], header)
    body = body.drop(index=list(extras)) if extras else body
    if body.empty:
        raise InputError(Note("no_rows", "The table has a header but no rows."))
    notes += _extra_notes(list(extras.values())) + _check_lengths(grid, first_row, body)
    body = body.loc[:, used]
    check_shape(*body.shape)
    names, name_notes = distinct_names(header) if has_header else (numbered_names(body.shape[1]), [])
    cells = body.set_axis(respell(names, [*like.names, like.target]) if like else names, axis="columns")
    return Layout(cells, first_row if has_header else NO_HEADER, notes + name_notes)


def _start(grid: Grid, header_row: int | None, expected: Collection[str]) -> tuple[int, bool]:
    if header_row is None:
        row, is_header = find_header(Sample.of(grid.cells.head(SAMPLE_ROWS)), expected)
        # Over two columns, "x," is likelier a header with a blank name than a title over no header.
        under_one_name = not is_header and grid.lengths.get(row - 1) == grid.cells.shape[1] == 2
        return (row - 1, True) if under_one_name else (row, is_header)
    if header_row == NO_HEADER:
        return int(grid.cells.index[0]), False
    if header_row not in grid.cells.index:
        raise InputError(
            Note("empty_header", "Row {row} is empty, so it cannot be the header.", row=header_row)
        )
    return header_row, True


def _start_notes(grid: Grid, first_row: int, *, is_headerless: bool) -> list[Note]:
    notes = []
    if first_row > grid.cells.index[0]:
        notes.append(
            Note("rows_above", "The table starts in row {row}. What is above was left out.", row=first_row)
        )
    if is_headerless:
        notes.append(Note("no_header", "The first row looks like data, so the columns were numbered."))
    return notes


def _header(grid: Grid, row: int, body: pd.DataFrame) -> list[str]:
    header: list[str] = grid.cells.loc[[row]].to_numpy()[0].tolist()
    return ["", *header[:-1]] if _has_row_names(grid, row, body) else header


def _has_row_names(grid: Grid, row: int, body: pd.DataFrame) -> bool:
    """R writes a name before each row, and nothing above those names."""
    length = grid.lengths[row]
    one_more = len(body) > 0 and (grid.lengths[body.index] == length + 1).all()
    return bool(one_more and (body[length] != "").any() and body[0].is_unique)


def _check_lengths(grid: Grid, first_row: int, body: pd.DataFrame) -> list[Note]:
    """A separator too many shifts every later cell into the wrong column, so such a row is refused."""
    lengths = grid.lengths[body.index]
    is_header = first_row not in body.index
    width = int(grid.lengths[first_row] if is_header else lengths.mode().max())
    if is_header and _has_row_names(grid, first_row, body):
        return []
    too_long = (body.iloc[:, width:] != "").any(axis="columns")
    if too_long.any():
        row = int(too_long.index[int(too_long.argmax())])
        raise InputError(
            Note(
                "long_row",
                "Row {row} has {cells} cells, but the table has {columns} columns. "
                "Check the separator, and put quotes around any cell that contains it.",
                row=row,
                cells=int(lengths[row]),
                columns=width,
            )
        )
    too_short = lengths <= np.flatnonzero(grid.cells.loc[first_row] != "").max()
    if not too_short.any():
        return []
    return [
        Note(
            "short_rows",
            "Row {row} ends early, and its last cells were read as missing. Rows like it: {count:,}.",
            row=int(too_short.idxmax()),
            count=int(too_short.sum()),
        )
    ]


def _extra_notes(notes: list[Note]) -> list[Note]:
    if len(notes) <= _LISTED_EXTRAS:
        return notes
    more = Note("more_rows_skipped", "More such rows left out: {count:,}.", count=len(notes) - _LISTED_EXTRAS)
    return [*notes[:_LISTED_EXTRAS], more]
