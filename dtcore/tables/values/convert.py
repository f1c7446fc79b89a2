"""Give every column of a table its type."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtcore.arrays import Bools
from dtcore.data.schema import Feature, Kind
from dtcore.notes import Note
from dtcore.tables.options import ReadOptions
from dtcore.tables.training import Training
from dtcore.tables.values.categories import known_labels_of, labels_of, missing_word_note
from dtcore.tables.values.column import TextColumn
from dtcore.tables.values.conventions import Conventions, date_style
from dtcore.tables.values.kinds import check_kind, infer_kind
from dtcore.tables.values.percent import on_one_scale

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
