"""One label for each category, however its cells spell it."""

from collections.abc import Collection, Sequence

import pandas as pd

from dtcore.notes import Note
from dtcore.tables.text import Texts, plain_forms, shorten
from dtcore.tables.values.column import TextColumn
from dtcore.tables.values.missing import ALWAYS_MISSING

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
