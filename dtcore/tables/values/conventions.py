"""What a file means by 1,234 and by 03/04/2025.

The user's word comes first, then what the column proves, then what the other columns prove, and then how a
training table wrote such cells. Failing those, the reader goes by custom and says so.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from dtcore.notes import Note
from dtcore.tables.options import DecimalMark, ReadOptions
from dtcore.tables.values.column import TextColumn

T = TypeVar("T")


@dataclass(frozen=True)
class Conventions:
    """`numbers` and `dates` are the file's columns. `trained` is how a training table was read."""

    numbers: list[TextColumn]
    dates: list[TextColumn]
    options: ReadOptions
    trained: ReadOptions

    @cached_property
    def _decimal_marks(self) -> set[DecimalMark | None]:
        return {column.numbers.decimal_mark for column in self.numbers}

    @cached_property
    def decimal(self) -> DecimalMark | None:
        """The mark that the file's columns agree on, if any."""
        # A workbook's own numbers arrive with a point, and in a file of commas "1,2" may well be a list.
        doubted = self.options.sheet is not None or self.options.separator == ","
        return None if doubted and "," in self._decimal_marks else _agreed(self._decimal_marks)

    @cached_property
    def day_first(self) -> bool | None:
        """The order that the file's columns agree on, if any."""
        return _agreed(column.dates.day_first for column in self.dates)

    @property
    def settled(self) -> ReadOptions:
        """The options, with what the file proves in place of what was left open."""
        day_first = self.day_first if self.options.day_first is None else self.options.day_first
        return replace(self.options, decimal=self.options.decimal or self.decimal, day_first=day_first)

    def decimal_for(self, column: TextColumn) -> tuple[DecimalMark, list[Note]]:
        if known := self.options.decimal or column.numbers.decimal_mark or self.decimal:
            return known, []
        ambiguous, habit = column.numbers.ambiguous, self._trained_decimal(column)
        has_commas = column.spellings[ambiguous].str.contains(",").any()
        continental = self.options.separator == ";" or "," in self._decimal_marks
        in_doubt = has_commas or continental or (column.numbers.fits_comma > column.numbers.fits_point).any()
        if not (ambiguous.any() and (in_doubt or habit == ",")):
            return ".", []
        # Three decimals every time, beside whole numbers with none, is how thousands look.
        beside_whole = column.numbers.digits.str.fullmatch("[0-9]{1,3}").any()
        groups_thousands = beside_whole and self.options.separator == ";"
        mark: DecimalMark = habit or ("," if (has_commas and continental) or groups_thousands else ".")
        note = Note(
            "ambiguous_decimal",
            "In “{column}”, “{value}” (row {row}) can be read two ways, and was read as {number:g}. "
            "If that is wrong, choose the decimal mark.",
            number=float(column.numbers.values(mark)[ambiguous][0]),
            **column.example(ambiguous),
        )
        return mark, [note]

    def _trained_decimal(self, column: TextColumn) -> DecimalMark | None:
        """The training table's mark, if this file has its separator. Semicolons go with decimal commas."""
        style, separator = self.trained.styles.get(column.name), self.options.separator
        mark: DecimalMark | None = "," if style == "," else "." if style == "." else self.trained.decimal
        if self.trained.separator is None:
            return mark if separator and (mark == ",") == (separator == ";") else None
        return mark if separator == self.trained.separator else None

    def day_first_for(self, column: TextColumn) -> tuple[bool, list[Note]]:
        alike = _agreed(other.dates.day_first for other in self.dates if other.date_mark == column.date_mark)
        for known in (self.options.day_first, column.dates.day_first, alike):
            if known is not None:
                return known, []
        ambiguous = column.dates.ambiguous
        if not ambiguous.any():
            return False, []
        day_first = self._trained_day_first(column)
        if day_first is None:
            day_first = self.options.separator == ";" or column.date_mark != "/" or bool(self.day_first)
        note = Note(
            "ambiguous_dates",
            "In “{column}”, “{value}” (row {row}) can be read two ways, and was read as {date} "
            "(year-month-day). If that is wrong, choose the date order.",
            date=str(column.dates.values(day_first)[ambiguous][0].astype("datetime64[D]")),
            **column.example(ambiguous),
        )
        return day_first, [note]

    def _trained_day_first(self, column: TextColumn) -> bool | None:
        """The training table's order, if it wrote this column with the same mark between day and month."""
        if style := self.trained.styles.get(column.name):
            return next((first for first in (True, False) if date_style(column, first) == style), None)
        # Nobody puts the month first between dots.
        return None if column.date_mark == "." else self.trained.day_first


def date_style(column: TextColumn, day_first: bool) -> str:
    """Such as "d/m". Empty if the column's dates leave no doubt about their order, as 2024-01-31 does."""
    return column.date_mark and column.date_mark.join("dm" if day_first else "md")


def _agreed(findings: Iterable[T | None]) -> T | None:
    distinct = {finding for finding in findings if finding is not None}
    return distinct.pop() if len(distinct) == 1 else None
