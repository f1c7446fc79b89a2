"""Give every column of a table its type."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtcore.arrays import Bools
from dtcore.data.schema import Feature, Kind
from dtcore.notes import Note
from dtcore.tables.options import ReadOptions
from dtcore.tables.values.categories import known_labels_of, labels_of, missing_word_note
from dtcore.tables.values.column import TextColumn
from dtcore.tables.values.conventions import Conventions
from dtcore.tables.values.kinds import check_kind, infer_kind

_LARGEST_EXACT_WHOLE = 2**53


def convert(
    cells: pd.DataFrame, options: ReadOptions, known: Mapping[str, Feature]
) -> tuple[pd.DataFrame, ReadOptions, list[Note]]:
    """The typed table, the options as settled, and what was assumed. `known` are a model's columns."""
    columns = [TextColumn(str(name), column) for name, column in cells.items()]
    kinds, notes = _settle_kinds(columns, options, known)
    numbers = [column for column in columns if kinds[column.name] == "number"]
    dates = [column for column in columns if kinds[column.name] == "date"]
    conventions = Conventions.of(numbers, dates, options)
    missing_words = {word for column in numbers + dates for word in _missing_words(column)}
    notes += [missing_word_note(word) for word in sorted(missing_words) if word]
    typed: dict[str, Any] = {}
    for column in columns:
        if kinds[column.name] != "category":
            read = _numbers if kinds[column.name] == "number" else _dates
            values, remarks = read(column, conventions)
            typed[column.name] = values[column.codes]
        else:
            labels, remarks = (
                known_labels_of(column, known[column.name].categories)
                if column.name in known
                else labels_of(column, missing_words, keep_case=options.keep_case)
            )
            typed[column.name] = labels.array.take(column.codes)
        notes += remarks
    units = {column.name: column.numbers.unit for column in numbers if column.numbers.unit}
    settled = replace(conventions.settled, kinds=kinds, units=units)
    return pd.DataFrame(typed), settled, list(dict.fromkeys(notes))


def _settle_kinds(
    columns: list[TextColumn], options: ReadOptions, known: Mapping[str, Feature]
) -> tuple[dict[str, Kind], list[Note]]:
    kinds: dict[str, Kind] = {}
    notes: list[Note] = []
    for column in columns:
        kind = known[column.name].kind if column.name in known else options.kinds.get(column.name)
        if kind is None:
            kind, remarks = infer_kind(column)
            notes += remarks
        else:
            check_kind(column, kind, strict=column.name in known)
        kinds[column.name] = kind
    return kinds, notes


def _missing_words(column: TextColumn) -> list[str]:
    """A column with no value at all shows nothing about how the file marks a missing one."""
    return [] if column.missing.all() else column.spellings[column.missing].tolist()


def _numbers(column: TextColumn, conventions: Conventions) -> tuple[NDArray[Any], list[Note]]:
    if column.holds_times:
        note = Note("hours", "The times in “{column}” were read as hours: 13:30 is 13.5.", column=column.name)
        return column.hours, [note, *_stray_notes(column, np.isnan(column.hours))]
    decimal, notes = conventions.decimal_for(column)
    values = column.numbers.values(decimal)
    notes += _unit_notes(column) + _stray_notes(column, np.isnan(values))
    is_whole = (values == np.round(values)).all() and np.abs(values).max() <= _LARGEST_EXACT_WHOLE
    return values.astype(np.int64) if is_whole else values, notes


def _dates(column: TextColumn, conventions: Conventions) -> tuple[NDArray[Any], list[Note]]:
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
    return values, notes + _stray_notes(column, np.isnat(values))


def _unit_notes(column: TextColumn) -> list[Note]:
    unit = column.numbers.unit
    if not unit:
        return []
    if unit != "%":
        return [Note("unit", "“{column}” was read as numbers, in {unit}.", column=column.name, unit=unit)]
    notes = [
        Note("percent", "In “{column}”, percentages were read as fractions: 50% is 0.5.", column=column.name)
    ]
    bare = np.asarray(column.numbers.units == "") & (np.abs(column.numbers.values(".")) > 1)
    if bare.any():
        notes.append(
            Note(
                "bare_among_percent",
                "In “{column}”, “{value}” (row {row}) has no % sign, so it was not divided by 100.",
                **column.example(bare),
            )
        )
    return notes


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
