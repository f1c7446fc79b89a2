"""Whether a column holds numbers, dates or categories."""

import re

import numpy as np

from dtcore.arrays import Bools
from dtcore.data.schema import Kind
from dtcore.notes import InputError, Note
from dtcore.tables.values.clocks import looks_like_clock
from dtcore.tables.values.codes import named_codes, written_codes
from dtcore.tables.values.column import TextColumn

# Words are slips in a column of values while they are this rare, or this few.
_STRAY_SHARE = 0.1
_STRAY_CELLS = 2
_STRAY_WORDS = 3
# Up to this many different numbers may be the levels of a scale.
_SCALE_LEVELS = 10
# Fewer times than this are slots, such as 9:00 and 14:00.
_FEWEST_TIMES = 6
_DATE_NAME = re.compile(r"^(?!.*to.date)(.*[ _])?(date|datum)$|^date[ _]of|日期$", re.IGNORECASE)


def infer_kind(column: TextColumn, separator: str | None) -> tuple[Kind, list[Note]]:
    """The kind, with a note if a column that is mostly numbers or dates has to be categories."""
    if column.missing.all():
        return ("number" if column.spellings.str.lower().nunique() == 1 else "category"), []
    numbers = column.numbers.readable
    if note := named_codes(column):
        return "category", [note]
    if column.holds_times and _are_times(column):
        return _unless_mixed("number", column, column.numeric)
    if numbers.any() and (note := written_codes(column, separator)):
        return "category", [note]
    if (
        _DATE_NAME.search(column.name)
        and _mostly(column, numbers)
        and (column.dates.readable >= numbers).all()
    ):
        note = Note("numbers_as_dates", "The numbers in “{column}” were read as dates.", column=column.name)
        return "date", [note]
    if _mostly(column, numbers):
        return _unless_mixed("number", column, numbers)
    if _mostly(column, column.date_like) and _mostly(column, column.dates.readable):
        return _unless_mixed("date", column, column.dates.readable)
    return "category", _mixed(column, numbers) if numbers.sum() > _SCALE_LEVELS and _often(
        column, numbers
    ) else []


def check_kind(column: TextColumn, kind: Kind, *, strict: bool) -> None:
    """Refuse a kind that no cell has or, if `strict`, that most cells lack."""
    if kind == "category" or column.missing.all():
        return
    readable = column.numeric if kind == "number" else column.dates.readable
    if _mostly(column, readable) if strict else readable.any():
        return
    example = column.example(~readable & ~column.missing)
    if kind == "number":
        raise InputError(
            Note("not_numbers", "“{column}” must hold numbers, but row {row} has “{value}”.", **example)
        )
    raise InputError(Note("not_dates", "“{column}” must hold dates, but row {row} has “{value}”.", **example))


def _mostly(column: TextColumn, readable: Bools) -> bool:
    return 2 * column.count(readable) > column.count(~column.missing)


def _often(column: TextColumn, readable: Bools) -> bool:
    return column.count(readable) > _STRAY_SHARE * column.count(~column.missing)


def _unless_mixed(kind: Kind, column: TextColumn, readable: Bools) -> tuple[Kind, list[Note]]:
    words = ~readable & ~column.missing
    if not words.any():
        return kind, []
    if readable.sum() > _SCALE_LEVELS:
        are_slips = words.sum() <= _STRAY_WORDS or not _often(column, words)
    else:
        is_rare = column.count(words) <= _STRAY_CELLS or not _often(column, words)
        # The 3+ of 0, 1, 2, 3+ is a level of the scale.
        is_level = np.asarray(column.spellings.str.contains("[0-9]")) & (column.counts > _STRAY_CELLS)
        are_slips = is_rare and not (words & is_level).any()
    return (kind, []) if are_slips else ("category", _mixed(column, readable))


def _mixed(column: TextColumn, readable: Bools) -> list[Note]:
    return [
        Note(
            "mixed_column",
            "“{column}” mixes values with text such as “{value}” in row {row}, so it was read as categories.",
            **column.example(~readable & ~column.missing),
        )
    ]


def _are_times(column: TextColumn) -> bool:
    times = column.numeric
    in_doubt = looks_like_clock(column.spellings) & ~times
    return bool(times.sum() >= _FEWEST_TIMES and _mostly(column, times) and not in_doubt.any())
