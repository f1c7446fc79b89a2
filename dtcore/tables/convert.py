"""Turn every column of text into numbers, dates or category labels, and note what was assumed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtcore.arrays import Bools
from dtcore.data.schema import Feature, Kind
from dtcore.notes import Note
from dtcore.tables.conventions import Conventions, date_style, on_one_scale
from dtcore.tables.kinds import TextColumn, check_kind, infer_kind
from dtcore.tables.options import ReadOptions, Training
from dtcore.tables.text import ALWAYS_MISSING, Texts, plain_forms, shorten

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
    notes += [_missing_word_note(word) for word in sorted(missing_words) if word]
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
                else _labels_of(column, () if is_exact else missing_words, keep_case=options.keep_case)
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


def _missing_word_note(word: str) -> Note:
    return Note("missing_word", "“{value}” was read as a missing value.", value=word)


# Numbers and dates.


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


# Categories: one label for each, however its cells spell it.

# Case is the whole difference between the genotypes AA, Aa and aa, or the grades A and a.
_GENOTYPE = r"(?:" + "|".join(letter * 2 for letter in "abcdefghijklmnopqrstuvwxyz") + ")+"
_LETTER_ANSWERS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def _labels_of(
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
    return [_missing_word_note(word) for word in column.spellings[missing] if word]
