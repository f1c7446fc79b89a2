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
    `language` is the user's, as a tag such as "zh-CN". It tells which legacy encodings are likely.
    `percent` says whether a bare 5 means 5% in a column that is also written with % signs.

    The last two are no choices. The reader fills `units` with what it found beside each column's numbers,
    such as kg, and `styles` with each column's decimal mark or its order of day and month, such as "d/m".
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
    language: str | None = None
    percent: bool | None = None
    units: Mapping[str, str] = field(default_factory=dict)
    styles: Mapping[str, str] = field(default_factory=dict)
