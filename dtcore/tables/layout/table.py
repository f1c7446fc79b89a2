"""Cut the table out of a grid."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtcore.data.schema import Kind
from dtcore.notes import InputError, Note
from dtcore.tables.files.grid import Grid, Role
from dtcore.tables.layout.extras import find_extras
from dtcore.tables.layout.header import find_header, row_naming
from dtcore.tables.layout.names import distinct_names, names_by_place, numbered_names, respell
from dtcore.tables.layout.orange import with_orange_header
from dtcore.tables.layout.shapes import SAMPLE_ROWS, Sample, Shape
from dtcore.tables.limits import check_shape
from dtcore.tables.options import NO_HEADER, ReadOptions
from dtcore.tables.training import Training

_LISTED_EXTRAS = 10


@dataclass(frozen=True, eq=False)
class Layout:
    """The rows of data under their columns' names, still as text and indexed by their number in the file.

    `kinds` and `roles` are those that the file declares.
    """

    cells: pd.DataFrame
    header_row: int
    notes: list[Note]
    kinds: dict[str, Kind]
    roles: dict[str, Role]


def cut_table(grid: Grid, options: ReadOptions, training: Training | None) -> Layout:
    if not (grid.declared or options.keep_rows) and options.header_row in (None, grid.cells.index[0]):
        grid = with_orange_header(grid)
    declared = grid.declared
    first_row, has_header = (
        (declared.header_row, True) if declared else _start(grid, options.header_row, training)
    )
    body = grid.cells.loc[first_row + has_header :]
    header = _header(grid, first_row, body) if has_header else []
    by_place = _trained_names(body, training) if training and not has_header else []
    used = _used_columns(body, header or by_place)
    header = [header[place] for place in used] if header else []
    by_place = [name for name in by_place if name]
    keeps_rows = options.keep_rows or body.empty or (declared and declared.is_exact)
    extras = {} if keeps_rows else find_extras(body[used], header)
    body = body.drop(index=list(extras)) if extras else body
    if body.empty:
        raise InputError(Note("no_rows", "The table has a header but no rows."))
    notes = _start_notes(grid, first_row) + _extra_notes(list(extras.values()))
    notes += _check_lengths(grid, first_row, body)
    check_shape(len(body), len(used))
    names, name_notes = distinct_names(header) if has_header else (by_place or numbered_names(len(used)), [])
    if by_place:
        notes.append(
            Note(
                "by_place", "The file has no header, so its columns were taken in the training table's order."
            )
        )
    elif not has_header and training and training.reading.kinds and list(training.reading.kinds) != names:
        raise InputError(
            Note(
                "other_width",
                "The file has no header, and {given} columns where the training table had {trained}. "
                "Put the columns' names in its first row.",
                given=len(names),
                trained=len(training.reading.kinds),
            )
        )
    elif not has_header and options.header_row is None:
        notes.append(Note("no_header", "The first row looks like data, so the columns were numbered."))
    names = respell(names, training.names) if training else names
    name_at = dict(zip(used, names, strict=True))
    return Layout(
        body[used].set_axis(names, axis="columns"),
        first_row if has_header else NO_HEADER,
        notes + name_notes,
        {name_at[place]: kind for place, kind in declared.kinds.items() if place in name_at}
        if declared
        else {},
        {name_at[place]: role for place, role in declared.roles.items() if place in name_at}
        if declared
        else {},
    )


def _trained_names(rows: pd.DataFrame, training: Training) -> list[str]:
    """The training table's name for each place. Empty if the places could be counted in two ways, or none."""
    filled = np.flatnonzero((rows != "").any())
    margin, end = int(filled[0]), int(filled[-1]) + 1
    names = names_by_place(training, rows.shape[1]) or names_by_place(training, end)
    if margin and (inside := names_by_place(training, end - margin)):
        return [] if names else [""] * margin + inside
    return names


def _used_columns(body: pd.DataFrame, names: list[str]) -> list[int]:
    """The places of the columns with a name or a cell."""
    filled = (body != "").any().tolist()
    return [place for place, is_filled in enumerate(filled) if is_filled or any(names[place : place + 1])]


def _start(grid: Grid, header_row: int | None, training: Training | None) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    if header_row == NO_HEADER:
        return int(grid.cells.index[0]), False
    if header_row is None:
        return _find_start(grid, training)
    if header_row not in grid.cells.index:
        raise InputError(
            Note("empty_header", "Row {row} is empty, so it cannot be the header.", row=header_row)
        )
    return header_row, True


def _find_start(grid: Grid, training: Training | None) -> tuple[int, bool]:
    top = Sample.of(grid.cells.head(SAMPLE_ROWS))
    if training and (named := row_naming(top, training.required, training.names)):
        return named, True
    row, is_header = find_header(top)
    if training and is_header and _is_like_training(grid, row, training):
        return row, False
    # Over two columns, "x," is likelier a header with a blank name than a title over no header.
    under_one_name = not is_header and grid.lengths.get(row - 1) == grid.cells.shape[1] == 2
    return (row - 1, True) if under_one_name else (row, is_header)


def _is_like_training(grid: Grid, row: int, training: Training) -> bool:
    """Whether most of a row's cells are values of the model's columns. A few rows cannot show that alone."""
    names = _trained_names(grid.cells.loc[row:], training)
    cells = Sample.of(grid.cells.loc[[row]])
    fits = [
        cells.cells[0, place] in feature.categories
        if feature.is_categorical
        else cells.shapes[0, place] != Shape.WORD
        for place, feature in enumerate(map(training.known.get, names))
        if feature
    ]
    return bool(fits) and 2 * sum(fits) >= len(fits)


def _start_notes(grid: Grid, first_row: int) -> list[Note]:
    note = Note("rows_above", "The table starts in row {row}. What is above was left out.", row=first_row)
    return [note] if first_row > grid.cells.index[0] else []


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
