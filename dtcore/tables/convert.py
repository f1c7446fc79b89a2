"""Give every column of a table its type."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from dtcore.arrays import Bools, Floats
from dtcore.data.schema import Feature, Kind
from dtcore.notes import InputError, Note
from dtcore.tables.kinds import TextColumn, check_kind, infer_kind
from dtcore.tables.numbers import times_power_of_ten
from dtcore.tables.options import DecimalMark, ReadOptions
from dtcore.tables.text import ALWAYS_MISSING, Texts, plain_forms, shorten
from dtcore.tables.training import Training

# What a file means by 1,234 and by 03/04/2025.
#
# The user's word comes first, then what the column proves, then what the other columns prove, and then how a
# training table wrote such cells. Failing those, the reader goes by custom and says so.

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


# One label for each category, however its cells spell it.

# Case is the whole difference between the genotypes AA, Aa and aa, or the grades A and a.
_GENOTYPE = r"(?:" + "|".join(letter * 2 for letter in "abcdefghijklmnopqrstuvwxyz") + ")+"
_LETTER_ANSWERS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def labels_of(
    column: TextColumn, missing_words: Collection[str], *, keep_case: bool
) -> tuple[Texts, list[Note]]:
    """A label for each spelling. `missing_words` are those that the file uses for missing numbers."""
    spellings = column.spellings
    missing = spellings.str.lower().isin(ALWAYS_MISSING)
    missing |= spellings.isin(missing_words) & ~_are_answers(column)
    labels = (spellings if keep_case else _commonest_spellings(column)).mask(missing)
    return labels, _missing_notes(column, missing) + _respelling_notes(column, labels)


def _are_answers(column: TextColumn) -> "pd.Series[bool]":
    """The words that mean something in this column, whatever they mean among numbers."""
    others = column.spellings[~column.missing]
    answers = {"none", "nil"}
    if (others == "+").any():
        answers |= {"-", "--", "–"}
    # North America among regions, or Namibia among countries.
    if (
        len(others)
        and others.str.fullmatch("[A-Z]{2,5}").all()
        and not others.isin(["YES", "TRUE", "FALSE"]).any()
    ):
        answers.add("na")
    return column.spellings.str.lower().isin(answers)


def known_labels_of(column: TextColumn, categories: Sequence[str]) -> tuple[Texts, list[Note]]:
    """A label for each spelling, as a model knows it: yes for YES, 1 for 1.0, 007 for 7, TRUE for 1."""
    known = pd.Series(categories, dtype="str")
    by_key = pd.Series(known.to_numpy(), index=_loose_keys(known))
    labels = column.spellings.where(column.spellings.isin(known))
    labels = labels.fillna(_loose_keys(column.spellings).map(by_key[~by_key.index.duplicated(keep=False)]))
    missing = labels.isna() & column.missing
    labels = labels.fillna(column.spellings).mask(missing).astype("str")
    return labels, _missing_notes(column, missing) + _respelling_notes(column, labels)


def _commonest_spellings(column: TextColumn) -> Texts:
    """Yes, YES, ｙｅｓ and "yes." take whichever spelling the most rows have, then the plainest."""
    spellings = column.spellings
    keys = _spelling_keys(spellings)
    if keys.is_unique:
        return spellings
    letters = keys.str.len() == 1
    are_answers = any(set(keys[letters & ~column.missing]) <= answers for answers in _LETTER_ANSWERS)
    keys = keys.mask(keys.str.fullmatch(_GENOTYPE) | (letters & (not are_answers)), spellings)
    ranked = pd.DataFrame({"rows": column.counts, "spelling": spellings, "key": keys})
    ranked["brevity"] = [-len(spelling.encode()) for spelling in spellings]
    winners = ranked.sort_values(["rows", "brevity", "spelling"], ascending=False).drop_duplicates("key")
    return keys.map(winners.set_index("key")["spelling"])


def _spelling_keys(labels: Texts) -> Texts:
    return (
        plain_forms(labels).str.lower().str.replace(r"([^\s.][^\s.]|[0-9])\.$|(\s)\s+", r"\1\2", regex=True)
    )


def _loose_keys(labels: Texts) -> Texts:
    keys = _spelling_keys(labels.str.strip()).replace({"true": "1", "false": "0"})
    keys = keys.str.replace(r"^0?([0-9]+:[0-9]{2})(?::00)?$", r"\1", regex=True)
    return keys.str.replace(r"^0*([0-9]+)(?:\.0+)?$", r"\1", regex=True)


def _respelling_notes(column: TextColumn, labels: Texts) -> list[Note]:
    changed = labels.notna() & (labels != column.spellings)
    if not changed.any():
        return []
    return [
        Note(
            "case_merged",
            "In “{column}”, “{value}” was read as “{label}”.",
            column=column.name,
            value=shorten(column.spellings[changed].iloc[0]),
            label=shorten(labels[changed].iloc[0]),
        )
    ]


def _missing_notes(column: TextColumn, missing: "pd.Series[bool]") -> list[Note]:
    return [missing_word_note(word) for word in column.spellings[missing] if word]


def missing_word_note(word: str) -> Note:
    return Note("missing_word", "“{value}” was read as a missing value.", value=word)


_LARGEST_EXACT_WHOLE = 2**53


def convert(
    cells: pd.DataFrame,
    options: ReadOptions,
    known: Mapping[str, Feature],
    training: Training | None = None,
    *,
    is_exact: bool = False,
) -> tuple[pd.DataFrame, ReadOptions, list[Note]]:
    """The typed table, the options as settled, and what was assumed. `known` are a model's columns.

    In a format that `is_exact`, no word but ? is a missing category.
    """
    columns = [TextColumn(str(name), column) for name, column in cells.items()]
    kinds, notes = _settle_kinds(columns, options, known, training.required if training else known)
    numbers = [column for column in columns if kinds[column.name] == "number"]
    dates = [column for column in columns if kinds[column.name] == "date"]
    conventions = Conventions(numbers, dates, options, training.reading if training else ReadOptions())
    missing_words = {word for column in numbers + dates for word in _missing_words(column)}
    notes += [missing_word_note(word) for word in sorted(missing_words) if word]
    typed: dict[str, Any] = {}
    styles: dict[str, str] = {}
    for column in columns:
        if kinds[column.name] == "number":
            values, styles[column.name], remarks = _numbers(column, conventions, training)
        elif kinds[column.name] == "date":
            values, styles[column.name], remarks = _dates(column, conventions)
        else:
            labels, remarks = (
                known_labels_of(column, known[column.name].categories)
                if column.name in known
                else labels_of(column, () if is_exact else missing_words, keep_case=options.keep_case)
            )
            values = labels.array
        typed[column.name] = values.take(column.codes)
        notes += remarks
    units = {column.name: column.numbers.unit for column in numbers if column.numbers.unit}
    styles = {name: style for name, style in styles.items() if style}
    settled = replace(conventions.settled, kinds=kinds, units=units, styles=styles)
    return pd.DataFrame(typed), settled, list(dict.fromkeys(notes))


def _settle_kinds(
    columns: list[TextColumn], options: ReadOptions, known: Mapping[str, Feature], required: Collection[str]
) -> tuple[dict[str, Kind], list[Note]]:
    kinds: dict[str, Kind] = {}
    notes: list[Note] = []
    for column in columns:
        kind = known[column.name].kind if column.name in known else options.kinds.get(column.name)
        if kind is None:
            kind, remarks = infer_kind(column, options.separator)
            notes += remarks
        elif column.name in required or column.name not in known:
            check_kind(column, kind, strict=column.name in known)
        kinds[column.name] = kind
    return kinds, notes


def _missing_words(column: TextColumn) -> list[str]:
    """A column with no value at all shows nothing about how the file marks a missing one."""
    return [] if column.missing.all() else column.spellings[column.missing].tolist()


def _numbers(
    column: TextColumn, conventions: Conventions, training: Training | None
) -> tuple[Any, str, list[Note]]:
    """A value for each spelling, the decimal mark if the cells have any mark, and what was assumed."""
    if column.holds_times:
        note = Note("hours", "The times in “{column}” were read as hours: 13:30 is 13.5.", column=column.name)
        return column.hours, "", [note, *_stray_notes(column, np.isnan(column.hours))]
    decimal, notes = conventions.decimal_for(column)
    values, on_percent = on_one_scale(
        column, column.numbers.values(decimal), conventions.options.percent, training
    )
    notes += _unit_notes(column) + on_percent + _stray_notes(column, np.isnan(values))
    is_whole = (values == np.round(values)).all() and np.abs(values).max() <= _LARGEST_EXACT_WHOLE
    style = decimal if column.numbers.digits.str.contains("[.,]").any() else ""
    return values.astype(np.int64) if is_whole else values, style, notes


def _dates(column: TextColumn, conventions: Conventions) -> tuple[Any, str, list[Note]]:
    day_first, notes = conventions.day_first_for(column)
    values = column.dates.values(day_first)
    if column.dates.has_zones:
        notes.append(Note("time_zones", "The times in “{column}” were converted to UTC.", column=column.name))
    if column.dates.century_in_doubt:
        notes.append(
            Note(
                "short_years",
                "In “{column}”, years of two digits were read as {first} to {last}.",
                column=column.name,
                first=column.first_short_year,
                last=column.first_short_year + 99,
            )
        )
    return values, date_style(column, day_first), notes + _stray_notes(column, np.isnat(values))


def _unit_notes(column: TextColumn) -> list[Note]:
    unit = column.numbers.unit
    note = Note("unit", "“{column}” was read as numbers, in {unit}.", column=column.name, unit=unit)
    return [] if unit in ("", "%") else [note]


def _stray_notes(column: TextColumn, unread: Bools) -> list[Note]:
    strays = unread & ~column.missing
    if not strays.any():
        return []
    return [
        Note(
            "stray_value",
            "In “{column}”, “{value}” (row {row}) does not fit the column and was read as missing. "
            "Cells like it: {count:,}.",
            count=column.count(strays),
            **column.example(strays),
        )
    ]
