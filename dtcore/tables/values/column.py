"""One column of text, and what its cells could be read as."""

from functools import cached_property

import numpy as np
import pandas as pd

from dtcore.arrays import Bools
from dtcore.tables.text import Texts, shorten
from dtcore.tables.values.dates import WrittenDates, looks_like_date, read_dates
from dtcore.tables.values.missing import marks_missing
from dtcore.tables.values.numbers import WrittenNumbers, take_apart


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
        return read_dates(self.spellings)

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
