"""One label for each category, however its cells spell it."""

from collections.abc import Collection, Sequence

import numpy as np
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
    missing = spellings.str.lower().isin(ALWAYS_MISSING) | spellings.isin(missing_words)
    labels = spellings if keep_case else _commonest_spellings(column)
    merged = np.asarray((labels != spellings) & ~missing)
    notes = _missing_notes(column, missing)
    if merged.any():
        notes.append(
            Note(
                "case_merged",
                "In “{column}”, “{value}” was read as “{label}”.",
                column=column.name,
                value=shorten(spellings[merged].iloc[0]),
                label=shorten(labels[merged].iloc[0]),
            )
        )
    return labels.mask(missing), notes


def known_labels_of(column: TextColumn, categories: Sequence[str]) -> tuple[Texts, list[Note]]:
    """A label for each spelling, as a model knows it: yes for YES, 1 for 1.0, 007 for 7, TRUE for 1."""
    known = pd.Series(categories, dtype="str")
    by_key = pd.Series(known.to_numpy(), index=_loose_keys(known))
    labels = column.spellings.where(column.spellings.isin(known))
    labels = labels.fillna(_loose_keys(column.spellings).map(by_key[~by_key.index.duplicated(keep=False)]))
    missing = labels.isna() & column.missing
    return labels.fillna(column.spellings).mask(missing).astype("str"), _missing_notes(column, missing)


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
    return plain_forms(labels).str.lower().str.replace(r"([a-z]{2})\.$|(\s)\s+", r"\1\2", regex=True)


def _loose_keys(labels: Texts) -> Texts:
    keys = _spelling_keys(labels.str.strip()).replace({"true": "1", "false": "0"})
    keys = keys.str.replace(r"^0?([0-9]+:[0-9]{2})(?::00)?$", r"\1", regex=True)
    return keys.str.replace(r"^0*([0-9]+)(?:\.0+)?$", r"\1", regex=True)


def _missing_notes(column: TextColumn, missing: "pd.Series[bool]") -> list[Note]:
    return [missing_word_note(word) for word in column.spellings[missing] if word]


def missing_word_note(word: str) -> Note:
    return Note("missing_word", "“{value}” was read as a missing value.", value=word)
