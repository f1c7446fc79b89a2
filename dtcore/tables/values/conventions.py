"""What a file means by 1,234 and by 03/04/2025.

The user's word comes first, then what the column proves, then what the other columns prove. Failing those,
the reader goes by custom and says so.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from dtcore.notes import Note
from dtcore.tables.options import DecimalMark, ReadOptions
from dtcore.tables.values.column import TextColumn

T = TypeVar("T")


@dataclass(frozen=True)
class Conventions:
    """`decimal` and `day_first` are what the file's columns agree on, if anything.

    `commas_seen` is whether any of them has a decimal comma.
    """

    options: ReadOptions
    decimal: DecimalMark | None
    day_first: bool | None
    commas_seen: bool

    @classmethod
    def of(cls, numbers: list[TextColumn], dates: list[TextColumn], options: ReadOptions) -> "Conventions":
        marks = [column.numbers.decimal_mark for column in numbers]
        # A workbook's own numbers arrive with a point, and in a file of commas "1,2" may well be a list.
        doubted = options.sheet is not None or options.separator == ","
        decimal = None if doubted and "," in marks else _agreed(marks)
        return cls(options, decimal, _agreed(column.dates.day_first for column in dates), "," in marks)

    @property
    def settled(self) -> ReadOptions:
        """The options, with what the file proves in place of what was left open."""
        day_first = self.day_first if self.options.day_first is None else self.options.day_first
        return replace(self.options, decimal=self.options.decimal or self.decimal, day_first=day_first)

    def decimal_for(self, column: TextColumn) -> tuple[DecimalMark, list[Note]]:
        if known := self.options.decimal or column.numbers.decimal_mark or self.decimal:
            return known, []
        ambiguous = column.numbers.ambiguous
        has_commas = column.spellings[ambiguous].str.contains(",").any()
        continental = self.options.separator == ";" or self.commas_seen
        in_doubt = has_commas or continental or (column.numbers.fits_comma > column.numbers.fits_point).any()
        if not (ambiguous.any() and in_doubt):
            return ".", []
        # Three decimals every time, beside whole numbers with none, is how thousands look.
        beside_whole = column.numbers.digits.str.fullmatch("[0-9]{1,3}").any()
        groups_thousands = beside_whole and self.options.separator == ";"
        mark: DecimalMark = "," if (has_commas and continental) or groups_thousands else "."
        note = Note(
            "ambiguous_decimal",
            "In “{column}”, “{value}” (row {row}) can be read two ways, and was read as {number:g}. "
            "If that is wrong, choose the decimal mark.",
            number=float(column.numbers.values(mark)[ambiguous][0]),
            **column.example(ambiguous),
        )
        return mark, [note]

    def day_first_for(self, column: TextColumn) -> tuple[bool, list[Note]]:
        for known in (self.options.day_first, column.dates.day_first, self.day_first):
            if known is not None:
                return known, []
        ambiguous = column.dates.ambiguous
        if not ambiguous.any():
            return False, []
        day_first = self.options.separator == ";" or "/" not in column.spellings[ambiguous].iloc[0]
        note = Note(
            "ambiguous_dates",
            "In “{column}”, “{value}” (row {row}) can be read two ways, and was read as {date} "
            "(year-month-day). If that is wrong, choose the date order.",
            date=str(column.dates.values(day_first)[ambiguous][0].astype("datetime64[D]")),
            **column.example(ambiguous),
        )
        return day_first, [note]


def _agreed(findings: Iterable[T | None]) -> T | None:
    distinct = {finding for finding in findings if finding is not None}
    return distinct.pop() if len(distinct) == 1 else None
