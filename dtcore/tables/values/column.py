"""One column of text, and what its cells could be read as."""

import re
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from dtcore.arrays import Bools, Floats
from dtcore.tables.text import Texts, shorten
from dtcore.tables.values.clocks import read_hours
from dtcore.tables.values.dates import FIRST_SHORT_YEAR, WrittenDates, looks_like_date, read_dates
from dtcore.tables.values.missing import marks_missing
from dtcore.tables.values.numbers import WrittenNumbers, take_apart

_BIRTH = re.compile(
    r"birth|(?<![a-z])(born|dob)(?![a-z])|geburt|naissance|nacimiento|出生|生日", re.IGNORECASE
)


class TextColumn:
    """Each spelling is read once. `codes` gives each row's spelling, and `counts` each spelling's rows."""

    def __init__(self, name: str, cells: Texts) -> None:
        self.name = name
        self.row_numbers = cells.index
        self.codes, spellings = pd.factorize(cells)
        self.spellings: Texts = pd.Series(spellings, dtype="str")
        self.counts = np.bincount(self.codes)
        self.missing = marks_missing(self.spellings)

    @cached_property
    def numbers(self) -> WrittenNumbers:
        return take_apart(self.spellings)

    @cached_property
    def dates(self) -> WrittenDates:
        return read_dates(self.spellings, self.first_short_year)

    @cached_property
    def date_mark(self) -> str:
        """What stands between day and month in most dates such as 03/04/2025. Empty if there are none."""
        counts = {
            mark: self.count(
                np.asarray(self.spellings.str.match(rf"[^0-9]*[0-9]{{1,2}}[{mark}] ?[0-9]{{1,2}}[-/.]"))
            )
            for mark in "/.-"
        }
        return max(counts, key=counts.__getitem__) if any(counts.values()) else ""

    @property
    def first_short_year(self) -> int:
        """Two digits name one of the hundred years from this one. Nobody is born in the future."""
        return date.today().year - 99 if _BIRTH.search(self.name) else FIRST_SHORT_YEAR

    @cached_property
    def hours(self) -> Floats:
        return read_hours(self.spellings)

    @cached_property
    def holds_times(self) -> bool:
        return self.count(~np.isnan(self.hours)) > self.count(self.numbers.readable)

    @property
    def numeric(self) -> Bools:
        """The spellings that give a number."""
        return ~np.isnan(self.hours) if self.holds_times else self.numbers.readable

    @cached_property
    def date_like(self) -> Bools:
        """A quick test that spares most columns the work of `dates`."""
        return looks_like_date(self.spellings)

    def count(self, spellings: Bools) -> int:
        """How many rows have one of these spellings."""
        return int(self.counts[spellings].sum())

    def example(self, spellings: Bools) -> dict[str, object]:
        """The column, row and value of the first such cell, as a note's parameters."""
        place = int(spellings[self.codes].argmax())
        value = shorten(self.spellings.iloc[self.codes[place]])
        return {"column": self.name, "row": int(self.row_numbers[place]), "value": value}
