"""What a file means by 1,234, by 03/04/2025, and by a bare 5 among percentages.

The user's word comes first, then what the column proves, then what the other columns prove, and then how a
training table wrote such cells. Failing those, the reader goes by custom and says so.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from dtcore.arrays import Bools, Floats
from dtcore.notes import InputError, Note
from dtcore.tables.kinds import TextColumn
from dtcore.tables.numbers import times_power_of_ten
from dtcore.tables.options import DecimalMark, ReadOptions, Training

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


# Whether 5 is 5% or 500%, where a column is written both with and without the sign.

# How far beyond the known values a number may be, and still be on their scale.
_SAME_SCALE = 1.5


def on_one_scale(
    column: TextColumn, values: Floats, percent: bool | None, training: Training | None
) -> tuple[Floats, list[Note]]:
    """The values as fractions, or on a training table's scale. `percent` is the user's word on a bare 5."""
    signed = np.asarray(column.numbers.units == "%") & ~np.isnan(values)
    bare = np.asarray(column.numbers.units == "") & (np.nan_to_num(values) != 0)
    largest = training.largest.get(column.name) if training else None
    trained_in_percent = training is not None and training.reading.units.get(column.name) == "%"
    may_ask = training is not None and column.name in (*training.required, training.schema.target)
    if signed.any() and not trained_in_percent and largest is not None and largest > _SAME_SCALE:
        if percent is None and may_ask:
            raise InputError(_signs_in_doubt(column, signed, largest))
        if percent:
            note = Note(
                "percent_points",
                "In “{column}”, 5% was read as 5, as in the training table.",
                column=column.name,
            )
            return np.where(signed, times_power_of_ten(values, 2), values), [note]
    note = Note(
        "percent", "In “{column}”, percentages were read as fractions: 50% is 0.5.", column=column.name
    )
    notes = [note] if signed.any() else []
    if not (bare.any() and (signed.any() or trained_in_percent)):
        return values, notes
    if percent is None and signed.any():
        is_beyond = np.abs(values[bare]).max() > max(1, _SAME_SCALE * np.abs(values[signed]).max())
        percent = bool(is_beyond and (trained_in_percent or column.count(signed) >= column.count(bare)))
    if percent is None and may_ask and not _are_fractions(values[bare], largest):
        raise InputError(_bare_in_doubt(column, bare))
    values = np.where(bare, times_power_of_ten(values, -2), values) if percent else values
    note = Note(
        "bare_among_percent",
        "In “{column}”, “{value}” (row {row}) has no % sign, and was read as {percent:g}%.",
        percent=float(values[column.codes][bare[column.codes]][0] * 100),
        **column.example(bare),
    )
    return values, [*notes, note]


def _are_fractions(values: Floats, largest: float | None) -> bool:
    """As a workbook holds its percentages: 0.05 for 5%."""
    is_within = np.abs(values).max() <= (1 if largest is None else _SAME_SCALE * largest)
    return bool(is_within and (values != np.round(values)).any())


def _bare_in_doubt(column: TextColumn, bare: Bools) -> Note:
    return Note(
        "percent_in_doubt",
        "The tree was grown on percentages in “{column}”, but “{value}” (row {row}) has no % sign. "
        "Does it mean {value}%?",
        **column.example(bare),
    )


def _signs_in_doubt(column: TextColumn, signed: Bools, largest: float) -> Note:
    return Note(
        "percent_in_doubt",
        "“{column}” has “{value}” in row {row}, but the tree was grown on numbers up to {largest:g} "
        "with no % sign. Were those percentages?",
        largest=largest,
        **column.example(signed),
    )
