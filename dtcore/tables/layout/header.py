"""Which row names the columns, if any does."""

import re
from collections.abc import Collection

import numpy as np

from dtcore.arrays import Bools, Ints
from dtcore.tables.files.grid import COMMENT
from dtcore.tables.layout.shapes import Sample, Shape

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
    """The rows of a short block, such as an export's details, that a blank line parts from the header."""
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
