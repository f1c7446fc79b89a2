"""Whether a column holds numbers, dates or categories."""

import re
from datetime import date
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from dtcore.arrays import Bools, Floats
from dtcore.data.schema import Kind
from dtcore.notes import InputError, Note
from dtcore.tables.dates import (
    FIRST_SHORT_YEAR,
    WrittenDates,
    looks_like_clock,
    looks_like_date,
    read_dates,
    read_hours,
)
from dtcore.tables.numbers import WrittenNumbers, read_numbers
from dtcore.tables.text import Texts, marks_missing, plain_words, shorten

# Words are slips in a column of values while they are this rare, or this few.
_STRAY_SHARE = 0.1
_STRAY_CELLS = 2
_STRAY_WORDS = 3
# Up to this many different numbers may be the levels of a scale.
_SCALE_LEVELS = 10
# Fewer times than this are slots, such as 9:00 and 14:00.
_FEWEST_TIMES = 6
_DATE_NAME = re.compile(r"^(?!.*to.date)(.*[ _])?(date|datum)$|^date[ _]of|日期$", re.IGNORECASE)

_BIRTH = re.compile(
    r"birth|(?<![a-z])(born|dob)(?![a-z])|geburt|naissance|nacimiento|出生|生日", re.IGNORECASE
)


class TextColumn:
    """One column of text, and what its cells could be read as.

    Each spelling is read once. `codes` gives each row's spelling, and `counts` each spelling's rows.
    """

    def __init__(self, name: str, cells: Texts) -> None:
        self.name = name
        self.row_numbers = cells.index
        self.codes, spellings = pd.factorize(cells)
        self.spellings: Texts = pd.Series(spellings, dtype="str")
        self.counts = np.bincount(self.codes)
        self.missing = marks_missing(self.spellings)

    @cached_property
    def numbers(self) -> WrittenNumbers:
        return read_numbers(self.spellings)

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


def infer_kind(column: TextColumn, separator: str | None) -> tuple[Kind, list[Note]]:
    """The kind, with a note if a column that is mostly numbers or dates has to be categories."""
    if column.missing.all():
        return ("number" if column.spellings.str.lower().nunique() == 1 else "category"), []
    numbers = column.numbers.readable
    if note := _named_codes(column):
        return "category", [note]
    if column.holds_times and _are_times(column):
        return _unless_mixed("number", column, column.numeric)
    if numbers.any() and (note := _written_codes(column, separator)):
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
    has_many_numbers = numbers.sum() > _SCALE_LEVELS and _often(column, numbers)
    return "category", _mixed(column, numbers) if has_many_numbers else []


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


# Cells that look like numbers but are none: postcodes, versions, ticked answers, part numbers.

_CODE_NAME = re.compile(
    r"(.* )?(zip|zip ?code|post(al)? ?code|plz|postleitzahl|code postal|phone ?number)|邮编|邮政编码"
)
_PADDED_CODE_NAME = re.compile(r".*(code|id|no|nr|number|fips|phone|码|号)")
_VERSION_NAME = re.compile(r"(.* )?(version|ver|release|section)|.*版本号?")
_FEWEST_AMOUNTS = 10
# Few products reach a version 1.21, and few questions offer more answers than this.
_LAST_MINOR_VERSION = 20
_MOST_TICKS = 12


def _named_codes(column: TextColumn) -> Note | None:
    if not (_CODE_NAME.fullmatch(plain_words(column.name)) and column.numbers.readable.any()):
        return None
    return Note(
        "named_codes", "“{column}” holds codes, not amounts, and was read as categories.", column=column.name
    )


def _written_codes(column: TextColumn, separator: str | None) -> Note | None:
    """Why reading this column as numbers would change what its cells say, if it would."""
    filled = column.spellings[~column.missing]
    if filled.str.fullmatch("[0-9]+").all():
        note = Note(
            "codes",
            "“{column}” holds codes (leading zeros or very many digits), read as categories.",
            column=column.name,
        )
        return note if _are_padded_codes(column.name, filled) or _are_too_long(filled) else None
    if (example := _version(column.name, filled) or _part_number(filled)) is not None:
        return Note(
            "codes_like_numbers",
            "“{column}” holds codes such as “{value}”, and was read as categories. "
            "If they are numbers, choose that type.",
            column=column.name,
            value=shorten(example),
        )
    if (example := _ticked_answer(filled, separator)) is not None:
        return Note(
            "lists_like_numbers",
            "“{column}” holds lists such as “{value}”, and was read as categories. "
            "If they are numbers, choose that type.",
            column=column.name,
            value=shorten(example),
        )
    return None


def _are_padded_codes(name: str, filled: Texts) -> bool:
    """02134 is a postcode. Many values of mixed sizes, like 00088 and 00400, are padded amounts."""
    is_padded = filled.str.fullmatch("0[0-9]{2,}")
    if not is_padded.any():
        return False
    if len(filled) <= _FEWEST_AMOUNTS or _PADDED_CODE_NAME.fullmatch(plain_words(name)):
        return True
    sizes, values = filled.str.lstrip("0").str.len(), filled.astype("float64")
    is_numbering = values.max() - values.min() < 1.1 * len(filled)
    return bool(is_padded.mean() < 0.5 or sizes.nunique() == 1 or is_numbering)


def _are_too_long(filled: Texts) -> bool:
    """Floats would merge them."""
    return bool(filled.str.len().max() > 15 and filled.astype("float64").nunique() < len(filled))


def _version(name: str, filled: Texts) -> str | None:
    """1.10 beside 1.1, or under a name such as Version."""
    if not filled.str.fullmatch(r"[0-9]+(\.(0|[1-9][0-9]?))?").all():
        return None
    minors = pd.to_numeric(filled.str.partition(".")[2], errors="coerce")
    is_named = bool(_VERSION_NAME.fullmatch(plain_words(name)))
    if is_named and (minors >= 10).any() and (minors < 10).any():
        return str(filled[minors >= 10].iloc[0])
    twins = filled[filled.isin(filled[minors > 0] + "0")]
    return str(twins.iloc[0]) if len(twins) and minors.max() <= _LAST_MINOR_VERSION else None


def _part_number(filled: Texts) -> str | None:
    """Programs write a power of ten as 1e2, 1E+02 or 1.0E2. So 1E2 is a code, unless it is among amounts."""
    powers = filled[filled.str.fullmatch("[0-9]+E[0-9]+")]
    if powers.empty or not filled.str.fullmatch("[0-9A-Z]+").all():
        return None
    is_among_codes = filled.str.len().nunique() == 1 or 2 * filled.str.contains("[A-Z]").sum() >= len(filled)
    return str(powers.iloc[0]) if is_among_codes else None


def _ticked_answer(filled: Texts, separator: str | None) -> str | None:
    """A survey lists the boxes that were ticked in order, as in 1,2 and 2,3,5. Decimals come in any order."""
    if not filled.str.fullmatch("[1-9][0-9]?(, ?[1-9][0-9]?)*").all():
        return None
    answers = [[int(tick) for tick in cell.split(",")] for cell in filled]
    lists = [ticks for ticks in answers if len(ticks) > 1]
    if not lists or not all(a < b for ticks in lists for a, b in pairwise(ticks)):
        return None
    alone = {ticks[0] for ticks in answers if len(ticks) == 1}
    if max(map(len, lists)) == 2:
        firsts, seconds = map(set, zip(*lists, strict=True))
        # Between semicolons, a comma is a decimal mark unless each tick also comes alone.
        is_likely = (firsts | seconds) <= alone if separator == ";" else bool(alone) or len(firsts) > 1
        if not is_likely or seconds == {5} or max(seconds) > _MOST_TICKS:
            return None
    return str(filled[filled.str.contains(",")].iloc[0])
