"""A file's cells as text, before anything is known about what they mean."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

import pandas as pd

from dtcore.data.schema import Kind
from dtcore.notes import InputError, Note
from dtcore.tables.limits import MAX_COLUMNS, SPARE_ROWS, check_shape
from dtcore.tables.text import Texts

# Python's strings take several times the room of pandas', so only this many rows exist as lists at once.
_BLOCK_ROWS = 2_000
_PADDING = " \t\r\n\0\xa0\u2007\u2009\u200b\u202f\u3000\ufeff"

COMMENT = r"#\s|##|#[^\s]+\s|//|```"

Record = tuple[int, list[str]]
Role = Literal["target", "meta"]


@dataclass(frozen=True)
class Declared:
    """What a file says about its own columns, by their places.

    `is_exact` is whether its format also fixes how values are written, which leaves nothing to tidy.
    """

    header_row: int
    kinds: Mapping[int, Kind]
    roles: Mapping[int, Role] = field(default_factory=dict)
    is_exact: bool = False


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that hold anything, indexed by their number in the file. A blank cell is "".

    `lengths` is how many cells each row was written with.
    """

    cells: pd.DataFrame
    lengths: "pd.Series[int]"
    declared: Declared | None = None


def build_grid(records: Iterable[Record]) -> Grid:
    """Collect numbered rows, giving up as soon as there are too many."""
    blocks: list[pd.DataFrame] = []
    lengths: list[int] = []
    width = 0
    filled = _filled(records)
    while block := dict(islice(filled, _BLOCK_ROWS)):
        lengths.extend(map(len, block.values()))
        width = max(width, *map(len, block.values()))
        check_shape(len(lengths) - SPARE_ROWS, width)
        padded = [row if len(row) == width else row + [""] * (width - len(row)) for row in block.values()]
        blocks.append(pd.DataFrame(padded, index=list(block), dtype="str"))
    if not blocks:
        raise InputError(Note("empty_file", "The file is empty."))
    cells = pd.concat(blocks)
    tidied = pd.DataFrame({place: _tidy(column) for place, column in cells.items()})
    return Grid(tidied, pd.Series(lengths, index=cells.index))


def _filled(records: Iterable[Record]) -> Iterator[Record]:
    for number, row in records:
        if "".join(row).strip(_PADDING):
            # Spreadsheets write out every column that was ever formatted.
            beyond_is_blank = len(row) > MAX_COLUMNS and not any(row[MAX_COLUMNS:])
            yield number, _without_blank_end(row) if beyond_is_blank else row


def _without_blank_end(row: list[str]) -> list[str]:
    return row[: max(place for place, cell in enumerate(row[:MAX_COLUMNS]) if cell) + 1]


def _tidy(column: Texts) -> Texts:
    stripped = column.fillna("").str.strip(_PADDING)
    return stripped if stripped.str.isascii().all() else stripped.str.normalize("NFC")
