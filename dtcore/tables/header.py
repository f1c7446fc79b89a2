"""Which rows of a grid name its columns, and what each column is called."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtcore.arrays import Bools, Ints
from dtcore.data.schema import Kind
from dtcore.notes import Note
from dtcore.tables.dates import looks_like_clock, looks_like_date
from dtcore.tables.grid import COMMENT, Declared, Grid, Role
from dtcore.tables.limits import MAX_COLUMNS
from dtcore.tables.numbers import looks_like_number
from dtcore.tables.options import Training
from dtcore.tables.text import marks_missing

SAMPLE_ROWS = 200
_SELDOM = 0.1


class Shape(IntEnum):
    MISSING = 0
    WORD = 1
    NUMBER = 2
    DATE = 3


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows: their numbers in the file, their cells, and each cell's shape.

    The shapes are how a header or a total stands out from the data.
    """

    row_numbers: Ints
    cells: NDArray[np.object_]
    shapes: Ints

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Sample":
        cells = rows.to_numpy(dtype=object)
        flat = pd.Series(cells.ravel(), dtype="str")
        shapes = np.select(
            [marks_missing(flat), looks_like_date(flat), looks_like_number(flat) | looks_like_clock(flat)],
            [Shape.MISSING, Shape.DATE, Shape.NUMBER],
            Shape.WORD,
        )
        return cls(rows.index.to_numpy(), cells, shapes.reshape(cells.shape))

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: slice) -> "Sample":
        return Sample(self.row_numbers[rows], self.cells[rows], self.shapes[rows])

    @property
    def _lower(self) -> slice:
        """The rows that are the surest to be data."""
        return slice(min(len(self) // 2, 30), None)

    @cached_property
    def filled(self) -> Bools:
        return np.asarray(self.cells != "")

    @cached_property
    def column_shapes(self) -> Ints:
        """Each column's commonest shape."""
        lower = self.shapes[self._lower]
        order = np.array([Shape.NUMBER, Shape.DATE, Shape.WORD])
        votes = (lower == order[:, None, None]).sum(axis=1)
        return np.where(votes.any(axis=0), order[votes.argmax(axis=0)], Shape.MISSING)

    @cached_property
    def holds_values(self) -> Bools:
        """The columns of numbers or dates."""
        return self.column_shapes >= Shape.NUMBER

    @cached_property
    def fits(self) -> Bools:
        """The cells that are a number in a column of numbers, or a date in a column of dates."""
        return np.asarray(self.holds_values & (self.shapes == self.column_shapes))

    @cached_property
    def misfits(self) -> Bools:
        return np.asarray(self.holds_values & ~self.fits & (self.shapes != Shape.MISSING))

    @cached_property
    def fitting_rows(self) -> Bools:
        """The rows with values where the columns hold values. Words count only where they are rare."""
        is_clean = self.misfits[self._lower].mean(axis=0) <= _SELDOM
        return np.asarray(self.fits.any(axis=1) & ~(self.misfits & is_clean).any(axis=1))

    def recurs(self, row: int) -> Bools:
        """The cells of a row that appear again in their column, other than in a copy of the whole row."""
        same = self.cells == self.cells[row]
        return np.asarray(same[~same.all(axis=1)].any(axis=0) & self.filled[row])


# Which row names the columns, if any does.

# How far down the header may be.
_SEARCHED_ROWS = 60
_LONGEST_COVER = 12
_RECURRING_SHARE = 0.75
_YEAR = re.compile(r"(19|20)[0-9]{2}")


def row_naming(top: Sample, required: Collection[str], optional: Collection[str]) -> int | None:
    """The number of the first row with all the `required` names, and with one name at least."""
    needed, known = (
        {name.strip().casefold() for name in names} for names in (required, [*required, *optional])
    )
    for row in range(min(len(top), _SEARCHED_ROWS)):
        cells = {cell.casefold() for cell in top.cells[row]}
        if needed <= cells and known & cells:
            return int(top.row_numbers[row])
    return None


def find_header(top: Sample) -> tuple[int, bool]:
    """The number of the table's first row, and whether it is a header."""
    table = top[_cover_length(top) :]
    like_data = _like_data(table)
    start = _first_full_row(table, like_data)
    candidates = _possible_headers(table, like_data[:start])
    if len(candidates):
        return int(table.row_numbers[_best_header(table, candidates)]), True
    start = start if start < len(table) else 0
    while start and like_data[start - 1] and table.row_numbers[start] == table.row_numbers[start - 1] + 1:
        start -= 1
    return int(table.row_numbers[start]), len(table) == start + 1 or _is_numbered_header(table[start:])


def _cover_length(top: Sample) -> int:
    """The rows of a short block, such as an export's details, with a blank line before the header."""
    filled = top.filled.sum(axis=1)
    for row in np.flatnonzero(np.diff(top.row_numbers[:_LONGEST_COVER]) > 1)[::-1] + 1:
        names_values = top.misfits[row].any() and not top.fits[row].any()
        is_widest = filled[row] >= filled[:row].max() + (0 if names_values else 1)
        is_header = names_values or not top.holds_values.any()
        if is_header and is_widest and row + 1 < len(top) and not top.recurs(row).any():
            return int(row)
    return 0


def _like_data(table: Sample) -> Bools:
    """Of the rows searched, those with values where the columns have values, else with words that recur."""
    searched = min(len(table), _SEARCHED_ROWS)
    if table.holds_values.any():
        return table.fitting_rows[:searched]
    recurring = np.array([table.recurs(row).sum() for row in range(searched)])
    return np.asarray(recurring >= _RECURRING_SHARE * table.filled[:searched].sum(axis=1))


def _first_full_row(table: Sample, like_data: Bools) -> int:
    """The first row that is surely data, unlike a sparse "Exported, 2024-06-01"; else the row count."""
    filled = table.filled.sum(axis=1)
    is_data = like_data & (filled[: len(like_data)] >= np.median(filled))
    return int(np.append(is_data, True).argmax())


def _possible_headers(table: Sample, like_data: Bools) -> Ints:
    """The rows above the data, less titles and sparse rows of data. A comment is a last resort."""
    start = len(like_data)
    above = table[:start]
    width = table.filled[start if start < len(table) else 0 :].any(axis=0).sum()
    is_title = (above.filled.sum(axis=1) == 1) & (above.filled.argmax(axis=1) == _first_column(table))
    possible = ~is_title if width > 1 else np.ones(len(above), dtype=bool)
    possible &= ~like_data
    is_comment: Bools = np.array([bool(re.match(COMMENT, cell)) for cell in above.cells[:, 0]], dtype=bool)
    uncommented = np.flatnonzero(possible & ~is_comment)
    widest = above.filled.sum(axis=1)
    if len(uncommented) and widest[uncommented].max() >= min(width, widest.max()) - 1:
        return uncommented
    return np.flatnonzero(possible)


def _first_column(table: Sample) -> int:
    return int(table.filled.any(axis=0).argmax())


def _best_header(table: Sample, candidates: Ints) -> int:
    """The first row with the most names. Units lie below it, and rows of group names have fewer."""
    if table.holds_values.any():
        names = [len(set(table.cells[row][table.filled[row] & ~table.fits[row]])) for row in candidates]
        return int(candidates[np.argmax(names)])
    # Among text alone, a row of data has as many words as the header, or more if a name is blank.
    filled = table.filled[candidates].sum(axis=1)
    is_label = np.array([cell.endswith((":", "：")) for cell in table.cells[candidates, 0]])
    header = int(candidates[np.argmax((filled >= _RECURRING_SHARE * filled.max() - 0.25) & ~is_label)])
    # But no word of a header comes again in its column, so a shorter row above such a row is a title.
    below = header + 1
    if (
        below in candidates
        and below + 1 < len(table)
        and table.filled[below].sum() > table.filled[header].sum()
    ):
        is_name = not table.recurs(below).any() and table.recurs(below + 1).any()
        return below if is_name and table.filled[header, _first_column(table)] else header
    return header


def _is_numbered_header(table: Sample) -> bool:
    """Whether a first row that looks like data is years, or columns numbered 0, 1, 2 or 1, 2, 3."""
    numbers = table.cells[0][table.shapes[0] == Shape.NUMBER].tolist()
    words = table.shapes[0] == Shape.WORD
    if not numbers or (table.recurs(0) & words).any():
        return False
    if all(map(_YEAR.fullmatch, numbers)):
        return not any(map(_YEAR.fullmatch, table.cells[1][table.shapes[0] == Shape.NUMBER]))
    from_zero, from_one = ([str(first + place) for place in range(len(numbers))] for first in (0, 1))
    if numbers == from_one:
        return len(numbers) > 2 and bool(words.any())
    return numbers == from_zero and len(numbers) > 1 and len(numbers) + words.sum() > 2


# A distinct name for every column.


def numbered_names(n_columns: int) -> list[str]:
    return [f"column {place}" for place in range(1, n_columns + 1)]


def names_by_place(training: Training, n_columns: int) -> list[str]:
    """The training table's columns, with or without the target, if that makes `n_columns` of them."""
    columns = list(training.reading.kinds)
    if not set(training.names) <= set(columns):
        # A model that does not list that table's columns still tells their places if they were numbered.
        numbered = numbered_names(MAX_COLUMNS)
        if not set(training.names) <= set(numbered):
            return []
        columns = numbered[: max(map(numbered.index, training.names)) + 1]
    features = [name for name in columns if name != training.schema.target]
    return next((names for names in (columns, features) if len(names) == n_columns), [])


def distinct_names(header: Sequence[str]) -> tuple[list[str], list[Note]]:
    names: list[str] = []
    notes: list[Note] = []
    for place, cell in enumerate(header, start=1):
        name = stem = cell or f"unnamed {place}"
        copy = 1
        while name in names or (name != cell and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
        if not cell:
            notes.append(
                Note(
                    "blank_name",
                    "Column {place} has no name, and is called “{name}”.",
                    place=place,
                    name=name,
                )
            )
        elif name != cell:
            notes.append(
                Note(
                    "repeated_name",
                    "Another column is also “{column}”, so it is called “{name}”.",
                    column=cell,
                    name=name,
                )
            )
    return names, notes


def respell(names: Sequence[str], expected: Collection[str]) -> list[str]:
    """The names, in the `expected` spelling where only case or outer spaces differ."""
    absent = {name.strip().casefold(): name for name in expected if name not in names}
    return [name if name in expected else absent.pop(name.casefold(), name) for name in names]


# Orange's headers, which give each column a type and a role: in three lines, or in names such as cD#iris.

_NUMBERS = {"c", "continuous", "n", "numeric"}
_CATEGORIES = {"d", "discrete", "categorical"}
_STRINGS = {"s", "string", "text"}
# Orange's times may be dates or plain numbers, so their cells decide.
_TYPES = _NUMBERS | _CATEGORIES | _STRINGS | {"t", "time", ""}
_TARGET = {"c", "class"}
_NO_FEATURE = {"m", "meta", "i", "ignore", "w", "weight"}
_PREFIXED = re.compile(r"([cmiw]?[CNDST]?|[CNDST][cmiw])#(\S.*)")
_SPACE = re.compile(r"(?<!\\) +")


def with_orange_header(grid: Grid) -> Grid:
    """The grid with a plain row of names and what the header declared, if the header is Orange's."""
    return _with_three_lines(grid) or _with_prefixes(grid) or grid


def _with_three_lines(grid: Grid) -> Grid | None:
    row = int(grid.cells.index[0])
    # Either line may be blank, and is then not in the grid.
    types, flag_cells = grid.cells.head(3).reindex([row + 1, row + 2], fill_value="").to_numpy().tolist()
    flags = [{flag for flag in _SPACE.split(cell) if flag and "=" not in flag} for cell in flag_cells]
    if not all(each <= _TARGET | _NO_FEATURE for each in flags):
        return None
    # A type may also be the list of a column's categories.
    if not all(each in _TYPES or " " in each for each in types):
        return None
    if not (set(types) & (_NUMBERS | _CATEGORIES) or any(len(flag) > 1 for each in flags for flag in each)):
        return None
    below = grid.cells.loc[row + 3 :]
    # Categories may be letters such as c and d too, but those come again further down.
    recurs = [(below[place].head(SAMPLE_ROWS) == each).any() for place, each in enumerate(types) if each]
    if below.empty or 2 * sum(recurs) > len(recurs) or all(len(cell) == 1 for cell in flag_cells):
        return None
    cells = grid.cells.drop(index=[row + 1, row + 2], errors="ignore")
    return replace(grid, cells=cells, declared=_declared(row, types, flags))


def _with_prefixes(grid: Grid) -> Grid | None:
    names: list[str] = grid.cells.iloc[0].tolist()
    found = [_PREFIXED.fullmatch(name) for name in names]
    prefixes = [each[1] if each else "" for each in found]
    if not any(prefixes):
        return None
    cells = grid.cells.copy()
    cells.iloc[0] = [each[2] if each and each[1] else name for each, name in zip(found, names, strict=True)]
    types = ["".join(filter(str.isupper, prefix)).lower() for prefix in prefixes]
    flags = [set(filter(str.islower, prefix)) for prefix in prefixes]
    return replace(grid, cells=cells, declared=_declared(int(cells.index[0]), types, flags))


def _declared(header_row: int, types: list[str], flags: list[set[str]]) -> Declared:
    kinds: dict[int, Kind] = {}
    roles: dict[int, Role] = {}
    for place, (type_, flagged) in enumerate(zip(types, flags, strict=True)):
        if type_ in _NUMBERS:
            kinds[place] = "number"
        elif type_ in _CATEGORIES | _STRINGS or " " in type_:
            kinds[place] = "category"
        # A tree predicts one column, and must not be told the others that Orange would predict.
        if flagged & _TARGET and "target" not in roles.values():
            roles[place] = "target"
        elif flagged or type_ in _STRINGS:
            roles[place] = "meta"
    return Declared(header_row, kinds, roles)
