"""What the user can decide in place of the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dtcore.data.schema import Kind

DecimalMark = Literal[".", ","]

NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader.

    `header_row` counts from 1, as a spreadsheet does, or is `NO_HEADER`. `kinds` maps column names to types.
    `keep_rows` keeps what looks like units, totals and footnotes; `keep_case` keeps Yes and yes apart.
    `units` is no choice: the reader fills it with what it found beside each column's numbers, such as kg.
    """

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    decimal: DecimalMark | None = None
    day_first: bool | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    keep_rows: bool = False
    keep_case: bool = False
    units: Mapping[str, str] = field(default_factory=dict)
